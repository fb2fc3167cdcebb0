"""Emailing one-time links, as a job: a mail server may be slow, and a roster long."""

import logging
from collections.abc import Iterable, Sequence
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
    users = User.objects.in_bulk(ids).values()
    return send_all(job, [(str(user), _message(user, job.owner, site)) for user in users])


def send_all(job: Job, letters: Sequence[tuple[str, mail.EmailMessage]]) -> Result:
    """Send each message, and report by name those with no address or one that was refused."""
    sent, missed = 0, []
    try:
        with mail.mailers.default as server:
            for name, message in letters:
                try:
                    delivered = message.recipients() and server.send_messages([message])
                except SMTPRecipientsRefused, ValueError:
                    delivered = 0
                if delivered:
                    sent += 1
                else:
                    missed.append(name)
                job.progress(sent + len(missed), len(letters))
    except OSError as error:
        log.exception("the mail server failed")
        raise Refusal(
            f"The mail server failed after {plural(sent, 'email')}. Ask your admin to check its settings."
        ) from error
    note = f" No working address for: {', '.join(missed)}." if missed else ""
    return Result(f"Sent {plural(sent, 'email')}.{note}")
