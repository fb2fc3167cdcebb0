import re
from datetime import UTC, datetime
from decimal import Decimal

import pytest
from django.urls import reverse

from bayeslab.courses import editing, scheduling
from bayeslab.courses.forms.assignment import AssignmentForm
from bayeslab.courses.models import Assignment, Item
from classifier.engine.refusal import Refusal
from tests.courses.builders import make_assignment, make_item, make_question


def url(name, assignment, *ids):
    return reverse(f"courses:{name}", args=[assignment.course_id, assignment.pk, *ids])


def filled(assignment, **changes):
    """The form's data as a browser would send it back."""
    form = AssignmentForm(None, assignment)
    shown = {bound.name: bound.field.widget.format_value(bound.value()) for bound in form}
    return {**{name: value for name, value in shown.items() if value}, **changes}


def create(client, course, **data):
    return client.post(
        reverse("courses:new_assignment", args=[course.pk]),
        filled(Assignment(course=course), title="Quiz", **data),
    )


@pytest.fixture
def assignment(cast):
    return make_assignment(cast.course, published=False)


def test_a_chicago_deadline_set_from_phoenix_is_local_and_stays_put(cast, owner, settings, announced):
    settings.TIME_ZONE = "America/Phoenix"
    create(owner, cast.course, due_at="2027-03-14T23:59")
    assignment = Assignment.objects.get()
    # The clocks went forward that morning, so Chicago is five hours behind.
    assert assignment.due_at == datetime(2027, 3, 15, 4, 59, tzinfo=UTC)
    shown = re.search(r'name="due_at" value="([^"]+)"', owner.get(url("edit_assignment", assignment)).text)[1]
    assert shown == "2027-03-14T23:59"
    assert owner.post(url("edit_assignment", assignment), filled(assignment, due_at=shown)).status_code == 302
    assert (Assignment.objects.get().due_at, announced) == (assignment.due_at, [])
    assert "Sun 14 Mar 2027, 23:59 CDT" in owner.get(url("assignment", assignment)).text


def test_saving_again_keeps_a_time_in_the_repeated_hour(cast, owner):
    second_time_round = datetime(2027, 11, 7, 7, 30, 15, tzinfo=UTC)
    assignment = make_assignment(cast.course, due_at=second_time_round)
    owner.post(url("edit_assignment", assignment), filled(assignment, title="Renamed"))
    assert list(Assignment.objects.values_list("title", "due_at")) == [("Renamed", second_time_round)]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"due_at": "2027-03-14T02:30"}, "The clocks change"),
        ({"due_at": "2027-11-07T01:30"}, "The clocks change"),
        ({"due_at": "0027-03-01T09:00"}, "Check the year"),
        ({"due_at": "9999-12-31T23:59"}, "Check the year"),
        ({"due_at": "2027-03-02T09:00", "closes_at": "2027-03-01T09:00"}, "after the assignment is due"),
        ({"opens_at": "2027-03-02T09:00", "closes_at": "2027-03-02T09:00"}, "after the assignment opens"),
        ({"room_code": "blue"}, "Set a time limit"),
        ({"solutions_release": "at-once"}, "Select a valid choice"),
        ({"max_attempts": "0"}, "greater than or equal to 1"),
    ],
)
def test_a_bad_form_says_why_and_keeps_what_was_typed(cast, owner, data, message):
    page = create(owner, cast.course, **data).text
    assert message in page and all(value in page for value in data.values())
    assert not Assignment.objects.exists()


def test_a_new_assignment_is_a_draft_that_counts_the_best_of_three_attempts(cast, owner):
    create(owner, cast.course)
    made = Assignment.objects.get()
    assert (made.published, made.max_attempts, made.counted, made.solutions_release) == (
        False,
        3,
        "best",
        "closed",
    )


def test_only_settings_that_bear_on_grades_are_announced(cast, owner, assignment, announced):
    owner.post(url("edit_assignment", assignment), filled(assignment, title="Renamed"))
    owner.post(url("edit_assignment", assignment), filled(assignment, late_credit=80))
    assert [(call["reason"], call["by"]) for call in announced] == [
        ("Settings changed: late credit is now 80.", cast.owner)
    ]


def test_an_exam_that_has_been_sat_stays_an_exam_and_is_not_deleted(cast, owner):
    exam = make_assignment(cast.course, time_limit=20)
    scheduling.start_sitting(exam, cast.enrolment(cast.student), datetime.now(UTC))
    assert "needs a time limit" in owner.post(url("edit_assignment", exam), filled(exam, time_limit="")).text
    assert "so it stays" in owner.post(url("delete_assignment", exam), follow=True).text


