"""A student's requests for another look, and the queue that they form."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from markupsafe import Markup

from bayeslab.attempts.desk import Work
from bayeslab.attempts.scoring import Attempt
from bayeslab.attempts.submitting import typed_in
from bayeslab.courses import access, rules
from bayeslab.courses.views.pages import posted
from bayeslab.prepared import prepared

from .. import appealing
from ..case import Case
from ..filters import PeopleFilters
from ..forms import AppealForm
from ..models import Appeal
from .lists import PAGE, list_page
from .pages import find_submission, page

_asked_about = prepared(lambda pk: Appeal.objects.filter(submission__sheet=pk).select_related("submission"))


def panel(request: HttpRequest, work: Work, attempt: Attempt) -> Markup:
    case = Case(work, attempt)
    asked = _asked_about(work.sheet.pk)
    until = appealing.open_until(case, timezone.now())
    here = [appeal for appeal in asked if appeal.submission_id == case.submission.pk]
    may_ask = until and appealing.askable(case, here)
    if not (asked or may_ask):
        return Markup()
    context = {"asked": asked, "until": may_ask and until, "work": work, "submission": case.submission}
    return Markup(render_to_string("review/panel.html", context))


def ask(request: HttpRequest, course_id: int, submission_id: int) -> HttpResponse:
    here = access.enter(request, course_id)
    submission, now = find_submission(here, submission_id), timezone.now()
    member = submission.sheet.enrolment
    if member != here.enrolment or not rules.may_open_graded_work(here.course, member):
        raise Http404
    case = Case.of(submission)
    if not case.work.desk.released(now).feedback:
        raise Http404
    item, typed = case.work.item, typed_in(submission)
    back = reverse("attempts:attempt", args=[course_id, item.assignment_id, item.pk, submission.number])
    until = appealing.open_until(case, now)
    slots = appealing.askable(case, list(submission.appeals.all()))
    if not (until and slots):
        reason = (
            "You have asked about every step that lost marks." if until else "The time to ask has passed."
        )
        messages.info(request, f"{reason} For anything else, speak to your instructor.")
        return redirect(back)
    form = AppealForm(posted(request), [(slot, f"{case.name(slot)}: {typed[slot][:80]}") for slot in slots])
    if form.is_valid():
        appealing.ask(case, form.cleaned_data["slot"], form.cleaned_data["reason"])
        messages.success(request, "Your request has been sent. The reply will appear on this page.")
        return redirect(back)
    return page(request, "ask", here, form=form, until=until, case=case, back=(back, str(item)))


def queue(request: HttpRequest, course_id: int) -> HttpResponse:
    here = access.staff(request, course_id)
    filters, answered = PeopleFilters(here.course, request.GET), "answered" in request.GET
    appeals = Appeal.objects.filter(submission__sheet__in=filters.sheets(), ruled_at__isnull=not answered)
    appeals = appeals.select_related("submission__sheet__enrolment__user", "ruled_by")
    shown = Paginator(appeals.order_by("-ruled_at", "pk"), PAGE).get_page(request.GET.get("page"))
    return list_page(
        request, "appeals", here, filters=filters, appeals=shown, answered=answered, typed_in=typed_in
    )
