import pytest

from bayeslab.courses.roster.reading import Member, read_roster
from classifier.engine.refusal import Refusal
from classifier.tables import write_xlsx
from tests.courses.rosters import BLACKBOARD, CANVAS, MOODLE


def people(content):
    return [member._replace(line=0) for member in read_roster(content).members]


def test_canvas():
    roster = read_roster(CANVAS.encode("utf-8-sig"))
    assert roster.kind == "Canvas export"
    assert roster.members == [
        Member(4, "Simulated Ångström", "", "00123", "sim1", "501", "Tue 10"),
        Member(5, "Simulated Two", "", "00124", "sim2", "502", "Wed 14"),
    ]


@pytest.mark.parametrize(
    "content",
    [
        MOODLE,
        MOODLE.replace(",", ";").encode("cp1252"),
        "Vorname,Nachname,Matrikelnummer,Institution,Abteilung,E-Mail-Adresse,Test\n"
        + MOODLE.split("\n", 1)[1],
        "Prénom,Nom,Numéro,Institution,Département,Email,Test\n" + MOODLE.split("\n", 1)[1],
        write_xlsx(line.replace('"', "").split(",") for line in MOODLE.splitlines()),
    ],
    ids=["english", "semicolons", "german", "french", "workbook"],
)
def test_moodle(content):
    assert read_roster(content).kind == "Moodle export"
    assert people(content) == [
        Member(0, "Simulated One", "sim1@example.edu", "00123"),
        Member(0, "Simulated Two", "sim2@example.edu"),
    ]


def test_canvas_is_known_by_more_than_three_common_headings():
    own = "Student,ID,Section\nSim One,123,A\nSim Two,,A\n"
    assert people(own) == [Member(0, "Sim One", "", "123", section="A"), Member(0, "Sim Two", section="A")]
    export = 'Student,ID,Section,Quiz (8)\n    Points Possible,,,10\n"One, Sim",123,A,\n'
    assert people(export) == [Member(0, "Sim One", canvas_id="123", section="A")]


def test_a_last_row_is_left_out_only_if_it_names_nobody():
    assert read_roster("Name,Email\nSim One,a@example.edu\nTotal,").notes == (
        "Left out as a total: row 3, “Total”.",
    )
    assert len(people("Name,Email\nSim One,a@example.edu\nSum,b@example.edu")) == 2
    assert len(people("Name,Email\nSim One,a@example.edu\nSim Two,")) == 2


def test_ids_saved_as_numbers_are_the_same_ids():
    assert people(CANVAS.replace("501", "501.0")) == people(CANVAS)


def test_blackboard_in_utf_16():
    roster = read_roster(BLACKBOARD.encode("utf-16"), "gc_course.xls")
    assert roster.kind == "Blackboard export"
    assert roster.members == [Member(2, "Simulated Ångström", "", "00123", "sim1")]


@pytest.mark.parametrize(
    "text",
    [
        "Sim One, a@example.edu\nSim Two, b@example.edu",
        "a@example.edu\tSim One\n\nb@example.edu\tSim  Two\n",
        "Sim One <a@example.edu>\nSim Two b@example.edu",
        "Sim One <a@example.edu>; Sim Two <b@example.edu>",
        "```\nName,Email\nSim One,a@example.edu\nSim Two,b@example.edu\n```",
        "Sim,One,a@example.edu\nSim,Two,b@example.edu",
        "E-mail,Full name\na@example.edu,Sim One\nb@example.edu,Sim Two",
        "First name,Name,Address\nSim,One,a@example.edu\nSim,Two,b@example.edu",
        "Name,First name,Email\nSim One,Sim,a@example.edu\nSim Two,Sim,b@example.edu",
        "Name,Email,Student ID\nSim One,a@example.edu,N/A\nSim Two,b@example.edu,-",
        "Name,Email,Mark\nSim One,a@example.edu,4\nSim Two,b@example.edu,5\nTotal,,9",
        "Name,Email\nSim One,a@example.edu\nSim Two,b@example.edu\n\n2 students",
        "姓名,邮箱\nSim One,a@example.edu\nSim Two,b@example.edu",
        "Nombre,Correo\nSim One,a@example.edu\nSim Two,b@example.edu",
    ],
)
def test_plain_lists(text):
    assert people(text) == [Member(0, "Sim One", "a@example.edu"), Member(0, "Sim Two", "b@example.edu")]


def test_a_list_may_mix_its_forms_and_loses_no_line():
    text = "Sim Zero\na@example.edu\nSim Two, b@example.edu\nSim Three, c@example.edu, 007\nsim4\n"
    assert people(text) == [
        Member(0, "Sim Zero"),
        Member(0, "", "a@example.edu"),
        Member(0, "Sim Two", "b@example.edu"),
        Member(0, "Sim Three", "c@example.edu", "007"),
        Member(0, login_id="sim4"),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Name,Email\nSim One,a@example.edu\nSim Two,b@example", "Row 3: “b@example” is not an email"),
        ("Name,Student ID\nSim One,1.23457E+11", "Row 2 has the ID 1.23457E"),
        ("Sim One,123,4", "names the columns"),
        ("Name,Email", "No students"),
        ("x" * 201, "over 200 characters"),
        ("Name\n" + "Sim One\n" * 10_001, "limit of 10,000"),
    ],
    ids=range(6),
)
def test_refusals_name_the_cause(text, message):
    with pytest.raises(Refusal, match=message):
        read_roster(text)
