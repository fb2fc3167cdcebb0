"""One submission beside its key, and changing the mark for one of its steps."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from bayeslab.attempts.models import WHY
from bayeslab.attempts.wording import number
from bayeslab.courses import access
from bayeslab.courses.access import Access
from bayeslab.courses.views.pages import posted, visitor
from bayeslab.templating import plural
from classifier import prose
from classifier.sheets import review_html

from .. import rulings
from ..case import Case
from ..filters import Filters
from ..forms import MarkForm
from .pages import find_submission, page

QUEUES = ("appeals", "written")


def show(request: HttpRequest, course_id: int, submission_id: int) -> HttpResponse:
    here = access.staff(request, course_id)
    return _page(request, here, Case.of(find_submission(here, submission_id)), editing="")


def move(request: HttpRequest, course_id: int, submission_id: int) -> HttpResponse:
    """On to the next submission in the filtered list, or with `back` to the one before."""
    here = access.staff(request, course_id)
    filters = Filters(here.course, request.GET)
    listed = filters.submissions().values_list("pk", flat=True)
    if "back" in request.GET:
        found, end = listed.filter(pk__gt=submission_id).last(), "first"
    else:
        found, end = listed.filter(pk__lt=submission_id).first(), "last"
    if not found:
        messages.info(request, f"This is the {end} submission in the list.")
    return redirect(reverse("review:submission", args=[course_id, found or submission_id]) + filters.query())


def step(request: HttpRequest, course_id: int, submission_id: int, slot: str) -> HttpResponse:
    here = access.staff(request, course_id)
    case = Case.of(find_submission(here, submission_id))
    if slot not in case.attempt.credits:
        raise Http404
    credit = case.credit(slot)
    initial: dict[str, object] = {"mark": None if credit is None else number(credit * 100)}
    if rulings.stands(case, slot):
        initial |= {"alike": True, "comment": case.attempt.overrides[slot].comment}
    form = MarkForm(posted(request), explain=slot != WHY, initial=initial)
    if not form.is_valid():
        alike = rulings.like_answers(case, slot) if rulings.has_like_answers(case, slot) else None
        shared = rulings.same_ruling(case, slot)
        return _page(request, here, case, editing=slot, form=form, alike=alike, shared=len(shared))
    messages.success(request, _rule(request, case, slot, form))
    query = Filters(here.course, request.GET).query()
    if (queue := request.GET.get("queue")) in QUEUES:
        return redirect(reverse(f"review:{queue}", args=[course_id]) + query)
    return redirect(reverse("review:submission", args=[course_id, submission_id]) + query)


def _rule(request: HttpRequest, case: Case, slot: str, form: MarkForm) -> str:
    """Do as the form says, and say what was done."""
    comment, by = form.cleaned_data["comment"], visitor(request)
    what = f"{case.work.sheet.enrolment}, {case.name(slot)}"
    if form.action == "withdraw":
        withdrawn = rulings.withdraw_mark(case, slot, comment, by, request.POST["withdraw"] == "everywhere")
        return f"{what}: the staff mark is withdrawn from {plural(withdrawn, 'answer')}."
    alike = form.cleaned_data["alike"]
    if form.action == "keep":
        answered = rulings.keep_mark(case, slot, comment, by, alike)
        return f"{what}: the mark stands. {plural(answered, 'appeal')} answered."
    raised = rulings.give_mark(case, slot, form.credit, comment, by, alike)
    others = f" Also given to {plural(raised, 'like answer')}." if raised else ""
    return f"{what}: {number(form.credit * 100)}% credit.{others}"


def _page(request: HttpRequest, here: Access, case: Case, **context: Any) -> HttpResponse:
    queue = request.GET.get("queue")
    return page(
        request,
        "submission",
        here,
        case=case,
        work=case.work,
        filters=Filters(here.course, request.GET),
        queue=queue if queue in QUEUES else "",
        appeals={appeal.slot: appeal for appeal in case.submission.appeals.select_related("ruled_by")},
        review_html=review_html,
        prose=prose.render,
        **context,
    )
