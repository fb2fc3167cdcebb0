from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_vary_headers

from ..places import Place


def page(request: HttpRequest, place: Place, name: str, part: str = "", **context: Any) -> HttpResponse:
    """A page, or for htmx the `part` of it that changes."""
    template = part if part and "HX-Request" in request.headers else name
    response = render(request, f"learn/{template}.html", {"place": place, "access": place.access, **context})
    patch_vary_headers(response, ["HX-Request"])
    return response
