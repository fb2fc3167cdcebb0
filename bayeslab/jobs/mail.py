"""Emailing one-time links, as a job: a mail server may be slow, and a roster long."""

import logging
from collections.abc import Iterable
from smtplib import SMTPRecipientsRefused

from django.core import mail
from django.dispatch import receiver
from django.template.loader import render_to_string

from bayeslab.accounts import links
from bayeslab.accounts.models import User
from bayeslab.jobs.models import Job
from bayeslab.jobs.queue import Result, enqueue, handler
from bayeslab.templating import plural
from classifier.engine.refusal import Refusal

log = logging.getLogger(__name__)


@receiver(links.emails_wanted)
def queue_links(users: Iterable[User], issued_by: User | None, site: str, **_: object) -> Job:
    ids = [user.pk for user in users]
    return enqueue("accounts.email_links", owner=issued_by, title="Emailing links", ids=ids, site=site)


def _message(user: User, issued_by: User | None, site: str) -> mail.EmailMessage:
    life = links.SETUP_LIFE if issued_by else links.RESET_LIFE
    url = links.setup_url(site, user, issued_by)
    body = render_to_string(
        "accounts/link.txt", {"user": user, "issued_by": issued_by, "url": url, "life": life}
    )
    return mail.EmailMessage("Choose your BayesLab password", body, to=[user.email])


@handler("accounts.email_links")
def email_links(job: Job, ids: list[int], site: str) -> Result:
    users = list(User.objects.in_bulk(ids).values())
    sent, missed = 0, [user for user in users if not user.email]
    try:
        with mail.get_connection() as server:
            for user in (user for user in users if user.email):
                try:
                    sent += server.send_messages([_message(user, job.owner, site)])
                except (SMTPRecipientsRefused, ValueError):
                    missed.append(user)
                job.progress(sent + len(missed), len(users))
    except OSError as error:
        log.exception("the mail server failed")
        raise Refusal(
            f"The mail server failed after {plural(sent, 'email')}. Ask your admin to check its settings."
        ) from error
    names = ", ".join(str(user) for user in missed)
    return Result(f"Sent {plural(sent, 'email')}." + (f" No working address for: {names}." if missed else ""))
