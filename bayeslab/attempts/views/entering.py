"""How every student's page starts."""

from datetime import datetime
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from bayeslab.courses import rules
from bayeslab.courses.access import Access
from classifier import prose

from .. import exams, wording
from ..desk import Desk, desk_of

NOT_ON_ROSTER = "Only students on this course’s roster can open graded work. Ask your instructor to add you."


def own_desk(here: Access, assignment_id: int, now: datetime) -> Desk:
    """The visitor's desk. An exam whose time is up is ended first, in case the worker is behind."""
    if here.is_staff or here.enrolment is None:
        raise Http404
    desk = desk_of(here.enrolment, assignment_id)
    if not desk.assignment.published:
        raise Http404
    if not rules.may_open_graded_work(here.course, here.enrolment):
        raise PermissionDenied(NOT_ON_ROSTER)
    if desk.assignment.is_exam and exams.is_overdue(desk.standing.sitting, now):
        exams.finish(here.enrolment, assignment_id, now)
        return desk_of(here.enrolment, assignment_id)
    return desk


def page(request: HttpRequest, name: str, **context: Any) -> HttpResponse:
    return render(request, f"attempts/{name}.html", {"wording": wording, "prose": prose.render, **context})
