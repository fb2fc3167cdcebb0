"""Limits on guessing passwords. A hall shares one address, so no address is ever shut out of sign-in."""

import secrets
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from bayeslab.accounts.models import Counter

FIVE_MINUTES = timedelta(minutes=5)
HOUR = timedelta(hours=1)
BROWSER_COOKIE = "browser"


@dataclass(frozen=True)
class Limit:
    subject: str
    most: int
    window: timedelta

    @property
    def key(self) -> str:
        # Hashed, since people type their passwords into the username box.
        return salted_hmac("throttle", self.subject, algorithm="sha256").hexdigest()

    def reached(self) -> bool:
        return Counter.objects.filter(key=self.key, count__gte=self.most, expires__gt=timezone.now()).exists()

    @transaction.atomic
    def count(self) -> None:
        now = timezone.now()
        Counter.objects.filter(key=self.key, expires__lte=now).delete()
        Counter.objects.bulk_create([Counter(key=self.key, expires=now + self.window)], ignore_conflicts=True)
        Counter.objects.filter(key=self.key).update(count=F("count") + 1)


def address_of(request: HttpRequest) -> str:
    """The client's address: behind the proxy, the last one forwarded, which the client cannot choose."""
    forwarded = request.META.get("HTTP_X_FORWARDED_FOR", "") if settings.SECURE_PROXY_SSL_HEADER else ""
    return forwarded.rpartition(",")[2].strip() or request.META.get("REMOTE_ADDR", "")


def _address_failures(request: HttpRequest) -> Limit:
    return Limit(f"failures from {address_of(request)}", 300, FIVE_MINUTES)


def _guess_limits(request: HttpRequest, name: str) -> list[Limit]:
    name = name.casefold()
    # A browser that has signed in to this account before has its own count, which nobody else can use up.
    if browser := request.get_signed_cookie(BROWSER_COOKIE, None, salt=name):
        return [Limit(f"guesses in {browser}", 10, FIVE_MINUTES)]
    most = 3 if _address_failures(request).reached() else 10
    return [
        Limit(f"guesses from {address_of(request)} at {name}", most, FIVE_MINUTES),
        Limit(f"guesses at {name}", 50, FIVE_MINUTES),
    ]


def may_guess(request: HttpRequest, name: str) -> bool:
    return not any(limit.reached() for limit in _guess_limits(request, name))


@transaction.atomic
def count_wrong_guess(request: HttpRequest, name: str) -> None:
    for limit in [_address_failures(request), *_guess_limits(request, name)]:
        limit.count()


def remember_browser(response: HttpResponse, name: str) -> None:
    response.set_signed_cookie(
        BROWSER_COOKIE,
        secrets.token_urlsafe(12),
        salt=name.casefold(),
        max_age=timedelta(days=365),
        httponly=True,
        secure=settings.SESSION_COOKIE_SECURE,
        samesite="Lax",
    )
