from typing import Any

from django.dispatch import receiver
from django.utils import timezone

from bayeslab.accounts.models import User
from bayeslab.courses.models import Assignment, Enrolment
from bayeslab.courses.signals import grading_changed, place_merging
from bayeslab.jobs.models import Job
from bayeslab.jobs.queue import Result, enqueue, handler, periodic

from . import closing, exams, grading
from .models import AuditEntry


@receiver(grading_changed)
def follow_rules(
    assignment: Assignment, enrolment: Enrolment | None, by: User | None, reason: str, **_: Any
) -> None:
    """Bring grades up to date: at once for a few students, and in short batches for a large class."""
    students = [enrolment] if enrolment else grading.graded_students(assignment)
    if len(students) > grading.BATCH:
        title = f"Updating the grades for {assignment}"[:200]
        enqueue("attempts.refresh", owner=by, title=title, assignment_id=assignment.pk, reason=reason)
    elif students:
        grading.refresh(assignment, students, by, reason)


@receiver(place_merging)
def keep_log(place: Enrolment, own: Enrolment, **_: Any) -> None:
    """The entries, such as an excusal's, are about the same student, and would not let the place go."""
    AuditEntry._base_manager.filter(enrolment=place).update(enrolment=own)


@handler("attempts.refresh")
def refresh_grades(job: Job, assignment_id: int, reason: str) -> Result:
    for assignment in Assignment.objects.filter(pk=assignment_id):
        for batch in grading.batches(grading.graded_students(assignment)):
            grading.refresh(assignment, batch, job.owner, reason)
    return Result("The grades are up to date.")


@periodic(seconds=5)
def finish_overdue_exams() -> None:
    exams.finish_overdue(timezone.now())


@periodic(seconds=60)
def collect_forgotten_drafts() -> None:
    closing.collect_drafts(timezone.now())
