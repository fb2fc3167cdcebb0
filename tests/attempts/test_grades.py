from decimal import Decimal
from fractions import Fraction

import pytest

from bayeslab.attempts import grading, overriding, regrading
from bayeslab.attempts.models import (
    WHY,
    AuditEntry,
    Grade,
    Marking,
    Override,
    Source,
    Status,
)
from bayeslab.attempts.submitting import submit_paper
from bayeslab.attempts.tasks import refresh_grades
from bayeslab.courses import editing, scheduling
from bayeslab.courses.creating import add_item
from bayeslab.courses.models import Accommodation
from bayeslab.jobs.models import Job
from classifier.engine.refusal import Refusal
from classifier.publishing import publish
from tests.attempts.builders import grade_of, make_submission, new_version, sheet_for
from tests.attempts.visiting import KEY, chicago, item_in
from tests.courses.builders import make_question

ON_TIME, DUE, LATE = chicago(13, 12), chicago(14, 23, 59), chicago(15, 12)


def earned(item, user):
    return grade_of(item.assignment, user).earned


def change(assignment, by, **settings):
    for name, value in settings.items():
        setattr(assignment, name, value)
    editing.save_settings(assignment, list(settings), by)


@pytest.mark.parametrize("counted", ["best", "last"])
@pytest.mark.parametrize(("on_time", "late", "grade"), [(6, 10, 8), (6, 3, 6), (None, 10, 5), (6, 7, 6.5)])
def test_late_work_earns_a_share_of_what_it_adds(cast, counted, on_time, late, grade):
    item = item_in(cast.course, due_at=DUE, counted=counted)
    if on_time:
        make_submission(item, cast.student, right=on_time, at=ON_TIME)
    make_submission(item, cast.student, right=late, at=LATE)
    assert earned(item, cast.student) == grade


@pytest.mark.parametrize(("counted", "grade"), [("best", 9), ("last", 4)])
def test_each_further_attempt_pays_the_penalty(cast, counted, grade):
    item = item_in(cast.course, attempt_penalty=10, counted=counted)
    for right in (7, 10, 5):
        make_submission(item, cast.student, right=right)
    assert earned(item, cast.student) == grade


def test_marks_add_exactly(cast):
    item = item_in(cast.course, asked=list(KEY)[:6])
    make_submission(item, cast.student, right=1)
    grade = grade_of(item.assignment, cast.student)
    assert (grade.earned, grade.points, str(grade)) == (Fraction(5, 3), Decimal("1.67"), "1.67/10")
    make_submission(item, cast.student)
    assert earned(item, cast.student) == 10
    assert grading.to_points(Fraction(1, 8)) == Decimal("0.13")


@pytest.mark.parametrize(("first", "second", "grade"), [("yes", "no", 5), ("no", "yes", 10), ("", "no", 10)])
def test_a_choice_counts_only_its_first_answer(cast, first, second, grade):
    item = item_in(cast.course, asked=["prior-c1", "prediction"], counted="last")
    make_submission(item, cast.student, {"prediction": first})
    make_submission(item, cast.student, {"prediction": second})
    assert earned(item, cast.student) == grade


def test_not_started_is_not_zero(cast):
    item = item_in(cast.course)
    change(item.assignment, cast.owner, late_credit=10)
    assert not Grade.objects.exists()
    sheet_for(item, cast.student)
    grade = grade_of(item.assignment, cast.student)
    assert (grade.status, grade.points) == (Status.STARTED, None)
    make_submission(item, cast.student, {"prior-c1": "0.99"}, right=0)
    assert str(grade_of(item.assignment, cast.student)) == "0/10"


def test_excusal_voiding_and_points_reach_the_grade(cast):
    item = item_in(cast.course)
    other = add_item(item.assignment, publish(make_question(cast.course, "Second")))
    make_submission(item, cast.student, right=5)
    excusal = Accommodation(assignment=item.assignment, enrolment=cast.enrolment(cast.student), excused=True)
    scheduling.accommodate(excusal, cast.owner)
    excusal.excused = False
    scheduling.accommodate(excusal, cast.owner)
    overriding.set_voided(other, True, cast.owner)
    editing.set_points(item, Decimal(3), cast.owner)
    assert list(AuditEntry.objects.order_by("pk").values_list("before", "after", "by")) == [
        ("Nothing submitted", "5/20", None),
        ("5/20", "Excused", cast.owner.pk),
        ("Excused", "5/20", cast.owner.pk),
        ("5/20", "5/10", cast.owner.pk),
        ("5/10", "1.5/3", cast.owner.pk),
    ]


