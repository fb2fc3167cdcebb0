"""The staff's pages for one assignment."""

from copy import copy
from decimal import Decimal

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from classifier.engine.refusal import Refusal

from .. import access, editing, rules, status, tabs
from ..creating import create_assignment
from ..forms.assignment import AssignmentForm
from ..models import Assignment
from .pages import page, posted, reporting, visitor


def create(request: HttpRequest, course_id: int) -> HttpResponse:
    here = access.instructor(request, course_id)
    form = AssignmentForm(posted(request), Assignment(course=here.course))
    if form.is_valid():
        return redirect(create_assignment(here.course, **form.cleaned_data))
    return page(request, "assignment_new", access=here, form=form)


def edit(request: HttpRequest, course_id: int, assignment_id: int) -> HttpResponse:
    here = access.instructor(request, course_id)
    assignment = here.assignment(assignment_id)
    form = AssignmentForm(posted(request), copy(assignment))
    if form.is_valid():
        editing.save_settings(form.instance, form.changed_data, visitor(request))
        messages.success(request, "Dates and rules saved.")
        return redirect(assignment)
    return page(request, "assignment_edit", access=here, assignment=assignment, form=form)


def overview(request: HttpRequest, course_id: int, assignment_id: int) -> HttpResponse:
    here = access.staff(request, course_id)
    assignment = here.assignment(assignment_id)
    now = timezone.now()
    items = list(assignment.items.select_related("version__question"))
    spare = here.course.bank.questions.filter(archived=False).exclude(
        pk__in=[item.version.question_id for item in items]
    )
    last_call = rules.last_call(assignment)
    return page(
        request,
        "assignment",
        access=here,
        assignment=assignment,
        badge=status.badge(assignment, now),
        items=items,
        has_students=here.course.enrolments.students().exists(),
        starts=tabs.starts(course_id),
        total=sum((item.points for item in items if not item.voided), Decimal(0)),
        edited={item.pk for item in items if editing.is_outdated(item)},
        worked=set(editing.with_work(assignment.items.all()).values_list("pk", flat=True)),
        spare=list(spare.order_by("title").values_list("pk", "title")),
        releases=status.release_states(assignment, now),
        still_open=last_call is None or now <= last_call,
    )


@require_POST
def publish(request: HttpRequest, course_id: int, assignment_id: int) -> HttpResponse:
    assignment = access.instructor(request, course_id).assignment(assignment_id)
    published = "unpublish" not in request.POST
    with reporting(request, "Published." if published else "Hidden from students. Their work is kept."):
        editing.set_published(assignment, published, visitor(request))
    return redirect(assignment)


@require_POST
def release(request: HttpRequest, course_id: int, assignment_id: int) -> HttpResponse:
    assignment = access.instructor(request, course_id).assignment(assignment_id)
    what = request.POST.get("release") or request.POST.get("withdraw")
    if what not in rules.RELEASABLE:
        raise BadRequest("Choose marks, feedback or solutions.")
    at = timezone.now() if "release" in request.POST else None
    editing.release(assignment, what, at, visitor(request))
    messages.success(request, f"{what.capitalize()} released." if at else f"Release of {what} taken back.")
    return redirect(assignment)


@require_POST
def move(request: HttpRequest, course_id: int, assignment_id: int) -> HttpResponse:
    here = access.instructor(request, course_id)
    assignment = here.assignment(assignment_id)
    editing.move(here.course.assignments.all(), assignment.pk, -1 if "up" in request.POST else 1)
    return redirect(here.course)


@require_POST
def delete(request: HttpRequest, course_id: int, assignment_id: int) -> HttpResponse:
    here = access.instructor(request, course_id)
    assignment = here.assignment(assignment_id)
    try:
        editing.delete_assignment(assignment)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(assignment)
    messages.success(request, f"“{assignment}” deleted. Its questions are still in the bank.")
    return redirect(here.course)
