"""Marks given by staff. Each is a further row, and a credit of None withdraws the one before."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction

from django.db import transaction

from bayeslab.accounts.models import User
from bayeslab.courses.models import Item
from bayeslab.courses.signals import grading_changed
from classifier.engine.refusal import Refusal
from classifier.publishing import worksheet_of

from . import grading
from .models import TOTAL, WHY, Override, Sheet, Submission


def override_step(
    submissions: Sequence[Submission], slot: str, credit: Fraction | None, comment: str, by: User
) -> list[Override]:
    """Replace the marker's credit for a step, in one submission or many. Hints still cost what they did.

    It also covers the same answer in the student's other attempts on the same numbers.
    """
    rows = [
        Override(sheet_id=each.sheet_id, submission=each, slot=slot, credit=credit, comment=comment, by=by)
        for each in submissions
    ]
    return _store(rows, _step_name(submissions[0], slot), credit, comment, by) if rows else []


def _step_name(submission: Submission, slot: str) -> str:
    if slot == WHY:
        return "Written answer"
    step = worksheet_of(submission.variant, submission.sheet.item.version).steps.get(slot)
    return step.name if step else slot


def override_total(sheet: Sheet, credit: Fraction | None, comment: str, by: User) -> Override:
    """Settle a question at this share of its points, whatever the attempts, penalties and lateness."""
    row = Override(sheet=sheet, slot=TOTAL, credit=credit, comment=comment, by=by)
    return _store([row], "Total", credit, comment, by)[0]


@transaction.atomic
def _store(
    rows: list[Override], what: str, credit: Fraction | None, comment: str, by: User
) -> list[Override]:
    if credit is not None and not 0 <= credit <= 1:
        raise Refusal("Give a mark between nothing and full marks.", "credit")
    sheets = Sheet.objects.filter(pk__in=[row.sheet_id for row in rows])
    by_item = defaultdict(list)
    for sheet in sheets.select_related("enrolment", "item__assignment", "item__version"):
        by_item[sheet.item].append(sheet.enrolment)
    for item, enrolments in by_item.items():
        grading.lock(item.assignment, enrolments)
    Override.objects.bulk_create(rows)
    sheets.update(overridden=True)
    change = "staff mark withdrawn" if credit is None else f"{grading.to_points(credit * 100).normalize():f}%"
    for item, enrolments in by_item.items():
        reason = f"{what} in “{item}”: {change}. {comment}".strip()
        grading.refresh(item.assignment, enrolments, by, reason, item=item, log_unchanged=True)
    return rows


@transaction.atomic
def set_voided(item: Item, voided: bool, by: User, comment: str = "") -> None:
    """Make a question count for nobody, or count again. Its submissions stay."""
    item.voided = voided
    item.save(update_fields=["voided"])
    reason = f"“{item}” {'voided' if voided else 'counts again'}. {comment}".strip()
    grading_changed.send(Item, assignment=item.assignment, enrolment=None, by=by, reason=reason)
