"""Error pages. Each says what to do next; for htmx it is a line of text, shown over the untouched page."""

import errno
import sys
from contextlib import suppress

from django.core.exceptions import (
    BadRequest,
    DisallowedHost,
    RequestDataTooBig,
    SuspiciousOperation,
    TooManyFieldsSent,
)
from django.db import InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.http.multipartparser import MultiPartParserError
from django.template.loader import render_to_string

# Ample for any sheet. While it is decoded, a form can take 40 times its size in memory.
STUDENT_BYTES = 256 * 2**10


def _typed(request: HttpRequest) -> list[tuple[str, str]]:
    """What a plain form sent, unless part of it could not, or should not, be put back in a page."""
    length = request.META.get("CONTENT_LENGTH") or ""
    if not length.isdecimal() or int(length) > STUDENT_BYTES:
        return []
    with suppress(BadRequest, SuspiciousOperation, MultiPartParserError, OSError):
        if not request.FILES and not any("password" in name for name in request.POST):
            return [(name, value) for name, values in request.POST.lists() for value in values]
    return []


def error_page(request: HttpRequest, status: int, heading: str, advice: str) -> HttpResponse:
    if "HX-Request" in request.headers:
        return HttpResponse(f"{heading}. {advice}", status=status, content_type="text/plain; charset=utf-8")
    resend = _typed(request) if status >= 500 or status == 429 else []
    context = {"status": status, "heading": heading, "advice": advice, "resend": resend}
    # Showing who is signed in takes the database, which the other errors must do without.
    page = render_to_string("error.html", context, request if status in (403, 404) else None)
    return HttpResponse(page, status=status)


def too_large(request: HttpRequest, limit: int) -> HttpResponse:
    size = f"{limit // 2**20} MB" if limit >= 2**20 else f"{limit // 2**10} kB"
    advice = f"The most that can be sent here is {size}. Go back and send less."
    return error_page(request, 413, "That is too large", advice)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = "Go back, reload the page and try again."
    if isinstance(exception, DisallowedHost):
        advice = "This site does not answer at this address. Its admin sets the address in BAYESLAB_URL."
    elif isinstance(exception, RequestDataTooBig | TooManyFieldsSent):
        advice = "The form holds too much text. Go back and send less."
    return error_page(request, 400, "That request could not be read", advice)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = str(exception) or "Check that you are signed in to the right account, or ask your instructor."
    return error_page(request, 403, "You cannot do that", advice)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = "Nothing was saved. Check that cookies are allowed, then reload the form and send it again."
    return error_page(request, 403, "That form was out of date", advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = "Check the address. The page may have been removed, or belong to a course that you are not in."
    return error_page(request, 404, "Page not found", advice)


def start_afresh() -> None:
    """After a fault in the database, give the next request a new connection."""
    if not connection.in_atomic_block:
        connection.close()


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    disk_full = isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)
    if not (disk_full or isinstance(error, OperationalError | InterfaceError)):
        advice = "The fault is ours and has been logged. Try again, and tell your instructor if it goes on."
        return error_page(request, 500, "Something went wrong", advice)
    start_afresh()
    advice = "Keep this page open, so that nothing you typed is lost, and try again in a minute."
    response = error_page(request, 503, "BayesLab cannot reach or save its records just now", advice)
    response["Retry-After"] = 30
    return response
