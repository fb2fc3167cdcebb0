"""Changes to the questions of an assignment."""

from django.contrib import messages
from django.core.exceptions import BadRequest, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from classifier.engine.refusal import Refusal

from .. import access, editing
from ..models import Item
from .pages import number, reporting, visitor


@require_POST
def add(request: HttpRequest, course_id: int, assignment_id: int) -> HttpResponse:
    here = access.instructor(request, course_id)
    assignment = here.assignment(assignment_id)
    questions = here.course.bank.questions.filter(pk__in=map(number, request.POST.getlist("question")))
    if not questions:
        messages.error(request, "Tick at least one question to add.")
    for question in questions.order_by("title"):
        try:
            editing.assign(here.course, question, assignment, visitor(request))
        except Refusal as refusal:
            messages.error(request, f"“{question}” was not added. {refusal}")
    return redirect(assignment)


@require_POST
def save_points(request: HttpRequest, course_id: int, assignment_id: int) -> HttpResponse:
    assignment = access.instructor(request, course_id).assignment(assignment_id)
    field = Item._meta.get_field("points")
    with reporting(request, "Points saved."):
        points = {}
        for item in assignment.items.select_related("version"):
            typed = request.POST.get(f"points-{item.pk}", str(item.points))
            try:
                points[item] = field.clean(typed, item)
            except ValidationError:
                raise Refusal(
                    f"No points were changed: “{item}” needs a number from 0 to 9999.99, not “{typed[:20]}”."
                ) from None
        for item, value in points.items():
            editing.set_points(item, value, visitor(request))
    return redirect(assignment)


@require_POST
def change(request: HttpRequest, course_id: int, assignment_id: int, item_id: int) -> HttpResponse:
    assignment = access.instructor(request, course_id).assignment(assignment_id)
    item = get_object_or_404(assignment.items.select_related("version"), pk=item_id)
    match request.POST.get("action"):
        case "up" | "down" as direction:
            editing.move(assignment.items.all(), item.pk, -1 if direction == "up" else 1)
        case "update":
            with reporting(request, f"“{item}” is up to date."):
                editing.update_item(item, visitor(request))
        case "remove":
            with reporting(request, f"“{item}” removed. It is still in the bank."):
                editing.remove_item(item, visitor(request))
        case _:
            raise BadRequest("Choose up, down, update or remove.")
    return redirect(assignment)
