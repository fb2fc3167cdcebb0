"""What every view of this app shares."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header

from bayeslab.courses.access import Access

from ..gradebook import plain


def page(request: HttpRequest, name: str, access: Access, **context: Any) -> HttpResponse:
    context |= {"access": access, "course": access.course, "plain": plain}
    return render(request, f"reports/{name}.html", context)


def attachment(content: bytes, content_type: str, name: str) -> HttpResponse:
    response = HttpResponse(content, content_type)
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response
