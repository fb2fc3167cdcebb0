"""What every view of this app shares."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from bayeslab.courses.access import Access

from ..gradebook import plain


def page(request: HttpRequest, name: str, access: Access, **context: Any) -> HttpResponse:
    context |= {"access": access, "course": access.course, "plain": plain}
    return render(request, f"reports/{name}.html", context)
