"""Middleware that answers before any page does: the health check, and too much or too fast."""

import logging
import time
from dataclasses import dataclass
from functools import lru_cache

from django.conf import settings
from django.core.exceptions import BadRequest
from django.db import Error
from django.http import HttpRequest, HttpResponse, QueryDict

from bayeslab.accounts.models import User
from bayeslab.accounts.throttle import address_of
from bayeslab.courses.models import Enrolment, Role
from bayeslab.errors import STUDENT_BYTES, error_page, start_afresh, too_large
from bayeslab.headers import Handler
from bayeslab.logs import describe
from bayeslab.operations.models import SiteKey
from classifier.storable import is_storable, storable

# Above the readers' own limit, so that a file a little too large gets their message, in its form.
UPLOAD_BYTES = 64 * 2**20
BURST_SECONDS = 15
HALL = 50
SLOW_SECONDS = 2

log = logging.getLogger(__name__)


def health() -> HttpResponse:
    try:
        SiteKey.objects.exists()
    except Error:
        start_afresh()
        return HttpResponse("database unavailable\n", status=503, content_type="text/plain")
    return HttpResponse("ok\n", content_type="text/plain")


def monitor(get_response: Handler) -> Handler:
    """Outermost, since a load balancer asks after health over plain HTTP and by address, not by name."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path in ("/health", "/health/"):
            return health()
        start = time.monotonic()
        response = get_response(request)
        if (seconds := time.monotonic() - start) > SLOW_SECONDS:
            log.warning("slow: %s took %.1f s", describe(request), seconds)
        return response

    return middleware


@dataclass
class Pace:
    """A leaky bucket, kept as the time at which it will be empty."""

    empty_at: float = 0

    def allows(self, per_second: int) -> bool:
        now = time.monotonic()
        if self.empty_at > now + BURST_SECONDS:
            return False
        self.empty_at = max(self.empty_at, now) + 1 / per_second
        return True


def _teaches(request: HttpRequest) -> bool:
    user = request.user
    return isinstance(user, User) and (
        user.is_instructor
        or user.is_superuser
        or Enrolment.objects.active().filter(user=user).exclude(role=Role.STUDENT).exists()
    )


def _oversized(request: HttpRequest) -> HttpResponse | None:
    length = request.META.get("CONTENT_LENGTH") or ""
    if not length.isdecimal() or int(length) <= STUDENT_BYTES:
        return None
    if not _teaches(request):
        limit = STUDENT_BYTES
    elif request.content_type == "multipart/form-data":
        limit = UPLOAD_BYTES
    else:
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    return too_large(request, limit) if int(length) > limit else None


def _clean_form(request: HttpRequest) -> None:
    """Drop what cannot be stored. It comes with pasted text, where its sender cannot see it to remove it."""
    sent = list(request.POST.lists())
    if not is_storable("".join([name + "".join(values) for name, values in sent])):
        request.POST = form = QueryDict(mutable=True)  # type: ignore[assignment]
        for name, values in sent:
            form.setlist(storable(name), list(map(storable, values)))


def limits(get_response: Handler) -> Handler:
    # Each process counts for itself, in bounded memory: a refusal must not cost a query.
    pace_of = lru_cache(maxsize=20_000)(lambda client: Pace())

    def middleware(request: HttpRequest) -> HttpResponse:
        browser = request.COOKIES.get(settings.SESSION_COOKIE_NAME) or request.COOKIES.get("csrftoken")
        # Without a cookie there is only the address to go by, and a whole hall may be behind it.
        per_second = settings.REQUESTS_PER_SECOND * (1 if browser else HALL)
        if not pace_of(hash(browser or address_of(request))).allows(per_second):
            response = error_page(request, 429, "Too many requests", "Wait a few seconds, then try again.")
            response["Retry-After"] = 5
            response._has_been_logged = True  # type: ignore[attr-defined]  # A flood must not fill the log.
            return response
        if "%00" in request.META.get("QUERY_STRING", "") or "\0" in request.path:
            raise BadRequest("NUL in the address")  # PostgreSQL would refuse it in any query.
        if refusal := _oversized(request):
            return refusal
        if request.method == "POST":
            _clean_form(request)
        return get_response(request)

    return middleware
