"""The list of lessons, and a lesson with its figure."""

import re
from typing import Any

from django.http import HttpRequest, HttpResponse

from classifier import prose
from classifier.engine.problem import Problem
from classifier.engine.refusal import Refusal
from classifier.figures import draw
from classifier.sheets import Sheet
from classifier.sheets.data import data_table
from classifier.sheets.layout import headings, tables
from classifier.sheets.rendering import MOST_FIGURES, Key
from classifier.sheets.wording import Wording

from .. import progress
from ..figures import figure_of
from ..graded import is_graded
from ..places import Place, enter
from .pages import page

_FIGURE_LINE = re.compile(r"^\[figure\] *$", re.MULTILINE)


def lessons(request: HttpRequest, course_id: int | None = None) -> HttpResponse:
    place = enter(request, course_id)
    topics = {topic.lesson: topic for topic in place.topics}
    return page(request, place, "lessons", topics=topics, tries=progress.tries(place))


def lesson(request: HttpRequest, lesson_id: int, course_id: int | None = None) -> HttpResponse:
    place = enter(request, course_id)
    found = place.lesson(lesson_id)
    drawing = _drawing(request, place, found.figure) if found.figure else None
    if drawing and "HX-Request" in request.headers:
        return page(request, place, "drawing", drawing=drawing)
    before, *after = _FIGURE_LINE.split(found.text)
    return page(
        request,
        place,
        "lesson",
        lesson=found,
        number=place.lessons.index(found) + 1,
        before=prose.render(before),
        after=prose.render("".join(after)),
        drawing=drawing,
        topic=next(topic for topic in place.topics if topic.lesson == found.pk),
        tries=progress.tries(place),
    )


def _drawing(request: HttpRequest, place: Place, text: str) -> dict[str, Any]:
    figure = figure_of(text)
    stops = figure.stops(request.GET)
    drawing: dict[str, Any] = {"figure": figure, "stops": stops, "withheld": ""}
    try:
        instance = figure.at(stops)
    except Refusal:
        return drawing | {"withheld": "These settings do not go together. Change one of them."}
    if is_graded(place.user, instance):
        return drawing | {
            "withheld": "These numbers belong to a graded question. Change one of the settings."
        }
    worksheet = instance.worksheet
    shown = [slot for slot, step in worksheet.steps.items() if step.part in figure.show]
    pictures = (draw(each, worksheet, Key(worksheet), True) for each in worksheet.figures[:MOST_FIGURES])
    return drawing | {
        "worksheet": worksheet,
        "pictures": list(filter(None, pictures)),
        "headings": headings,
        "groups": tables(worksheet, shown),
        "wording": Wording(Sheet(worksheet, Problem(instance.kind_code))),
        "rows": worksheet.table and data_table(worksheet.table, worksheet.classes, False),
    }
