import re
from datetime import timedelta

import pytest
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from bayeslab.attempts.models import AuditEntry, Marking
from bayeslab.attempts.submitting import open_sheet, record
from bayeslab.courses.creating import add_item
from bayeslab.courses.editing import save_settings
from bayeslab.jobs.models import Job
from bayeslab.jobs.worker import run_pending
from classifier.engine.instance import Instance
from classifier.engine.problem import Problem
from classifier.models import Question
from classifier.publishing import deal, publish, worksheet_of
from tests.courses.builders import enrol, make_assignment, make_user
from tests.engine.problems import TENNIS
from tests.review.builders import ASKED, SETTINGS, SUNNY_NO, SUNNY_YES, edit_question, grade, link, submit

# With 1 added to each of Outlook's three values.
SMOOTHED = {SUNNY_YES: "3/12", SUNNY_NO: "4/8"}


def preview(owner, item):
    return owner.post(
        link("regrade", item.assignment.course, item.assignment), {"item": item.pk}, follow=True
    )


def apply(owner, previewed, **options):
    progress = owner.post(previewed.redirect_chain[0][0], options).url
    run_pending()
    return owner.get(progress).text


def tallies(previewed):
    """How many go up, go down and stay."""
    return [int(count) for count in re.findall(r"<strong>(\d+)</strong> would", previewed.text)]


@pytest.fixture
def corrected(cast, item):
    """The student worked the question as it was set, and the other student as it was meant."""
    submit(item, cast.student)
    submit(item, cast.other_student, SMOOTHED)
    edit_question(item, settings={**SETTINGS, "smoothing": "1"})
    return lambda: [grade(item, each) for each in (cast.student, cast.other_student)]


def test_a_regrade_is_previewed_lowers_nobody_and_is_done_once(item, corrected, owner):
    previewed = preview(owner, item)
    assert tallies(previewed) == [1, 1, 0] and corrected() == ["10/10", "5/10"]
    assert "Regraded 2 sheets. 1 grade changed." in apply(owner, previewed)
    assert corrected() == ["10/10", "10/10"]
    records = Marking.objects.count(), AuditEntry.objects.count()
    assert "0 grades changed" in apply(owner, previewed)
    assert (Marking.objects.count(), AuditEntry.objects.count()) == records


def test_corrected_weights_are_regraded_and_logged(cast, item, owner):
    """One step of four now weighs 5 of 8: to miss only that is 3/8, and to miss only another 7/8."""
    submit(item, cast.student, {SUNNY_YES: ""})
    submit(item, cast.other_student, {SUNNY_NO: ""})
    Question.objects.update(scheme_json={"weights": {SUNNY_YES: "5"}})
    logged = AuditEntry.objects.filter(by=cast.owner).order_by("pk")
    previewed = preview(owner, item)
    assert tallies(previewed) == [1, 1, 0]
    apply(owner, previewed)
    apply(owner, preview(owner, item), lower="on")
    assert list(logged.exclude(before=F("after")).values_list("enrolment__user", "before", "after")) == [
        (cast.other_student.pk, "7.5/10", "8.75/10"),
        (cast.student.pk, "7.5/10", "3.75/10"),
    ]


def test_a_large_preview_is_made_by_a_job(item, corrected, owner, monkeypatch):
    monkeypatch.setattr("bayeslab.review.views.regrade.MOST_AT_ONCE", 1)
    assert "Waiting to start" in preview(owner, item).text
    run_pending()
    ready = Job.objects.get().link
    assert tallies(owner.get(ready)) == [1, 1, 0] and corrected() == ["10/10", "5/10"]
    Job.objects.all().delete()
    assert "no longer kept" in owner.get(ready, follow=True).text


def test_marks_fall_when_allowed_but_overrides_stay(cast, item, corrected, owner):
    third = enrol(cast.course, make_user("third")).user
    owner.post(link("step", cast.course, submit(item, third), SUNNY_YES), {"mark": 100, "comment": "Agreed"})
    apply(owner, preview(owner, item), lower="on")
    assert (corrected(), grade(item, third)) == (["5/10", "10/10"], "7.5/10")


