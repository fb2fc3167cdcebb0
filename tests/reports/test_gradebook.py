import html
import io
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from python_calamine import CalamineWorkbook

from bayeslab.attempts.overriding import set_voided
from bayeslab.courses.models import Accommodation, Enrolment
from bayeslab.courses.scheduling import accommodate
from bayeslab.jobs.models import Job
from bayeslab.jobs.worker import run_pending
from bayeslab.reports.views import gradebook as views
from tests.attempts.builders import sheet_for
from tests.courses.builders import make_assignment
from tests.reports.builders import add_student, link, rows_of
from tests.review.builders import ASKED, JOINT, make_short_item, submit

DOWNLOAD = (
    '"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Total [Total Pts: up to 50 Score] |1"\t'
    '"homework 1 [Total Pts: 20 Score] |1672899"\t"Quiz [Total Pts: 1,000 Score] |7"\r\n'
    '"Zero"\t"Simulated"\t"zero"\t"2"\t""\t""\t""\r\n'
    '"=1+1"\t"Simulée"\t"other-login"\t"00123"\t"4.00"\t"1.00"\t"3.00"\r\n'
    '"Idle"\t"Simulated"\t"idle"\t""\t""\t"5.00"\t""\r\n'
    '"Stranger"\t"Simulated"\t"stranger"\t"9"\t""\t"6.00"\t""\r\n'
)


@pytest.fixture
def items(cast):
    """Two assignments of 10 points, and a student in each state."""
    course = cast.course
    Enrolment.objects.filter(user__in=[cast.student, cast.other_student]).update(dropped=True)
    first = make_short_item(make_assignment(course))
    second = make_short_item(make_assignment(course, "Final Score (2)"), why="Why?")
    make_assignment(course, "Draft", published=False)
    ids = {"student_id": "00123", "canvas_id": "501", "roster_email": "one@example.org", "section": "A"}
    one = add_student(course, 1, "=SUM(A1)", **ids)
    zero = add_student(course, 2, login_id="zero", roster_email="two@example.org", section="B")
    idle = add_student(course, 3, login_id="idle", email="three@example.org", section="B")
    add_student(course, 4)
    submit(first, one.user, JOINT)
    submit(second, one.user, why="Because.")
    submit(first, zero.user, dict.fromkeys(ASKED, "0.987"))
    accommodate(Accommodation(assignment=second.assignment, enrolment=zero, excused=True))
    sheet_for(second, idle)
    submit(first, cast.student)
    return first, second


def test_only_a_grade_is_a_number(cast, items, owner):
    heading, *rows = rows_of(owner.get(link("csv", cast.course)))
    assert heading[5:7] == ["Homework 1 (out of 10)", "Final Score (2) (out of 10)"]
    assert rows[0][:5] == ["'=SUM(A1)", "s1", "one@example.org", "00123", "A"]
    assert [row[5:9] for row in rows] == [
        ["7.50", "Awaiting marking", "7.50", "10.00"],
        ["0.00", "Excused", "0.00", "10.00"],
        ["Not started", "Nothing submitted", "", ""],
        ["Not started", "Not started", "", ""],
    ]
    page = owner.get(link("gradebook", cast.course)).text
    assert page.count(">Not started<") == 3 and "8 so far" in page and "Draft" not in page
    assert "<td>3.75</td><td>–</td>" in page


def test_a_voided_question_is_not_possible(cast, items, owner):
    set_voided(make_short_item(items[0].assignment), True, cast.owner, "Faulty")
    assert rows_of(owner.get(link("csv", cast.course)))[0][5] == "Homework 1 (out of 10)"


@pytest.mark.parametrize("at_once", [True, False])
def test_the_workbook_keeps_text_as_text(cast, items, owner, monkeypatch, at_once):
    monkeypatch.setattr(views, "MOST_CELLS_AT_ONCE", 1000 * at_once)
    content = owner.get(link("xlsx", cast.course), {"section": "A"}).content
    if not at_once:
        run_pending()
        content = bytes(Job.objects.get().content)
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    _, row = book.get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert row == ["=SUM(A1)", "s1", "one@example.org", "00123", "A", 7.5, "Awaiting marking", 7.5, 10, 75]


def test_search_and_section(cast, items, owner):
    def found(**query):
        return [row[1] for row in rows_of(owner.get(link("csv", cast.course), query))[1:]]

    assert found(section="B") == ["s2", "s3"]
    assert found(section="B", search="THREE") == ["s3"]
    assert found(search="00123") == ["s1"]
    assert "Nobody matches" in owner.get(link("gradebook", cast.course), {"search": "%"}).text


