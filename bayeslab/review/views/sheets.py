"""A student's work in a course, and their sheet for one question, submitted or not."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from bayeslab.attempts.desk import Work, desk_of
from bayeslab.attempts.overriding import override_total
from bayeslab.attempts.submitting import deal_sheet
from bayeslab.courses import access
from bayeslab.courses.models import Item
from bayeslab.courses.views.pages import posted, reporting, visitor
from classifier import prose
from classifier.engine.instance import Instance
from classifier.publishing import worksheet_of
from classifier.sheets import Sheet, review_html

from ..filters import PeopleFilters
from ..forms import MarkForm
from .pages import find_member, page


def student(request: HttpRequest, course_id: int, enrolment_id: int) -> HttpResponse:
    here = access.staff(request, course_id)
    member = find_member(here, enrolment_id)
    return page(
        request,
        "student",
        here,
        member=member,
        items=PeopleFilters(here.course, request.GET).chosen_items(),
        sheets={sheet.item_id: sheet for sheet in member.sheets.defer("draft")},
        grades={grade.assignment_id: grade for grade in member.grades.all()},
    )


def show(request: HttpRequest, course_id: int, enrolment_id: int, item_id: int) -> HttpResponse:
    here = access.staff(request, course_id)
    member = find_member(here, enrolment_id)
    item = get_object_or_404(
        Item.objects.select_related("assignment"), pk=item_id, assignment__course=course_id
    )
    if "deal" in request.POST:
        with reporting(request):
            deal_sheet(item, member)
        return redirect(request.path)
    form = MarkForm(posted(request), item.points)
    if form.is_valid() and form.action != "keep":
        credit = form.credit if form.action == "save" else None
        override_total(deal_sheet(item, member), credit, form.cleaned_data["comment"], visitor(request))
        messages.success(request, "The total is withdrawn." if credit is None else "The total is set.")
        return redirect(request.path)
    desk = desk_of(member, item.assignment_id)
    work = desk.work(item_id) if item_id in desk.sheets else None
    drawn = _as_it_stands(item, work)
    html = drawn and review_html(drawn)
    return page(request, "sheet", here, member=member, item=item, work=work, form=form, html=html)


def _as_it_stands(item: Item, work: Work | None) -> Sheet | None:
    """The student's numbers with their draft. Numbers of their own do not exist until they are dealt."""
    version = item.version
    problem, prompt = version.problem, prose.render(version.prompt)
    if work:
        worksheet = worksheet_of(work.sheet.variant, version)
        return Sheet(worksheet, problem, version.scheme, work.sheet.draft, prompt=prompt)
    if problem.varies:
        return None
    return Sheet(Instance.of(problem, version.data).worksheet, problem, version.scheme, prompt=prompt)
