"""Staff's rulings on a step: for one answer, or for all that are like it."""

from collections.abc import Sequence
from fractions import Fraction

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from bayeslab.accounts.models import User
from bayeslab.attempts import alike, grading
from bayeslab.attempts.models import Marking, Override, Submission, briefs
from bayeslab.attempts.overriding import override_step

from .case import Case
from .models import Appeal


def has_like_answers(case: Case, slot: str) -> bool:
    """Whether any answer could be like this one, which a blank and a written answer cannot."""
    return alike.likeness(case.attempt.marking, slot) is not None


def like_answers(case: Case, slot: str) -> list[Marking]:
    """The question's other submissions with the same verdict at this step, for the same reason.

    A student whom staff have marked at this step is left out, unless it was by the ruling that this one has.
    """
    if not has_like_answers(case, slot):
        return []
    mark, ours = case.attempt.marking.mark.steps[slot], case.attempt.overrides.get(slot)
    settled = {
        each.sheet_id
        for each in _staff_marks(case, slot)
        if each.submission != case.submission and not (ours and alike.is_same_ruling(each, ours))
    }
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
    likeness = alike.likeness(case.attempt.marking, slot)
    others = others.select_related("submission__sheet__enrolment__user", "submission__variant")
    return [
        each
        for each in others.defer("result", "submission__variant__content")
        if each.submission.sheet_id not in settled and alike.likeness(each, slot) == likeness
    ]


def _staff_marks(case: Case, slot: str) -> list[Override]:
    given = Override.objects.filter(sheet__item=case.work.item, slot=slot).select_related("submission")
    return alike.in_force(list(given.order_by("pk")), slot)


def stands(case: Case, slot: str) -> bool:
    """Whether the staff mark at this step is the one that later like answers are given."""
    ours = case.attempt.overrides.get(slot)
    return any(ruling.mark == ours for ruling in alike.standing_in(case.work.history))


def same_ruling(case: Case, slot: str) -> list[Submission]:
    """The submissions that have the staff mark in force at this step, with the same comment."""
    if not (ours := case.attempt.overrides.get(slot)):
        return []
    return [
        each.submission
        for each in (_staff_marks(case, slot) if ours.comment else [ours])
        if each.submission and alike.is_same_ruling(each, ours)
    ]


def give_mark(case: Case, slot: str, credit: Fraction, comment: str, by: User, to_alike: bool = False) -> int:
    """Mark a step and, if asked, the like answers that have less, now and later. Counts those raised now."""
    to_alike = to_alike and has_like_answers(case, slot)
    with transaction.atomic():
        [mark] = override_step([case.submission], slot, credit, comment, by)
        _answer([case.submission], slot, comment, by, changed=credit != case.credit(slot))
        if to_alike:
            alike.let_stand(mark)
    if not to_alike:
        return 0
    # An answer that is being marked just now is either found below, or starts again and meets the ruling.
    grading.stamp(case.work.assignment.grades.all())
    given = {each.submission_id: each for each in _staff_marks(case, slot)}

    def gains(marking: Marking) -> bool:
        if earlier := given.get(marking.submission_id):
            return earlier.credit <= credit and not alike.is_same_ruling(earlier, mark)
        return _credit(marking, slot) < credit

    raised = [each.submission for each in like_answers(case, slot) if gains(each)]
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


def keep_mark(case: Case, slot: str, reply: str, by: User, to_alike: bool = False) -> int:
    """Answer the requests about this answer and the like ones, changing nothing, and return how many."""
    others = like_answers(case, slot) if to_alike else []
    return _answer([case.submission, *(each.submission for each in others)], slot, reply, by, changed=False)


def _credit(marking: Marking, slot: str) -> Fraction:
    return next(step.credit for step in briefs(marking.summary) if step.slot == slot)


def _answer(submissions: Sequence[Submission], slot: str, reply: str, by: User, changed: bool) -> int:
    waiting = Appeal.objects.filter(submission__in=submissions, slot=slot, ruled_at=None)
    return waiting.update(ruled_at=timezone.now(), ruled_by=by, changed=changed, reply=reply)
