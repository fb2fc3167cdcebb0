"""Asking for another look at a step."""

from collections.abc import Sequence
from datetime import datetime

from django.db.models import Exists, OuterRef, QuerySet

from bayeslab.attempts.models import WHY, Submission
from bayeslab.courses import rules
from bayeslab.courses.models import Course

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
    # Appeals are few. As a join, SQLite would start from the course and visit its every submission.
    theirs = Submission.objects.filter(pk=OuterRef("submission"), sheet__enrolment__course=course)
    return Appeal.objects.filter(Exists(theirs))
