"""What the views of a course share, in this app and in those above it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django_htmx.http import HttpResponseClientRedirect

from bayeslab.accounts.models import User
from classifier.engine.refusal import Refusal


def page(request: HttpRequest, name: str, **context: Any) -> HttpResponse:
    return render(request, f"courses/{name}.html", context)


def attachment(content: bytes, content_type: str, name: str) -> HttpResponse:
    disposition = content_disposition_header(True, name)
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})


def leave(request: HttpRequest, url: str) -> HttpResponse:
    """A redirect of the whole page, even from an htmx request for part of it."""
    return HttpResponseClientRedirect(url) if "HX-Request" in request.headers else redirect(url)


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def visitor(request: HttpRequest) -> User:
    return cast(User, request.user)


@contextmanager
def reporting(request: HttpRequest, success: str = "") -> Iterator[None]:
    """Tell the visitor, on their next page, that the block worked or why it was refused."""
    try:
        yield
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        if success:
            messages.success(request, success)


def number(text: str) -> int:
    """A record's id from a form or a query string; 0, which no record has, for anything else."""
    return int(text) if text.isdecimal() and len(text) < 18 else 0