def test_a_written_answer_keeps_the_grade_pending_until_it_is_marked(cast):
    item = item_in(cast.course, asked=list(KEY)[:4], why="Why smooth?")
    first = make_submission(item, cast.student, right=2, why="To avoid zeros.")
    assert str(grade_of(item.assignment, cast.student)) == "4/10 so far"
    overriding.override_step([first], WHY, Fraction(1, 2), "Say more.", cast.assistant)
    assert str(grade_of(item.assignment, cast.student)) == "5/10"
    make_submission(item, cast.student, why="To avoid zeros.")
    assert str(grade_of(item.assignment, cast.student)) == "9/10"
    make_submission(item, cast.student, why="One zero would wipe out the product.")
    assert str(grade_of(item.assignment, cast.student)) == "9/10 so far"
    make_submission(item, cast.other_student)
    assert str(grade_of(item.assignment, cast.other_student)) == "8/10"


def test_overrides_stack_and_can_be_withdrawn(cast):
    item = item_in(cast.course)
    submission = make_submission(item, cast.student, {"prior-c1": "0.99"})
    overriding.override_step([submission], "prior-c1", Fraction(1, 2), "Near enough.", cast.owner)
    assert earned(item, cast.student) == 9.5
    overriding.override_total(submission.sheet, Fraction(0), "Copied.", cast.owner)
    make_submission(item, cast.student, right=3)
    assert earned(item, cast.student) == 0
    overriding.override_total(submission.sheet, None, "", cast.owner)
    assert earned(item, cast.student) == 9.5
    overriding.override_step([submission], "prior-c1", None, "", cast.owner)
    assert (earned(item, cast.student), Override.objects.count()) == (9, 4)
    with pytest.raises(Refusal):
        overriding.override_total(submission.sheet, Fraction(2), "", cast.owner)


def test_a_regrade_lowers_nobody_keeps_overrides_and_is_repeatable(cast):
    item = item_in(cast.course, asked=["prior-c1", "p-f1-q-c1"])
    make_submission(item, cast.student)
    unsmoothed = make_submission(item, cast.other_student, {"prior-c1": "0.99", "p-f1-q-c1": "3/5"})
    overriding.override_step([unsmoothed], "prior-c1", Fraction(1, 2), "", cast.owner)
    version = new_version(item, smoothing="0")

    changes = [(each.before, each.after, each.if_lowered) for each in regrading.preview(item, version)]
    assert changes == [(1, 1, 0.5), (0.25, 0.75, 0.75)]
    assert regrading.regrade(item, version, cast.owner) == 1
    assert (earned(item, cast.student), earned(item, cast.other_student)) == (10, 7.5)
    records = Marking.objects.count(), AuditEntry.objects.count()
    assert regrading.regrade(item, version, cast.owner) == 0
    assert (Marking.objects.count(), AuditEntry.objects.count()) == records
    assert [each.version for each in Marking.objects.current()] == [version, version]

    assert [regrading.regrade(item, version, cast.owner, lower=True) for _ in range(2)] == [1, 0]
    assert (earned(item, cast.student), Marking.objects.count()) == (5, 6)


def test_a_moved_deadline_raises_at_once_and_lowers_only_on_request(cast):
    item = item_in(cast.course, due_at=DUE)
    make_submission(item, cast.student, right=8, at=LATE)
    change(item.assignment, cast.owner, due_at=chicago(16, 12))
    assert earned(item, cast.student) == 8
    change(item.assignment, cast.owner, due_at=DUE)
    assert earned(item, cast.student) == 8
    make_submission(item, cast.student, at=LATE)
    assert earned(item, cast.student) == 8
    regrading.regrade(item, item.version, cast.owner, lower=True)
    assert earned(item, cast.student) == 5


def test_a_large_class_is_brought_up_to_date_by_a_job(cast, monkeypatch):
    monkeypatch.setattr(grading, "BATCH", 1)
    item = item_in(cast.course)
    for user in (cast.student, cast.other_student):
        make_submission(item, user)
    editing.set_points(item, Decimal(4), cast.owner)
    job = Job.objects.get()
    refresh_grades(job, **job.arguments)
    assert [str(grade) for grade in Grade.objects.all()] == ["4/4", "4/4"]


def test_paper_is_never_late_is_stored_once_and_can_be_corrected(cast):
    item = item_in(cast.course, due_at=DUE.replace(year=2020), attempt_penalty=50)
    student, variant = cast.enrolment(cast.student), sheet_for(item, cast.other_student).variant
    first, again = (submit_paper(item, student, variant, KEY, cast.owner, "row 1") for _ in range(2))
    assert (first, first.source, earned(item, cast.student)) == (again, Source.PAPER, 10)
    submit_paper(item, student, variant, {**KEY, "prior-c1": "0.99"}, cast.owner)
    assert earned(item, cast.student) == 9
