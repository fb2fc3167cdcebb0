"""Emailing one-time links, as a job: a mail server may be slow, and a roster long."""

import logging
from collections.abc import Iterable, Sequence
from email.errors import HeaderWriteError
from smtplib import SMTPDataError, SMTPRecipientsRefused, SMTPSenderRefused, SMTPServerDisconnected

from django.core import mail
from django.core.mail.backends.base import BaseEmailBackend
from django.dispatch import receiver
from django.template.loader import render_to_string

from bayeslab.accounts import links
from bayeslab.accounts.models import User
from bayeslab.jobs.models import Job
from bayeslab.jobs.queue import Result, enqueue, handler
from bayeslab.templating import plural
from classifier.engine.refusal import Refusal

NO_ADDRESS = "No working address for"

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


def _offer(server: BaseEmailBackend, message: mail.EmailMessage) -> str:
    """Why this message did not go, as the start of a sentence, or nothing if it did."""
    try:
        return "" if message.recipients() and server.send_messages([message]) else NO_ADDRESS
    except SMTPRecipientsRefused, ValueError, HeaderWriteError:
        return NO_ADDRESS
    except SMTPDataError:
        return "The mail server refused the message to"


def _send(server: BaseEmailBackend, message: mail.EmailMessage) -> str:
    try:
        return _offer(server, message)
    except SMTPSenderRefused, SMTPServerDisconnected:
        # Many servers end a connection after so many messages, or so many refusals.
        server.close()
        server.open()
        return _offer(server, message)


def send_all(job: Job, letters: Sequence[tuple[str, mail.EmailMessage]]) -> Result:
    """Send each message, and report by name those with no address or whose message was refused."""
    sent = 0
    missed: dict[str, list[str]] = {}
    try:
        with mail.mailers.default as server:
            for done, (name, message) in enumerate(letters, 1):
                if why := _send(server, message):
                    missed.setdefault(why, []).append(name)
                else:
                    sent += 1
                job.progress(done, len(letters))
    except OSError as error:
        log.exception("the mail server failed")
        raise Refusal(
            f"The mail server failed after {plural(sent, 'email')}. Ask your admin to check its settings."
        ) from error
    notes = "".join(f" {why}: {', '.join(names)}." for why, names in missed.items())
    return Result(f"Sent {plural(sent, 'email')}.{notes}")
