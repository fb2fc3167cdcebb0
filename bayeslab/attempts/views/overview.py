"""A student's list of assignments, and the page of one."""

from collections import Counter

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from bayeslab.courses import access, rules
from bayeslab.courses.models import Enrolment

from ..desk import Desk
from ..forms import RoomCodeForm
from ..grading import possible_points
from ..standing import Standing
from .entering import NOT_ON_ROSTER, own_desk, page


def course(request: HttpRequest, course_id: int) -> HttpResponse:
    here, now = access.enter(request, course_id), timezone.now()
    student = here.enrolment
    if here.is_staff or student is None:
        return redirect("courses:course", course_id)
    accommodations = {each.assignment_id: each for each in student.accommodations.all()}
    sittings = {each.assignment_id: each for each in student.sittings.all()}
    grades = {each.assignment_id: each for each in student.grades.all()}
    rows = [
        (
            Standing(each, student, accommodations.get(each.pk), sittings.get(each.pk)),
            grades.get(each.pk),
            rules.released(each, now, sittings.get(each.pk)),
        )
        for each in here.course.assignments.filter(published=True).with_totals()
    ]
    submitted = student.sheets.filter(submitted__gt=0, item__voided=False)
    done = Counter(submitted.values_list("item__assignment", flat=True))
    barred = "" if rules.may_open_graded_work(here.course, student) else NOT_ON_ROSTER
    return page(request, "course", access=here, rows=rows, done=done, barred=barred, now=now)


def assignment(request: HttpRequest, course_id: int, assignment_id: int) -> HttpResponse:
    here = access.enter(request, course_id)
    if not here.is_staff:
        return assignment_page(request, here, own_desk(here, assignment_id, timezone.now()))
    chosen = here.assignment(assignment_id)
    items = list(chosen.items.select_related("version"))
    return assignment_page(request, here, Desk(Standing(chosen, Enrolment()), items, {}, None))


def assignment_page(
    request: HttpRequest, here: access.Access, desk: Desk, form: RoomCodeForm | None = None
) -> HttpResponse:
    now = timezone.now()
    return page(
        request,
        "assignment",
        access=here,
        assignment=desk.assignment,
        desk=desk,
        released=desk.released(now),
        possible=possible_points(desk.items),
        form=form or RoomCodeForm(desk.assignment),
        now=now,
    )
