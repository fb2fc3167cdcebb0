"""The exam room: who is working, and more time for those who need it."""

from collections import Counter
from datetime import datetime
from typing import NamedTuple

from django.contrib import messages
from django.db.models import Count, Max, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from bayeslab.courses import access, rules
from bayeslab.courses.models import Assignment, Enrolment, Sitting
from bayeslab.courses.views.pages import number, visitor
from bayeslab.templating import plural

from .. import exams
from ..forms import MinutesForm
from ..models import Sheet
from .entering import page

WORKING, NOT_STARTED, HANDED_IN, TIMED_OUT = STATES = ("Working", "Not started", "Handed in", "Time ran out")


class Seat(NamedTuple):
    student: Enrolment
    sitting: Sitting | None
    state: str
    saved_at: datetime | None = None
    submitted: int = 0
    exhausted: int = 0


def _state(sitting: Sitting | None, now: datetime) -> str:
    if sitting is None:
        return NOT_STARTED
    if rules.is_running(sitting, now):
        return WORKING
    return HANDED_IN if sitting.handed_in_at and sitting.handed_in_at < sitting.ends_at else TIMED_OUT


def _seats(exam: Assignment, now: datetime) -> list[Seat]:
    sittings = {sitting.enrolment_id: sitting for sitting in exam.sittings.all()}
    sheets = Sheet.objects.filter(item__assignment=exam).values_list("enrolment")
    progress = {
        pk: rest
        for pk, *rest in sheets.annotate(
            latest=Max("saved_at"),
            done=Count("pk", filter=Q(submitted__gt=0)),
            spent=Count("pk", filter=exams.exhausted(exam)),
        )
    }
    seats = [
        Seat(each, sittings.get(each.pk), _state(sittings.get(each.pk), now), *progress.get(each.pk, ()))
        for each in Enrolment.objects.students().filter(course=exam.course_id).select_related("user")
    ]
    return sorted(seats, key=lambda seat: str(seat.student).casefold())


def monitor(request: HttpRequest, course_id: int, assignment_id: int) -> HttpResponse:
    here = access.staff(request, course_id)
    return _room(request, here, here.assignment(assignment_id), MinutesForm())


def _room(request: HttpRequest, here: access.Access, exam: Assignment, form: MinutesForm) -> HttpResponse:
    if not exam.is_exam:
        return redirect(exam)
    now = timezone.now()
    seats = _seats(exam, now)
    counts = Counter(seat.state for seat in seats)
    return page(
        request,
        "seats" if request.headers.get("HX-Request") else "monitor",
        access=here,
        assignment=exam,
        seats=seats,
        counts=[(state, counts[state]) for state in STATES],
        solutions_out=rules.released(exam, now).solutions,
        form=form,
        now=now,
    )


@require_POST
def change(request: HttpRequest, course_id: int, assignment_id: int) -> HttpResponse:
    here, now, by = access.staff(request, course_id), timezone.now(), visitor(request)
    exam, form = here.assignment(assignment_id), MinutesForm(request.POST)
    if not (exam.is_exam and form.is_valid()):
        return _room(request, here, exam, form)
    minutes = form.cleaned_data["minutes"]
    added = plural(minutes, "more minute")
    if "everyone" in request.POST:
        count = exams.give_everyone_time(exam, minutes, by, now)
        messages.success(request, f"{added} for {plural(count, 'student')}.")
    elif "attempt" in request.POST:
        sitting = get_object_or_404(exam.sittings, pk=number(request.POST["attempt"]))
        exams.reopen_sheets(sitting, by)
        messages.success(request, f"{sitting.enrolment} can submit each question again.")
    else:
        sitting = get_object_or_404(exam.sittings, pk=number(request.POST.get("sitting", "")))
        exams.give_time(sitting, minutes, by, now)
        messages.success(request, f"{sitting.enrolment} now has until {here.course.when(sitting.ends_at)}.")
    return redirect("attempts:monitor", course_id, assignment_id)
