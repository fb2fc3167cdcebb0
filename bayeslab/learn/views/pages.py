from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from ..places import Place


def page(request: HttpRequest, place: Place, name: str, part: str = "", **context: Any) -> HttpResponse:
    """A page, or for htmx the `part` of it that changes."""
    template = part if part and "HX-Request" in request.headers else name
    return render(request, f"learn/{template}.html", {"place": place, "access": place.access, **context})
