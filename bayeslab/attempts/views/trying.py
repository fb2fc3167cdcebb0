"""A question on sample numbers, for someone who has no sheet. Nothing here is stored."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from bayeslab.courses.access import Access
from bayeslab.courses.models import Item
from bayeslab.courses.views.pages import number
from classifier import prose, sheets
from classifier.engine.marking import mark, unreadable
from classifier.publishing import dealer_of

from ..desk import Desk
from .entering import page


def _sample(item: Item) -> sheets.Sheet:
    version = item.version
    worksheet = dealer_of(version).sample(1).worksheet
    return sheets.Sheet(worksheet, version.problem, version.scheme, prompt=prose.render(version.prompt))


def sample_solution(request: HttpRequest, here: Access, desk: Desk, item: Item) -> HttpResponse:
    """The released solution, for a student who never opened the question."""
    context = {"access": here, "assignment": desk.assignment, "item": item, "sheets": sheets}
    return page(request, "sample", sheet=_sample(item), solved=True, **context)


def as_staff(request: HttpRequest, here: Access, assignment_id: int, item_id: int) -> HttpResponse:
    assignment, post = here.assignment(assignment_id), request.POST
    item = get_object_or_404(assignment.items.select_related("version"), pk=item_id)
    sheet = _sample(item)
    hints = {slot: number(post.get(f"_hints-{slot}", "")) for slot in sheet.asked}
    sheet = replace(sheet, answers=sheets.answers_from(post, sheet), hints=hints)
    if (hinted := post.get(sheets.HINT, "")) in hints:
        sheet = replace(sheet, hints={**hints, hinted: hints[hinted] + 1}, latest=hinted)
    elif errors := unreadable(sheet.worksheet, sheet.scheme, sheet.answers):
        sheet = replace(sheet, errors=errors)
    elif post:
        sheet = replace(sheet, marks=mark(sheet.worksheet, sheet.problem, sheet.scheme, sheet.answers))
    context = {"access": here, "assignment": assignment, "item": item, "sheets": sheets}
    return page(request, "sample", sheet=sheet, solved="_solution" in post, **context)
