"""A student's progress, and the ways into practice."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST
from markupsafe import Markup

from bayeslab.attempts.desk import Work
from bayeslab.attempts.scoring import Attempt
from classifier.engine.refusal import Refusal

from .. import practising, progress
from ..places import enter
from .pages import page

GONE = "That exercise is not open for practice now. Choose another."


def overview(request: HttpRequest, course_id: int | None = None) -> HttpResponse:
    place = enter(request, course_id)
    habits, recent = progress.habits(place)
    topics = [topic for topic in place.topics if topic.exercises]
    tries = progress.tries(place)
    return page(request, place, "progress", topics=topics, tries=tries, habits=habits, recent=recent)


@require_POST
def start(request: HttpRequest, course_id: int | None = None) -> HttpResponse:
    place = enter(request, course_id)
    key, mistake = request.POST.get("exercise", ""), request.POST.get("mistake", "")
    if mistake and not progress.worth_practising([mistake]):
        raise Http404
    try:
        if mistake:
            return redirect(practising.start_aimed(place, mistake, key))
        if key not in place.exercises:
            raise Refusal(GONE)
        return redirect(practising.start(place, place.exercises[key]))
    except Refusal as refusal:
        messages.warning(request, str(refusal))
        return redirect(place.url("progress"))


def panel(request: HttpRequest, work: Work, attempt: Attempt) -> Markup:
    """Under a marked attempt, a way to practise each of its mistakes."""
    mistakes = progress.worth_practising(progress.mistakes_in(attempt.marking))[: progress.MOST_HABITS]
    if not mistakes:
        return Markup()
    context = {"mistakes": mistakes, "course_id": work.assignment.course_id, "key": work.version.question_id}
    return Markup(render_to_string("learn/panel.html", context, request))