@pytest.mark.parametrize(("name", "queries"), [("gradebook", 7), ("csv", 6), ("canvas", 6), ("moodle", 6)])
def test_queries_do_not_grow(cast, items, owner, django_assert_max_num_queries, name, queries):
    for number in range(5, 15):
        submit(items[0], add_student(cast.course, number).user)
        make_assignment(cast.course, "More")
    with django_assert_max_num_queries(queries):
        assert owner.get(link(name, cast.course)).status_code == 200


def test_canvas(cast, items, owner):
    assert rows_of(owner.get(link("canvas", cast.course), {"download": ""})) == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Homework 1", "Final-Score [2]"],
        ["    Points Possible", "", "", "", "", "10.00", "10.00"],
        ["Simulated student 04", "", "", "", "", "", ""],
        ["'=SUM(A1)", "501", "00123", "", "A", "7.50", ""],
        ["Simulated student 02", "", "", "zero", "B", "0.00", "EX"],
        ["Simulated student 03", "", "", "idle", "B", "", ""],
    ]
    page = owner.get(link("canvas", cast.course)).text
    assert page.index("Simulated student 04") < page.index("Download for Canvas")


def test_moodle_leaves_out_those_who_would_stop_its_import(cast, items, owner):
    heading, *rows = rows_of(owner.get(link("moodle", cast.course), {"download": ""}))
    assert heading[:4] == ["Email address", "Name", "Homework 1", "Homework 1 (status)"]
    assert rows == [
        ["one@example.org", "'=SUM(A1)", "7.50", "", "-", "Awaiting marking"],
        ["two@example.org", "Simulated student 02", "0.00", "", "-", "Excused"],
        ["three@example.org", "Simulated student 03", "-", "Not started", "-", "Nothing submitted"],
    ]
    assert "Simulated student 04" in owner.get(link("moodle", cast.course)).text


def test_claiming_anothers_address_does_not_send_a_grade_to_it(cast, items, owner):
    add_student(cast.course, 5, email="ONE@example.org")
    rows = rows_of(owner.get(link("moodle", cast.course), {"download": ""}))
    assert [row[0] for row in rows[1:]] == ["two@example.org", "three@example.org"]
    cast.course.has_roster = True
    cast.course.save()
    rows = rows_of(owner.get(link("moodle", cast.course), {"download": ""}))
    assert [row[0] for row in rows[1:]] == ["one@example.org", "two@example.org"]


def upload(client, course, text, encoding="utf-16"):
    return client.post(
        link("blackboard", course), {"file": SimpleUploadedFile("gc.xls", text.encode(encoding))}
    )


@pytest.mark.parametrize(("delimiter", "encoding"), [("\t", "utf-16"), (",", "utf-8-sig")])
def test_blackboards_own_download_is_filled_in(cast, items, owner, delimiter, encoding):
    page = upload(owner, cast.course, DOWNLOAD.replace("\t", delimiter), encoding).text
    assert page.index("Simulated student 04") < page.index("Simulated Stranger") < page.index("<select")
    assert "up to" not in page[page.index("<select") :]
    table = html.unescape(re.search(r'name="table" value="([^"]*)"', page)[1])
    assert re.findall(r'value="(\d+)" selected', page) == ["5"]
    rows = rows_of(owner.post(link("blackboard", cast.course), {"table": table, items[0].assignment_id: "5"}))
    assert rows[0][5] == "homework 1 [Total Pts: 20 Score] |1672899"
    assert rows[1:] == [
        ["Zero", "Simulated", "zero", "2", "", "0.00", ""],
        ["'=1+1", "Simulée", "other-login", "00123", "4.00", "15.00", "3.00"],
        ["Idle", "Simulated", "idle", "", "", "5.00", ""],
        ["Stranger", "Simulated", "stranger", "9", "", "6.00", ""],
    ]


def test_choosing_blackboards_columns(cast, items, owner):
    first, second = (str(item.assignment_id) for item in items)

    def choose(**columns):
        return owner.post(link("blackboard", cast.course), {"table": DOWNLOAD, **columns})

    assert rows_of(choose(**{first: "6"}))[2][5:] == ["1.00", "750.00"]
    assert "already goes in that column" in choose(**{first: "6", second: "6"}).text
    assert "at least one assignment" in choose().text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Name,Email\nSimulated,one@example.org\n", "No column has a heading"),
        (DOWNLOAD.replace("Username", "Other"), "no “Username” column"),
        (DOWNLOAD.replace("stranger", "zero"), "Rows 2 and 5 both match"),
    ],
)
def test_a_file_that_cannot_be_filled_in_says_why(cast, items, owner, text, message):
    assert message in upload(owner, cast.course, text).text
