"""Asking for another look at a step, and staff's rulings on steps."""

from collections.abc import Sequence
from datetime import datetime
from fractions import Fraction

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from bayeslab.accounts.models import User
from bayeslab.attempts import grading
from bayeslab.attempts.models import WHY, Marking, Override, Submission, briefs
from bayeslab.attempts.overriding import override_step
from bayeslab.courses import rules
from bayeslab.courses.models import Course
from classifier.engine.marks import Verdict
from classifier.engine.reading import read_number
from classifier.engine.refusal import Refusal

from .case import Case
from .models import Appeal


def open_until(case: Case, now: datetime) -> datetime | None:
    """When the student's chance to ask ends, or None if they cannot ask now."""
    work, written = case.work, case.attempt.overrides.get(WHY)
    # A written answer may be marked long after it was submitted.
    since = written.made_at if written else case.submission.submitted_at
    deadline = rules.appeal_deadline(work.assignment, since)
    return deadline if deadline and now <= deadline and not work.item.voided else None


def askable(case: Case, asked: Sequence[Appeal]) -> list[str]:
    """The steps that were answered, lost marks and have not been asked about."""
    answered = {*case.submission.answers, *([WHY] if case.submission.why else [])}
    left = answered - {appeal.slot for appeal in asked}
    credits = {slot: case.credit(slot) for slot in case.attempt.credits if slot in left}
    return [slot for slot, credit in credits.items() if credit is not None and credit < 1]


def ask(case: Case, slot: str, reason: str) -> None:
    details = {"step_name": case.name(slot), "reason": reason}
    Appeal.objects.get_or_create(submission=case.submission, slot=slot, defaults=details)


def appeals_in(course: Course) -> QuerySet[Appeal]:
    return Appeal.objects.filter(submission__sheet__enrolment__course=course)


def like_answers(case: Case, slot: str) -> list[Marking]:
    """The question's other submissions with the same verdict at this step, for the same reason.

    That is the same likeliest mistake or, where none explains it, the same value on the same numbers.
    Answers that staff have already marked are left out.
    """
    mark = case.attempt.marking.mark.steps.get(slot)
    if mark is None or mark.verdict is Verdict.BLANK:
        return []
    staff = Override.objects.filter(sheet__item=case.work.item, slot=slot).order_by("pk")
    latest = dict(staff.values_list("submission", "credit"))
    settled = {pk for pk, credit in latest.items() if credit is not None} | {case.submission.pk}
    markings = Marking.objects.filter(submission__sheet__item=case.work.item).with_verdict(mark.verdict, slot)
    if mark.mistakes:
        markings = markings.with_mistake(mark.mistakes[0], slot)
    else:
        markings = markings.filter(submission__variant__digest=case.submission.variant.digest)
    found = markings.current().select_related("submission__sheet__enrolment__user").defer("result")
    value = _value(case.submission, slot)
    return [
        each
        for each in found.order_by("submission")
        if each.submission_id not in settled and (mark.mistakes or _value(each.submission, slot) == value)
    ]


def _value(submission: Submission, slot: str) -> object:
    text = submission.answers.get(slot, "")
    try:
        return read_number(text).value
    except Refusal:
        return text.casefold().split()


def give_mark(
    case: Case, slot: str, credit: Fraction, comment: str, by: User, alike: Sequence[Marking] = ()
) -> int:
    """Mark a step, raise the like answers that have less, and return how many of those there were."""
    raised = [each.submission for each in alike if _credit(each, slot) < credit]
    with transaction.atomic():
        override_step([case.submission], slot, credit, comment, by)
        _answer([case.submission], slot, comment, by, changed=credit != case.credit(slot))
    for start in range(0, len(raised), grading.BATCH):
        batch = raised[start : start + grading.BATCH]
        with transaction.atomic():
            override_step(batch, slot, credit, comment, by)
            _answer(batch, slot, comment, by, changed=True)
    return len(raised)


def keep_mark(case: Case, slot: str, reply: str, by: User, alike: Sequence[Marking] = ()) -> int:
    """Answer the requests about this answer and the like ones, changing nothing, and return how many."""
    return _answer([case.submission, *(each.submission for each in alike)], slot, reply, by, changed=False)


def _credit(marking: Marking, slot: str) -> Fraction:
    return next(step.credit for step in briefs(marking.summary) if step.slot == slot)


def _answer(submissions: Sequence[Submission], slot: str, reply: str, by: User, changed: bool) -> int:
    waiting = Appeal.objects.filter(submission__in=submissions, slot=slot, ruled_at=None)
    return waiting.update(ruled_at=timezone.now(), ruled_by=by, changed=changed, reply=reply)
