"""The one deletion of submitted work."""

from django.db import transaction

from bayeslab.accounts.models import User
from bayeslab.courses.models import Enrolment

from .models import AuditEntry, Grade, Marking, Override, Sheet, Submission


@transaction.atomic
def erase_work(enrolment: Enrolment, by: User) -> None:
    """Delete a student's sheets, submissions, marks and log, and log that it was done, without their name."""
    # The base managers are the only ones that will delete a permanent record.
    Override._base_manager.filter(sheet__enrolment=enrolment).delete()
    Marking._base_manager.filter(submission__sheet__enrolment=enrolment).delete()
    submissions = Submission._base_manager.filter(sheet__enrolment=enrolment)
    reason = f"Erased the work of enrolment {enrolment.pk}. Submissions deleted: {submissions.count()}."
    submissions.delete()
    for model in (Sheet, Grade, AuditEntry):
        model._base_manager.filter(enrolment=enrolment).delete()
    AuditEntry.objects.create(course_id=enrolment.course_id, by=by, reason=reason)
