"""One-time links. Each is signed rather than stored, and stops working once its account has been used."""

import time
from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core import mail, signing
from django.dispatch import Signal
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import salted_hmac

from bayeslab.accounts.models import User

SETUP_LIFE = timedelta(days=14)
RESET_LIFE = timedelta(hours=2)

# Sent with `user` and `issued_by` before a link is honoured. A receiver may raise PermissionDenied.
link_opened = Signal()
# Sent with `users`, `issued_by` (None for a forgotten password) and `site`. The job queue answers it.
emails_wanted = Signal()


def site_url(request: HttpRequest) -> str:
    return settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}"


def can_email() -> bool:
    return "default" in mail.mailers


def _fingerprint(user: User) -> str:
    state = f"{user.password} {user.last_login and user.last_login.timestamp()} {user.email}"
    return salted_hmac("link", state, algorithm="sha256").hexdigest()[:16]


def setup_token(user: User, issued_by: User | None) -> str:
    """The right to choose the account's password. One that nobody issued is a short-lived reset."""
    expires = int(time.time() + (SETUP_LIFE if issued_by else RESET_LIFE).total_seconds())
    claim = [user.pk, _fingerprint(user), issued_by and issued_by.pk, expires]
    return signing.Signer(salt="set-up", sep=".").sign_object(claim)


def setup_url(site: str, user: User, issued_by: User | None = None) -> str:
    return site + reverse("accounts:set_up", args=[setup_token(user, issued_by)])


def owner_of(token: str) -> User | None:
    """The account that a link is for, or None if the link is damaged, used or out of date."""
    try:
        pk, fingerprint, issuer, expires = signing.Signer(salt="set-up", sep=".").unsign_object(token)
    except signing.BadSignature:
        return None
    active = User.objects.filter(is_active=True).in_bulk([pk, issuer or pk])
    user, issued_by = active.get(pk), active.get(issuer)
    if (
        user is None
        or fingerprint != _fingerprint(user)
        or expires < time.time()
        or (issuer and not issued_by)
    ):
        return None
    link_opened.send(User, user=user, issued_by=issued_by)
    return user


def send_links(users: Iterable[User], issued_by: User | None, site: str) -> Any:
    """Queue an email with a link for each account that has an address, and return the job."""
    [(_, job)] = emails_wanted.send(User, users=users, issued_by=issued_by, site=site)
    return job


def needs_admin() -> bool:
    return not User.objects.filter(is_superuser=True).exists()


def first_admin_url(site: str) -> str:
    token = signing.TimestampSigner(salt="first-admin", sep=".").sign("admin")
    return site + reverse("accounts:first_admin", args=[token])


def may_create_admin(token: str) -> bool:
    try:
        signing.TimestampSigner(salt="first-admin", sep=".").unsign(token, max_age=SETUP_LIFE)
    except signing.BadSignature:
        return False
    return needs_admin()
