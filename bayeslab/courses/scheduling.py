"""Changes to anyone's time. They go through here, which keeps the stored ends in step with `rules`."""

from datetime import datetime, timedelta
from math import ceil

from django.db import IntegrityError, transaction
from django.db.models import Max

from bayeslab import writes
from bayeslab.accounts.models import User
from bayeslab.prepared import prepared

from . import rules
from .models import Accommodation, Assignment, Enrolment, Sitting
from .signals import grading_changed

# Each takes an assignment's id, then enrolments' ids.
accommodations_of = prepared(lambda pk, *who: Accommodation.objects.filter(assignment=pk, enrolment__in=who))
sittings_of = prepared(lambda pk, *who: Sitting.objects.filter(assignment=pk, enrolment__in=who))


def start_sitting(assignment: Assignment, enrolment: Enrolment, now: datetime) -> Sitting:
    """Start a student's clock, once. The caller has checked their window and the room code."""
    sitting = Sitting(assignment=assignment, enrolment=enrolment, started_at=now)
    accommodation = next(iter(accommodations_of(assignment.pk, enrolment.pk)), None)
    end = rules.window(assignment, enrolment, accommodation, sitting).closes_at
    assert end, "Only an exam has sittings."
    sitting.ends_at = end
    try:
        with transaction.atomic():
            writes.insert(sitting)
    except IntegrityError:  # Another tab has started it.
        return assignment.sittings.get(enrolment=enrolment)
    return sitting


@transaction.atomic
def add_time(sitting: Sitting, minutes: int, now: datetime) -> None:
    """Give a student more minutes. A sitting that is over reopens, with at least that long from now."""
    sitting.refresh_from_db(from_queryset=Sitting.objects.select_for_update())
    overdue = max(now - sitting.ends_at, timedelta(0))
    sitting.added_minutes += minutes + ceil(overdue / timedelta(minutes=1))
    sitting.handed_in_at = None
    sitting.save(update_fields=["added_minutes", "handed_in_at"])
    reschedule(sitting.assignment)
    sitting.refresh_from_db(fields=["ends_at"])


@transaction.atomic
def accommodate(accommodation: Accommodation, by: User | None = None) -> None:
    """Save a student's extension, extra time and excusal; with none of them, remove the record."""
    assignment, enrolment = accommodation.assignment, accommodation.enrolment
    if accommodation.due_at or accommodation.extra_time is not None or accommodation.excused:
        accommodation.save()
    elif accommodation.pk:
        accommodation.delete()
    reschedule(assignment)
    reason = f"Accommodation: {describe(accommodation) or 'removed'}."
    grading_changed.send(Accommodation, assignment=assignment, enrolment=enrolment, by=by, reason=reason)


def describe(accommodation: Accommodation) -> str:
    parts = []
    if accommodation.due_at:
        parts.append(f"extension until {accommodation.assignment.course.when(accommodation.due_at)}")
    if accommodation.extra_time is not None:
        parts.append(f"{accommodation.extra_time}% extra time")
    if accommodation.excused:
        parts.append("excused")
    return "; ".join(parts)


@transaction.atomic
def extra_time_changed(enrolment: Enrolment, by: User | None = None) -> None:
    """Apply a student's saved course-wide extra time to every exam."""
    reason = f"Extra time in every exam set to {enrolment.extra_time}%."
    for exam in enrolment.course.assignments.exclude(time_limit=None):
        reschedule(exam)
        grading_changed.send(Enrolment, assignment=exam, enrolment=enrolment, by=by, reason=reason)


@transaction.atomic
def reschedule(assignment: Assignment) -> None:
    """Bring the running sittings' ends and `extended_until` up to date with the saved settings."""
    # The lock keeps two changes at once from each missing the other's extension.
    saved = Assignment.objects.select_for_update(no_key=True).get(pk=assignment.pk)
    accommodations = {each.enrolment_id: each for each in saved.accommodations.select_related("enrolment")}
    students = [each.enrolment for each in accommodations.values()]
    ends = []
    if saved.is_exam:
        students += Enrolment.objects.filter(course_id=saved.course_id, extra_time__gt=0)
        _move_sittings(saved, accommodations)
        ends.append(saved.sittings.aggregate(end=Max("ends_at"))["end"])
    ends += [rules.window(saved, student, accommodations.get(student.pk)).closes_at for student in students]
    assignment.extended_until = max(filter(None, ends), default=None)
    Assignment.objects.filter(pk=saved.pk).update(extended_until=assignment.extended_until)


def _move_sittings(exam: Assignment, accommodations: dict[int, Accommodation]) -> None:
    moved = []
    for sitting in exam.sittings.filter(handed_in_at=None).select_related("enrolment"):
        end = rules.window(
            exam, sitting.enrolment, accommodations.get(sitting.enrolment_id), sitting
        ).closes_at
        if end and end != sitting.ends_at:
            sitting.ends_at = end
            moved.append(sitting)
    Sitting.objects.bulk_update(moved, ["ends_at"], batch_size=500)