def test_an_unused_assignment_is_deleted_with_its_items(owner, assignment):
    make_item(assignment)
    owner.post(url("delete_assignment", assignment))
    assert not (Assignment.objects.exists() or Item.objects.exists())


def test_publishing_needs_a_question_from_the_courses_own_bank(cast, owner, assignment):
    owner.post(url("add_items", assignment), {"question": [make_question(cast.other_course).pk, "x"]})
    assert "Add a question before" in owner.post(url("publish", assignment), follow=True).text
    question = make_question(cast.course)
    for _ in range(2):
        owner.post(url("add_items", assignment), {"question": question.pk})
    owner.post(url("publish", assignment))
    assert list(Item.objects.values_list("version__question", "assignment__published")) == [
        (question.pk, True)
    ]


def test_a_question_goes_into_a_new_assignment_in_one_step(cast):
    item = editing.assign(cast.course, make_question(cast.course, "Tennis"))
    assert (item.assignment.title, item.assignment.published, item.points) == ("Tennis", False, 10)
    with pytest.raises(Refusal, match="different courses"):
        editing.assign(cast.course, make_question(cast.other_course))


def test_an_edit_reaches_an_item_only_when_asked(owner, assignment):
    item = make_item(assignment)
    assert "Edited in the bank" not in owner.get(url("assignment", assignment)).text
    question = item.version.question
    question.title = "Corrected"
    question.save()
    assert "Edited in the bank" in owner.get(url("assignment", assignment)).text
    owner.post(url("change_item", assignment, item.pk), {"action": "update"})
    assert str(Item.objects.get()) == "Corrected"


def test_items_are_moved_and_removed(owner, assignment):
    first, second, third = (make_item(assignment) for _ in range(3))
    for item, action in ((third, "up"), (first, "up"), (second, "down")):
        owner.post(url("change_item", assignment, item.pk), {"action": action})
    assert list(assignment.items.all()) == [first, third, second]
    owner.post(url("change_item", assignment, third.pk), {"action": "remove"})
    assert list(assignment.items.all()) == [first, second]


def test_assignments_are_moved(cast, owner, assignment):
    later = make_assignment(cast.course)
    owner.post(url("move_assignment", later), {"up": ""})
    assert list(cast.course.assignments.all()) == [later, assignment]


@pytest.mark.parametrize("bad", ["-1", "", "NaN", "1.234", "1e9"])
def test_points_are_saved_all_or_none(owner, assignment, announced, bad):
    first, second = make_item(assignment), make_item(assignment)
    announced.clear()
    page = owner.post(
        url("save_points", assignment), {f"points-{first.pk}": 1, f"points-{second.pk}": bad}, follow=True
    )
    assert "No points were changed" in page.text
    owner.post(url("save_points", assignment), {f"points-{first.pk}": "10", f"points-{second.pk}": "2.5"})
    assert [item.points for item in assignment.items.all()] == [10, Decimal("2.5")]
    assert len(announced) == 1


def test_a_release_can_be_taken_back(cast, owner):
    assignment = make_assignment(cast.course)
    assert "Some students can still submit" in owner.get(url("assignment", assignment)).text
    owner.post(url("release", assignment), {"release": "solutions"})
    assert Assignment.objects.get().solutions_released_at
    owner.post(url("release", assignment), {"withdraw": "solutions"})
    assert Assignment.objects.get().solutions_released_at is None
    assert owner.post(url("release", assignment), {"release": "created"}).status_code == 400


def test_an_accommodation_is_granted_replaced_and_removed(cast, owner):
    assignment = make_assignment(cast.course, closes_at=datetime(2027, 3, 1, tzinfo=UTC))
    student, page = cast.enrolment(cast.student).pk, url("accommodations", assignment)
    assert "Choose a time after" in owner.post(page, {"student": student, "due_at": "2027-02-01T09:00"}).text
    owner.post(page, {"student": student, "excused": "on"})
    shown = owner.post(page, {"student": student, "due_at": "2027-03-03T09:00"}, follow=True).text
    assert "Extension until Wed 3 Mar 2027, 09:00 CST<" in shown
    assert f'<option value="{student}" selected>' in owner.get(page, {"student": student}).text
    assert Assignment.objects.get().extended_until == datetime(2027, 3, 3, 15, tzinfo=UTC)
    owner.post(url("remove_accommodation", assignment, student))
    assert Assignment.objects.get().extended_until is None
