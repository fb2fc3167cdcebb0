"""Keeps each cached grade in step with its records, in the transaction that changes them.

Every writer first moves the grade's stamp, which locks its row, so two changes to it never overlap.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import batched
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from bayeslab.accounts.models import User
from bayeslab.courses.models import Assignment, Enrolment, Item

from .history import histories
from .models import AuditEntry, Grade, Sheet, Status
from .scoring import SheetScore, score_sheet
from .standing import standings

# Students in one transaction: few enough that no submission waits long behind it.
BATCH = 50
SCORE_FIELDS = ("score", "counted", "pending", "terms")
GRADE_FIELDS = ("status", "earned", "points", "possible", "changed_at")


def to_points(exact: Fraction) -> Decimal:
    """Rounded half up to two places."""
    return Decimal(int(exact * 100 + Fraction(1, 2))).scaleb(-2)


def possible_points(items: Iterable[Item]) -> Decimal:
    return sum((item.points for item in items if not item.voided), Decimal(0))


def lock(assignment: Assignment, enrolments: Sequence[Enrolment]) -> QuerySet[Grade]:
    """Hold these students' grades until the transaction ends, making any that are missing."""
    grades = Grade.objects.filter(assignment=assignment, enrolment__in=enrolments)
    if stamp(grades) < len(enrolments):
        new = [Grade(assignment=assignment, enrolment=each) for each in enrolments]
        Grade.objects.bulk_create(new, ignore_conflicts=True)
        stamp(grades)
    return grades


def stamp(grades: QuerySet[Grade]) -> int:
    """Make any submission that is now being marked against these grades start again."""
    return grades.update(stamp=F("stamp") + 1)


def keep_score(sheet: Sheet, result: SheetScore) -> bool:
    """Put a result on its sheet, unsaved, and say whether that changed anything."""
    counted = result.counted.submission.number if result.counted else None
    values = result.score, counted, result.pending, [list(terms) for terms in result.terms]
    changed = values != (sheet.score, sheet.counted, sheet.pending, sheet.terms)
    sheet.score, sheet.counted, sheet.pending, sheet.terms = values
    return changed


def total_up(grade: Grade, items: Sequence[Item], sheets: Mapping[int, Sheet], excused: bool) -> bool:
    """Set a grade, unsaved, from a student's sheets by item id, and say whether that changed it."""
    counting = [item for item in items if not item.voided]
    scored = [
        (item, sheet) for item in counting if (sheet := sheets.get(item.pk)) and sheet.score is not None
    ]
    earned = possible = None
    if excused:
        status = Status.EXCUSED
    elif any(sheet.score is not None for sheet in sheets.values()):
        status = Status.PENDING if any(sheet.pending for _, sheet in scored) else Status.GRADED
        earned = sum((Fraction(item.points) * sheet.score for item, sheet in scored), Fraction(0))
        possible = possible_points(counting)
    else:
        status = Status.STARTED if any(sheet.opened_at for sheet in sheets.values()) else Status.NOT_STARTED
    if (status, earned, possible) == (grade.status, grade.earned, grade.possible):
        return False
    grade.status, grade.earned, grade.possible = status, earned, possible
    grade.points = None if earned is None else to_points(earned)
    grade.changed_at = timezone.now()
    return True


def audit_entry(
    assignment: Assignment, grade: Grade, before: str, by: User | None, reason: str
) -> AuditEntry:
    return AuditEntry(
        course_id=assignment.course_id,
        assignment_id=assignment.pk,
        enrolment_id=grade.enrolment_id,
        before=before,
        after=str(grade),
        by=by,
        reason=reason,
    )


@transaction.atomic(savepoint=False)
def refresh(
    assignment: Assignment,
    enrolments: Sequence[Enrolment],
    by: User | None,
    reason: str,
    *,
    item: Item | None = None,
    lower: bool = False,
    log_unchanged: bool = False,
) -> list[Grade]:
    """Work these students' grades out again, log the changes, and return the changed grades.

    With `item`, only its sheets are scored afresh. `lower` lets go of scores kept from earlier rules.
    """
    grades = {grade.enrolment_id: grade for grade in lock(assignment, enrolments)}
    items = list(Item.objects.filter(assignment=assignment).select_related("assignment", "version"))
    # The settings may have been saved since the caller read them.
    assignment = items[0].assignment if items else assignment
    students = standings(assignment, enrolments)
    sheets = list(Sheet.objects.filter(item__in=items, enrolment__in=enrolments))

    rescored = [sheet for sheet in sheets if item is None or sheet.item_id == item.pk]
    moved = []
    for history in histories(rescored, [each.version for each in items], brief=True).values():
        window = students[history.sheet.enrolment_id].window
        if keep_score(history.sheet, score_sheet(history, assignment, window, lower)):
            moved.append(history.sheet)
    _save_all(Sheet, moved, SCORE_FIELDS)

    theirs: dict[int, dict[int, Sheet]] = defaultdict(dict)
    for sheet in sheets:
        theirs[sheet.enrolment_id][sheet.item_id] = sheet
    changed, entries = [], []
    for pk, grade in grades.items():
        before = str(grade)
        if is_changed := total_up(grade, items, theirs[pk], students[pk].excused):
            changed.append(grade)
        if is_changed or log_unchanged:
            entries.append(audit_entry(assignment, grade, before, by, reason))
    _save_all(Grade, changed, GRADE_FIELDS)
    AuditEntry.objects.bulk_create(entries)
    return changed


def _save_all(model: type[Sheet] | type[Grade], rows: Sequence[Any], fields: Sequence[str]) -> None:
    # An upsert, because `bulk_update` spends a millisecond a row on building its CASE expressions.
    model.objects.bulk_create(rows, update_conflicts=True, unique_fields=["id"], update_fields=fields)


def batches[T](rows: Sequence[T]) -> list[Sequence[T]]:
    return list(batched(rows, BATCH, strict=False))


def graded_students(assignment: Assignment) -> list[Enrolment]:
    return list(Enrolment.objects.filter(grades__assignment=assignment).order_by("pk"))
