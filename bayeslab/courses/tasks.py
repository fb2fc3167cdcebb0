from django.core.mail import EmailMessage
from django.template.loader import render_to_string

from bayeslab.accounts.links import SETUP_LIFE
from bayeslab.accounts.models import User
from bayeslab.jobs.mail import send_all
from bayeslab.jobs.models import Job
from bayeslab.jobs.queue import Result, handler

from .invitations import email_of, link_for, within_reach
from .models import Enrolment


@handler("courses.email_invitations")
def email_invitations(job: Job, ids: list[int], site: str) -> Result:
    assert job.owner
    enrolments = within_reach(Enrolment.objects.filter(pk__in=ids)).select_related("user", "course")
    return send_all(job, [(str(each), _invitation(each, job.owner, site)) for each in enrolments])


def _invitation(enrolment: Enrolment, issued_by: User, site: str) -> EmailMessage:
    url = link_for(enrolment, issued_by, site)
    context = {"enrolment": enrolment, "issued_by": issued_by, "url": url, "days": SETUP_LIFE.days}
    subject = " ".join(f"Your BayesLab account for {enrolment.course}".split())
    return EmailMessage(
        subject, render_to_string("courses/invitation.txt", context), to=[email_of(enrolment)]
    )
