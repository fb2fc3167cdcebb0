"""Exporting or erasing one student's data."""

from io import BytesIO

from django.contrib import messages
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import slugify

from bayeslab.courses import access
from bayeslab.courses.access import Access
from bayeslab.courses.views.pages import posted, visitor

from ..forms import EraseForm
from ..personal import Holdings
from .pages import find_member, page


def _holdings(here: Access, enrolment_id: int) -> Holdings:
    member = find_member(here, enrolment_id)
    if member.is_staff:
        raise Http404
    return Holdings(member)


def show(request: HttpRequest, course_id: int, enrolment_id: int) -> HttpResponse:
    here = access.instructor(request, course_id)
    holdings = _holdings(here, enrolment_id)
    member = holdings.enrolment
    form = EraseForm(posted(request), member.user.username)
    if not form.is_valid():
        return page(request, "personal", here, member=member, holdings=holdings, form=form)
    holdings.erase(visitor(request))
    messages.success(request, f"The data of {member} has been erased.")
    return redirect("courses:people", course_id)


def export(request: HttpRequest, course_id: int, enrolment_id: int) -> FileResponse:
    holdings = _holdings(access.instructor(request, course_id), enrolment_id)
    name = slugify(holdings.enrolment.user.username) or "student"
    return FileResponse(BytesIO(holdings.export()), as_attachment=True, filename=f"{name}-data.json")
