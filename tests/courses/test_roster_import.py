import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from bayeslab.accounts.models import User
from bayeslab.courses.models import Enrolment
from classifier.engine.refusal import Refusal
from tests.courses.builders import enrol, make_user
from tests.courses.rosters import BLACKBOARD, CANVAS, MOODLE, load


def everything():
    return list(Enrolment.objects.order_by("pk").values()), list(User.objects.order_by("pk").values())


def test_a_preview_changes_nothing_until_it_is_confirmed(cast, owner):
    url = reverse("courses:roster", args=[cast.course.pk])
    before = everything()
    preview = owner.post(url, {"file": SimpleUploadedFile("grades.csv", CANVAS.encode())}).text
    assert "Canvas export" in preview and "00123" in preview and "2 students already in the course" in preview
    assert everything() == before
    owner.post(url, {"members": re.search(r'name="members" value="([^"]+)"', preview)[1]})
    listed = cast.course.enrolments.filter(on_roster=True).order_by("pk")
    assert list(listed.values_list("user__username", "student_id", "section")) == [
        ("sim1", "00123", "Tue 10"),
        ("sim2", "00124", "Wed 14"),
    ]
    cast.course.refresh_from_db()
    assert cast.course.has_roster
    assert not listed[0].user.has_usable_password()


def test_a_refused_list_keeps_what_was_pasted(cast, owner):
    page = owner.post(reverse("courses:roster", args=[cast.course.pk]), {"text": "Sim One, not@valid"}).text
    assert "Row 1" in page and "Sim One, not@valid</textarea>" in page


@pytest.mark.parametrize(
    "text", [CANVAS, MOODLE, BLACKBOARD, "Sim One\nSim Two", "a@example.edu"], ids=range(5)
)
def test_importing_twice_changes_nothing(cast, text):
    first = load(cast.course, text)
    before = everything()
    second = load(cast.course, text)
    assert (second.new, second.changed, second.unchanged) == ([], [], first.new)
    assert everything() == before


def test_a_strangers_account_is_neither_joined_nor_changed(cast):
    stranger = make_user("SIM1", email="sim1@example.edu")
    load(cast.course, "Name,Email,Username\nSim One,sim1@example.edu,sim1")
    made = cast.course.enrolments.get(on_roster=True).user
    assert (made.username, made.email) == ("sim1.2", "")
    assert not stranger.enrolments.exists()


def test_a_student_who_joined_keeps_their_account_and_staff_keep_their_role(cast):
    joined = enrol(cast.course, make_user("joined", email="Sim1@example.edu"))
    plan = load(cast.course, "Name,Email,Username\nOther Name,sim1@example.edu,\nSim Aide,,assistant")
    joined = Enrolment.objects.get(pk=joined.pk)
    assert (plan.new, joined.on_roster, joined.user.name) == ([], True, "Simulated joined")
    assert cast.enrolment(cast.assistant).role == "assistant"


def test_claiming_a_listed_address_wins_no_place(cast):
    load(cast.course, MOODLE)
    impostor = enrol(cast.course, make_user("impostor", email="sim2@example.edu"))
    assert impostor in load(cast.course, MOODLE).absent


def test_a_later_export_fills_in_an_earlier_list(cast):
    load(cast.course, "sim1@example.edu\nSimulated Two")
    assert load(cast.course, MOODLE).new == []
    listed = cast.course.enrolments.filter(on_roster=True).order_by("pk")
    assert list(listed.values_list("user__name", "roster_email", "student_id")) == [
        ("Simulated One", "sim1@example.edu", "00123"),
        ("Simulated Two", "sim2@example.edu", ""),
    ]


def test_the_absent_are_dropped_only_when_asked_and_come_back(cast):
    load(cast.course, MOODLE)
    load(cast.course, "sim1@example.edu")
    assert cast.course.enrolments.students().count() == 4
    load(cast.course, "sim1@example.edu", drop_absent=True)
    assert (cast.course.enrolments.students().count(), cast.course.enrolments.active().count()) == (1, 3)
    [change] = load(cast.course, MOODLE).changed
    assert change.enrolment.roster_email == "sim2@example.edu"
    assert cast.course.enrolments.students().count() == 2


def test_a_student_in_two_sections_is_one_student_and_namesakes_are_two(cast):
    load(cast.course, "Name,ID,Section\nSim One,1,A\nSim One,1,B\nSim One,2,A")
    listed = cast.course.enrolments.filter(on_roster=True).order_by("pk")
    assert list(listed.values_list("user__username", "section")) == [("sim.one", "A, B"), ("sim.one.2", "A")]


@pytest.mark.parametrize("text", ["Sim One,a@example.edu\nSim Two,A@example.edu", "Sim One\nSim One"])
def test_rows_that_cannot_be_told_apart_are_refused(cast, text):
    with pytest.raises(Refusal, match="Rows 1 and 2 have the same"):
        load(cast.course, text)


def test_a_large_class_is_written_in_batches(cast):
    rows = "".join(f"Simulated student {n},s{n}@example.edu,A\n" for n in range(500))
    for text in (rows, rows.replace(",A", ",B")):
        with CaptureQueriesContext(connection) as queries:
            load(cast.course, "Name,Email,Section\n" + text)
        assert len(queries) < 25
    assert cast.course.enrolments.filter(section="B").count() == 500
