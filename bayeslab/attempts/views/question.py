"""The question page: filling a sheet in, its earlier attempts and its solution."""

from dataclasses import replace
from datetime import datetime

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from bayeslab.courses import access
from bayeslab.courses.models import Item
from bayeslab.courses.views.pages import leave, visitor
from bayeslab.templating import url
from classifier import sheets
from classifier.engine.refusal import Refusal

from .. import answering, drafts, submitting
from ..answering import Outcome
from ..desk import Desk, Work
from ..models import WHY
from . import trying
from .entering import own_desk
from .showing import Showing

OVERTAKEN = (
    "Saved, but not submitted: some answers had changed in another tab. "
    "The sheet now has the latest from both. Check it, then carry on."
)


def question(request: HttpRequest, course_id: int, assignment_id: int, item_id: int) -> HttpResponse:
    here, now = access.enter(request, course_id), timezone.now()
    if here.is_staff:
        return trying.as_staff(request, here, assignment_id, item_id)

    def respond() -> HttpResponse:
        desk = own_desk(here, assignment_id, now)
        item = desk.item(item_id)
        # Looking at a closed question does not count as starting it.
        starting = request.method == "GET" and desk.standing.is_open(now) and not item.voided
        if starting:
            submitting.start_sheet(desk, item)
        if not (item_id in desk.sheets and desk.shows_questions(now)):
            return _turn_away(request, here, desk, item, now)
        work = desk.work(item_id)
        outcome = _act(request, work, now) if request.method == "POST" else Outcome()
        if outcome.submitted and not request.headers.get("HX-Request"):
            messages.success(request, f"Attempt {work.sheet.submitted} submitted.")
            return redirect(request.path)
        return Showing(request, here, work, now).current(outcome)

    return submitting.persist(respond)


def _turn_away(
    request: HttpRequest, here: access.Access, desk: Desk, item: Item, now: datetime
) -> HttpResponse:
    if request.method == "GET" and desk.shows_questions(now) and desk.released(now).solutions:
        return trying.sample_solution(request, here, desk, item)
    if request.method == "POST":
        sat = desk.standing.sitting
        why = "The exam is over. What was saved by then is marked." if sat else "This question is not open."
        messages.warning(request, f"That was not submitted. {why}")
    return leave(request, url("attempts:assignment", here.course.pk, desk.assignment.pk))


def _act(request: HttpRequest, work: Work, now: datetime) -> Outcome:
    post = request.POST
    if post.get("_variant") != str(work.sheet.variant_id):
        return Outcome("That form was for your earlier numbers. These are the current ones.", "warning")
    typed = sheets.answers_from(post, work.blank)
    if work.version.why:
        typed[WHY] = post.get(WHY, "")
    try:
        typed = drafts.cleaned(typed)
    except Refusal as refusal:
        work.sheet.draft = typed
        return Outcome(f"Nothing was saved. {refusal}", "danger")

    obstacle = work.obstacle(now)
    if obstacle or work.needs_new_numbers:
        if "_again" in post and not obstacle:
            return answering.deal_again(work)
        if "_again" not in post and submitting.repeats_last(work, typed):
            return Outcome(submitted=True)
        return Outcome(
            f"Not submitted. {obstacle or 'You have had your attempt on these numbers.'}", "warning"
        )
    if "_again" in post:
        return Outcome()
    if newer := drafts.overtaken(typed, post.get("_served", ""), work.sheet.draft):
        answering.keep(work, typed | newer, now)
        return Outcome(OVERTAKEN, "warning")
    if sheets.DRAW in post:
        answering.keep(work, typed, now)
        return Outcome()
    if sheets.HINT in post:
        answering.keep(work, typed, now)
        return answering.take_hint(work, post[sheets.HINT], post.get("_hints", ""))
    if "_save" in post:
        answering.keep(work, typed, now)
        return Outcome("Draft saved. It is not submitted yet.")
    return answering.submit(work, typed, post.get("_submitted", ""), now)


def attempt(
    request: HttpRequest, course_id: int, assignment_id: int, item_id: int, number: int
) -> HttpResponse:
    showing = _showing(request, course_id, assignment_id, item_id)
    if not 1 <= number <= showing.work.sheet.submitted:
        raise Http404
    return showing.earlier(showing.work.result.attempts[number - 1])


def solution(request: HttpRequest, course_id: int, assignment_id: int, item_id: int) -> HttpResponse:
    showing = _showing(request, course_id, assignment_id, item_id)
    if not showing.released.solutions:
        return redirect("attempts:question", course_id, assignment_id, item_id)
    return replace(showing, read_only=True).current(Outcome())


def _showing(request: HttpRequest, course_id: int, assignment_id: int, item_id: int) -> Showing:
    here, now = access.enter(request, course_id), timezone.now()
    desk = own_desk(here, assignment_id, now)
    if item_id not in desk.sheets or not desk.shows_questions(now):
        raise Http404
    return Showing(request, here, desk.work(item_id), now)


@require_POST
def draft(request: HttpRequest, course_id: int, sheet_id: int, variant_id: int) -> HttpResponse:
    """Takes the blanks that have changed, and answers with the whole draft."""
    try:
        changes = drafts.cleaned(
            {slot: request.POST[slot] for slot in request.POST if slot != "csrfmiddlewaretoken"}
        )
    except Refusal as refusal:
        return HttpResponse(str(refusal), status=400, content_type="text/plain; charset=utf-8")
    saved = drafts.save(visitor(request).pk, course_id, sheet_id, variant_id, changes, timezone.now())
    if saved is None:
        raise Http404
    return JsonResponse(saved)
