"""Ending a sitting, and giving it more time."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Q

from bayeslab.accounts.models import User
from bayeslab.courses import scheduling
from bayeslab.courses.models import Assignment, Enrolment, Sitting

from . import grading, submitting
from .desk import Desk, Work, desk_of
from .models import Sheet, Source

# A submission that arrived in the last instant may still be waiting for its turn to write.
GRACE = timedelta(seconds=5)

log = logging.getLogger(__name__)


def is_overdue(sitting: Sitting | None, now: datetime) -> bool:
    return sitting is not None and sitting.handed_in_at is None and sitting.ends_at + GRACE < now


def has_unsubmitted_draft(work: Work) -> bool:
    """Whether ending the exam would submit this sheet's draft."""
    draft = work.sheet.draft
    usable = work.attempts_left != 0 and not work.needs_new_numbers
    return (
        usable
        and bool(submitting.filled_in(work.version, draft))
        and not submitting.repeats_last(work, draft)
    )


def finish(enrolment: Enrolment, assignment_id: int, now: datetime, *, early: bool = False) -> None:
    """Submit a student's saved drafts and end their sitting: if its time is up, or `early` at their wish."""
    submitting.persist(lambda: _finish(desk_of(enrolment, assignment_id), now, early))


def _finish(desk: Desk, now: datetime, early: bool) -> None:
    sitting = desk.standing.sitting
    if sitting is None or sitting.handed_in_at or not (early or is_overdue(sitting, now)):
        return
    source = Source.HAND_IN if now <= sitting.ends_at else Source.TIME_OUT
    works = [work for work in map(desk.work, desk.sheets) if has_unsubmitted_draft(work)]
    for work in works:
        submitting.prepare(work, work.sheet.draft, source, work.sheet.saved_at or now)
    with transaction.atomic():
        running = Sitting.objects.filter(pk=sitting.pk, handed_in_at=None, ends_at=sitting.ends_at)
        if not running.update(handed_in_at=min(now, sitting.ends_at)):
            raise submitting.StaleDeskError
        if desk.grade:
            submitting.store(desk, works)
        sheets = Sheet.objects.filter(enrolment=sitting.enrolment_id, item__in=desk.items).select_for_update()
        read = {sheet.pk: sheet.revision for sheet in desk.sheets.values()}
        if dict(sheets.values_list("pk", "revision")) != read:
            raise submitting.StaleDeskError


def finish_overdue(now: datetime) -> None:
    overdue = Sitting.objects.filter(
        handed_in_at=None, ends_at__lt=now - GRACE, assignment__time_limit__isnull=False
    )
    for sitting in overdue.select_related("enrolment").order_by("ends_at"):
        try:
            finish(sitting.enrolment, sitting.assignment_id, now)
        except Exception:  # One bad sheet must not hold up the hall. It is tried again next time.
            log.exception("could not finish sitting %s", sitting.pk)


@transaction.atomic
def give_time(sitting: Sitting, minutes: int, by: User, now: datetime) -> None:
    """Add minutes to a running sitting, or reopen one that is over, with an attempt on every sheet."""
    assignment, enrolment = sitting.assignment, sitting.enrolment
    reopening = sitting.handed_in_at is not None or sitting.ends_at < now
    scheduling.add_time(sitting, minutes, now)
    reason = f"Exam reopened with {minutes} more minutes." if reopening else f"{minutes} minutes added."
    grading.refresh(assignment, [enrolment], by, reason, log_unchanged=True)
    if reopening:
        _top_up(assignment, enrolment)


@transaction.atomic
def reopen_sheets(sitting: Sitting, by: User) -> None:
    """Give a student one more attempt at each question whose attempts they have used."""
    reason = "One more attempt at each question with none left."
    grading.refresh(sitting.assignment, [sitting.enrolment], by, reason, log_unchanged=True)
    _top_up(sitting.assignment, sitting.enrolment)


def exhausted(assignment: Assignment) -> Q:
    """The sheets with no attempt left."""
    limit = assignment.max_attempts
    return Q(attempts_used__gte=F("extra_attempts") + limit) if limit else Q(pk=None)


def _top_up(assignment: Assignment, enrolment: Enrolment) -> None:
    spent = Sheet.objects.filter(exhausted(assignment), item__assignment=assignment, enrolment=enrolment)
    spent.update(extra_attempts=F("attempts_used") - (assignment.max_attempts or 0) + 1)


def give_everyone_time(exam: Assignment, minutes: int, by: User, now: datetime) -> int:
    """Add minutes to every running sitting, and return how many there were."""
    with transaction.atomic():
        running = exam.sittings.filter(handed_in_at=None, ends_at__gte=now)
        students = [sitting.enrolment for sitting in running.select_related("enrolment")]
        running.update(added_minutes=F("added_minutes") + minutes)
        scheduling.reschedule(exam)
    for batch in grading.batches(students):
        grading.refresh(exam, batch, by, f"{minutes} minutes added for everyone.", log_unchanged=True)
    return len(students)
