"""Staff's rulings on a step: for one answer, or for all that are like it."""

from collections.abc import Sequence
from fractions import Fraction

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from bayeslab.accounts.models import User
from bayeslab.attempts import grading
from bayeslab.attempts.models import Marking, Override, Submission, briefs
from bayeslab.attempts.overriding import override_step
from classifier.engine.marks import Verdict
from classifier.engine.reading import read_number
from classifier.engine.refusal import Refusal

from .case import Case
from .models import Appeal


def like_answers(case: Case, slot: str) -> list[Marking]:
    """The question's other submissions with the same verdict at this step, for the same reason.

    That is the same likeliest mistake or, where none explains it, the same value on the same numbers.
    A student whom staff have already marked at this step is left out.
    """
    mark = case.attempt.marking.mark.steps.get(slot)
    if mark is None or mark.verdict is Verdict.BLANK:
        return []
    settled = {override.sheet_id for override in _staff_marks(case, slot)}
    markings = Marking.objects.filter(submission__sheet__item=case.work.item).with_verdict(mark.verdict, slot)
    if mark.mistakes:
        markings = markings.with_mistake(mark.mistakes[0], slot)
    else:
        markings = markings.filter(submission__variant__digest=case.submission.variant.digest)
    if case.worksheet.steps[slot].quantity.is_choice:
        # Only the first answer to a choice counts, and a staff mark on a later one would replace it.
        same = {name: OuterRef(f"submission__{name}") for name in ("sheet", "variant")}
        earlier = Submission.objects.filter(number__lt=OuterRef("submission__number"), **same)
        markings = markings.filter(~Exists(earlier.filter(answers__has_key=slot)))
    others = markings.current().exclude(submission=case.submission).order_by("submission")
    value = _value(case.submission, slot)
    return [
        each
        for each in others.select_related("submission__sheet__enrolment__user").defer("result")
        if each.submission.sheet_id not in settled
        and (mark.mistakes or _value(each.submission, slot) == value)
    ]


def _staff_marks(case: Case, slot: str) -> list[Override]:
    given = Override.objects.filter(sheet__item=case.work.item, slot=slot).select_related("submission")
    latest = {override.submission_id: override for override in given.order_by("pk")}
    return [override for override in latest.values() if override.credit is not None]


def same_ruling(case: Case, slot: str) -> list[Submission]:
    """The submissions that have the staff mark in force at this step, with the same comment."""
    if not (ours := case.attempt.overrides.get(slot)):
        return []
    return [
        each.submission
        for each in (_staff_marks(case, slot) if ours.comment else [ours])
        if each.submission
        and (each.credit, each.comment, each.by_id) == (ours.credit, ours.comment, ours.by_id)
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
    for batch in grading.batches(raised):
        with transaction.atomic():
            override_step(batch, slot, credit, comment, by)
            _answer(batch, slot, comment, by, changed=True)
    return len(raised)


def withdraw_mark(case: Case, slot: str, comment: str, by: User, everywhere: bool) -> int:
    """Hand a step back to the marker, here or wherever the same ruling was given, and count the answers."""
    ours = case.attempt.overrides.get(slot)
    # It may have been given for the same answer in another attempt.
    ruled = same_ruling(case, slot) if everywhere else [ours.submission] if ours and ours.submission else []
    for batch in grading.batches(ruled):
        override_step(batch, slot, None, comment, by)
    return len(ruled)


def keep_mark(case: Case, slot: str, reply: str, by: User, alike: Sequence[Marking] = ()) -> int:
    """Answer the requests about this answer and the like ones, changing nothing, and return how many."""
    return _answer([case.submission, *(each.submission for each in alike)], slot, reply, by, changed=False)


def _credit(marking: Marking, slot: str) -> Fraction:
    return next(step.credit for step in briefs(marking.summary) if step.slot == slot)


def _answer(submissions: Sequence[Submission], slot: str, reply: str, by: User, changed: bool) -> int:
    waiting = Appeal.objects.filter(submission__in=submissions, slot=slot, ruled_at=None)
    return waiting.update(ruled_at=timezone.now(), ruled_by=by, changed=changed, reply=reply)