def test_an_earlier_deadline_lowers_only_through_a_regrade(cast, item, owner):
    submit(item, cast.student)
    item.assignment.due_at = timezone.now() - timedelta(days=1)
    save_settings(item.assignment, ["due_at"], cast.owner)
    previewed = preview(owner, item)
    assert tallies(previewed) == [0, 1, 0] and grade(item, cast.student) == "10/10"
    apply(owner, previewed, lower="on")
    assert grade(item, cast.student) == "5/10"


def test_a_stale_preview_cannot_undo_a_later_regrade(item, corrected, owner):
    stale = preview(owner, item)
    edit_question(item, asked=ASKED[:2])
    apply(owner, preview(owner, item))
    assert "has changed since that preview" in owner.post(stale.redirect_chain[0][0], follow=True).text


def test_steps_that_students_numbers_lack_are_refused(cast, item, owner):
    edit_question(item, settings={**SETTINGS, "query": SETTINGS["query"][:1]})
    apply(owner, preview(owner, item))
    item.refresh_from_db()
    submit(item, cast.student)
    steps = Instance.of(Problem("naive-bayes", SETTINGS), TENNIS).worksheet.slots_by_name
    edit_question(item, settings=SETTINGS, asked=(steps["P(Wind=strong|Play=no)"],))
    assert "steps that do not exist for the numbers" in preview(owner, item).text


@pytest.mark.parametrize("submitted", [False, True])
def test_a_key_that_one_students_options_lack_is_refused(cast, owner, submitted):
    settings = {"options": "red\nblue\ngreen\ngrey\npink", "right": "red", "shown": 3}
    problem = Problem("choice", settings, ("answer",), variation="selection")
    question = Question.objects.create(bank=cast.course.bank, title="Sky", problem_json=problem.to_json())
    item = add_item(make_assignment(cast.course), publish(question))
    variants = [deal(item.version) for _ in range(8)]
    first = variants[0]
    colour = min(set(worksheet_of(first, item.version).steps["answer"].options) - {"red"})
    other = next(
        each for each in variants if colour not in worksheet_of(each, item.version).steps["answer"].options
    )
    record(open_sheet(item, cast.enrolment(cast.student), first), {"answer": colour})
    sheet = open_sheet(item, cast.enrolment(cast.other_student), other)
    if submitted:
        record(sheet, {"answer": "red"})
    edit_question(item, settings={**settings, "right": colour})
    page = preview(owner, item).text
    assert "“Sky” cannot be marked that way" in page and "None of the options shown is right" in page

    edit_question(item, settings={**settings, "right": f"red\n{colour}"})
    apply(owner, preview(owner, item))
    assert grade(item, cast.student) == "10/10"


def test_a_voided_question_counts_for_nobody_until_restored(cast, item, owner):
    submit(item, cast.student)
    void = link("void", cast.course, item.assignment, item)
    assert "10 points leave the total" in owner.get(void).text
    owner.post(void, {"comment": "Misprint"})
    assert grade(item, cast.student) == "0/0" and "Misprint" in owner.get(link("log", cast.course)).text
    owner.post(void, {"restore": ""})
    assert grade(item, cast.student) == "10/10"


def test_a_question_that_has_been_worked_on_is_offered_voiding_and_never_removed(cast, owner, item):
    submit(item, cast.student)
    overview = owner.get(item.assignment.get_absolute_url()).text
    assert link("void", cast.course, item.assignment, item) in overview and 'value="remove"' not in overview

    change = reverse("courses:change_item", args=[cast.course.pk, item.assignment_id, item.pk])
    assert "Void it instead" in owner.post(change, {"action": "remove"}, follow=True).text
    assert list(item.assignment.items.all()) == [item] and grade(item, cast.student) == "10/10"
