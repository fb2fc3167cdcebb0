"""Correcting an assignment for the whole class: regrading, and voiding a question."""

from urllib.parse import urlencode

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from bayeslab.attempts.models import Submission
from bayeslab.attempts.overriding import set_voided
from bayeslab.courses import access
from bayeslab.courses.editing import is_outdated
from bayeslab.courses.models import Assignment, Item
from bayeslab.courses.views.pages import number, posted, reporting, visitor
from bayeslab.jobs.models import Job
from bayeslab.jobs.queue import enqueue
from classifier.engine.refusal import Refusal
from classifier.publishing import publish

from .. import regrades
from ..forms import VoidForm
from .pages import page

# Submissions that a request marks itself, in about a second. More are previewed by a job.
MOST_AT_ONCE = 300


def choose(request: HttpRequest, course_id: int, assignment_id: int) -> HttpResponse:
    here = access.instructor(request, course_id)
    assignment = here.assignment(assignment_id)
    items = assignment.items.select_related("version__question").order_by("order", "pk")
    if request.method == "POST":
        with reporting(request):
            ticked = items.filter(pk__in=map(number, request.POST.getlist("item")))
            return _start_preview(request, assignment, list(ticked))
        return redirect(request.path)
    listed = list(items.annotate(worked=Count("sheets", filter=Q(sheets__submitted__gt=0))))
    edited = [item for item in listed if is_outdated(item)]
    return page(request, "regrade", here, assignment=assignment, items=listed, edited=edited)


def _start_preview(request: HttpRequest, assignment: Assignment, items: list[Item]) -> HttpResponse:
    versions = [(item.pk, publish(item.version.question).pk) for item in items]
    query = urlencode([(str(item), version) for item, version in versions])
    link = f"{reverse('review:regrade_preview', args=[assignment.course_id, assignment.pk])}?{query}"
    if Submission.objects.filter(sheet__item__in=items).count() <= MOST_AT_ONCE:
        return redirect(link)
    job = enqueue(
        "review.preview",
        owner=visitor(request),
        title=f"Previewing the regrade of {assignment}",
        back=request.path,
        assignment_id=assignment.pk,
        versions=versions,
        link=link,
    )
    return redirect(job)


def _moves(request: HttpRequest, plan: regrades.Plan) -> list[regrades.Move]:
    if "job" not in request.GET:
        return regrades.preview(plan)
    own = Job.objects.filter(owner=visitor(request), name="review.preview", link=request.get_full_path())
    if not (job := own.filter(pk=number(request.GET["job"])).first()):
        raise Refusal("That preview is no longer kept. Preview the regrade again.")
    return regrades.load_moves(bytes(job.content))


def preview(request: HttpRequest, course_id: int, assignment_id: int) -> HttpResponse:
    """The query string gives a version's id for each item's, so what is applied is what was previewed."""
    here = access.instructor(request, course_id)
    assignment = here.assignment(assignment_id)
    back = reverse("review:regrade", args=[course_id, assignment_id])
    versions = {number(item): number(version) for item, version in request.GET.dict().items()}
    with reporting(request):
        plan = regrades.plan_of(list(assignment.items.select_related("version")), versions)
        if request.method == "POST":
            job = enqueue(
                "review.regrade",
                owner=visitor(request),
                title=f"Regrading {assignment}",
                back=back,
                assignment_id=assignment_id,
                versions=[(item.pk, version.pk) for item, version in plan.items()],
                lower="lower" in request.POST,
            )
            return redirect(job)
        moves = _moves(request, plan)
        return page(
            request,
            "regrade_preview",
            here,
            assignment=assignment,
            plan=plan,
            moves=[move for move in moves if not move.before == move.after == move.if_lowered],
            up=sum(move.after > move.before for move in moves),
            down=sum(move.if_lowered < move.before for move in moves),
            students=len(moves),
        )
    return redirect(back)


def void(request: HttpRequest, course_id: int, assignment_id: int, item_id: int) -> HttpResponse:
    here = access.instructor(request, course_id)
    assignment = here.assignment(assignment_id)
    item = get_object_or_404(assignment.items, pk=item_id)
    form = VoidForm(posted(request))
    if not form.is_valid():
        return page(request, "void", here, assignment=assignment, item=item, form=form)
    if (voided := "restore" not in request.POST) != item.voided:
        set_voided(item, voided, visitor(request), form.cleaned_data["comment"])
    messages.success(request, f"“{item}” {'now counts for nobody' if voided else 'counts again'}.")
    return redirect("review:regrade", course_id, assignment_id)
