"""One practice sheet."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404

from bayeslab.courses.views.pages import leave
from classifier import sheets
from classifier.engine.kinds import known_mistakes
from classifier.engine.problem import Problem

from .. import practising
from ..graded import is_graded
from ..models import Practice
from ..places import enter
from .pages import page
from .progress import GONE


def practice(request: HttpRequest, practice_id: int, course_id: int | None = None) -> HttpResponse:
    place = enter(request, course_id)
    own = get_object_or_404(Practice, pk=practice_id, user=place.user, course=place.course)
    exercise = place.exercises.get(own.exercise)
    acting = request.method == "POST" and not own.revealed
    if exercise is None or is_graded(place.user, own.instance):
        messages.warning(request, GONE)
        return leave(request, place.url("progress"))
    sheet = practising.sheet_of(own, exercise, _act(own, request.POST) if acting else "")
    if acting:
        practising.record(own, sheet)
    topic = next(topic for topic in place.topics if exercise in topic.exercises)
    return page(
        request,
        place,
        "practice",
        part="work",
        practice=own,
        exercise=exercise,
        topic=topic,
        aim=known_mistakes().get(own.aim),
        sheet=sheet,
        sheets=sheets,
        acted=acting,
    )


def _act(own: Practice, post: QueryDict) -> str:
    """Do what the button asks, and return the step that it was for."""
    blank = sheets.Sheet(own.instance.worksheet, Problem.from_json(own.problem_json))
    to_check, to_hint = post.get(sheets.CHECK, ""), post.get(sheets.HINT, "")
    own.revealed = "_solution" in post
    whole = own.revealed or "_all" in post
    practising.check(own, sheets.answers_from(post, blank), blank.asked if whole else [to_check])
    practising.take_hint(own, blank, to_hint)
    return to_check or to_hint
