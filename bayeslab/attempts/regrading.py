"""Marking stored submissions again, by a corrected version or under corrected rules."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from django.db import transaction

from bayeslab.accounts.models import User
from bayeslab.courses.models import Enrolment, Item
from classifier.models import QuestionVersion, Variant

from . import grading
from .history import History, histories
from .models import Marking, Sheet
from .scoring import score_sheet
from .standing import standings
from .submitting import mark_answers


@dataclass(frozen=True)
class Change:
    """What a regrade would do to a sheet's share of the points: by default, and if it may lower."""

    sheet: Sheet
    before: Fraction
    after: Fraction
    if_lowered: Fraction


def preview(item: Item, version: QuestionVersion) -> list[Change]:
    """A `Change` for every sheet with a submission. It writes nothing, and may raise `Refusal`."""
    assignment, changes = item.assignment, []
    for batch in grading.batches(_students(item)):
        students = standings(assignment, batch)
        for history, markings in _marked_again(item, batch, version):
            sheet, scores = history.sheet, []
            history.markings += markings
            for lower in (False, True):
                for marking in markings:
                    marking.lowers_nobody = not lower
                window = students[sheet.enrolment_id].window
                scores.append(score_sheet(history, assignment, window, lower).score or Fraction(0))
            sheet.enrolment = students[sheet.enrolment_id].enrolment
            changes.append(Change(sheet, sheet.score, *scores))
    return changes


def regrade(
    item: Item,
    version: QuestionVersion,
    by: User | None,
    *,
    lower: bool = False,
    progress: Callable[[int, int], object] | None = None,
) -> int:
    """Move an item to a version, mark its submissions by it, and return how many grades changed.

    Overrides stay, and a second run changes nothing. Call it outside a transaction: it makes short ones.
    """
    item.version = version
    with transaction.atomic():
        item.save(update_fields=["version"])
        grading.stamp(item.assignment.grades.all())
    reason = f"“{item}” regraded by version {version.number}{'' if lower else ', lowering nobody'}."
    changed, batches = 0, grading.batches(_students(item))
    for done, batch in enumerate(batches, 1):
        new = []
        for history, markings in _marked_again(item, batch, version):
            for marking in markings:
                marking.lowers_nobody, marking.by = not lower, by
                latest, *earlier = history.standing(marking.submission)
                if (latest.version_id, latest.result) != (version.pk, marking.result) or (lower and earlier):
                    new.append(marking)
        with transaction.atomic():
            grading.lock(item.assignment, batch)
            Marking.objects.bulk_create(new)
            changed += len(grading.refresh(item.assignment, batch, by, reason, item=item, lower=lower))
        if progress:
            progress(done, len(batches))
    return changed


def _students(item: Item) -> list[Enrolment]:
    worked = Enrolment.objects.filter(sheets__item=item, sheets__submitted__gt=0)
    return list(worked.select_related("user").order_by("pk"))


def _marked_again(
    item: Item, enrolments: Sequence[Enrolment], version: QuestionVersion
) -> list[tuple[History, list[Marking]]]:
    found = histories(Sheet.objects.filter(item=item, enrolment__in=enrolments), [version]).values()
    variants = Variant.objects.in_bulk({each.variant_id for history in found for each in history.submissions})
    pairs = []
    for history in found:
        markings = []
        for submission in history.submissions:
            markings.append(mark_answers(submission.answers, variants[submission.variant_id], version))
            markings[-1].submission = submission
        pairs.append((history, markings))
    return pairs
