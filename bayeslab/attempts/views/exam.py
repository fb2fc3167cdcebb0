"""Starting an exam, its clock, and handing it in."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from bayeslab.courses import access, rules, scheduling
from bayeslab.courses.models import Sitting

from .. import exams
from ..forms import RoomCodeForm
from .entering import own_desk, page
from .overview import assignment_page


@require_POST
def start(request: HttpRequest, course_id: int, assignment_id: int) -> HttpResponse:
    here, now = access.enter(request, course_id), timezone.now()
    desk = own_desk(here, assignment_id, now)
    standing, items = desk.standing, desk.counting
    if not (desk.assignment.is_exam and items and standing.window.is_open(now)):
        return redirect("attempts:assignment", course_id, assignment_id)
    if standing.sitting is None:
        form = RoomCodeForm(desk.assignment, request.POST)
        if not form.is_valid():
            return assignment_page(request, here, desk, form)
        scheduling.start_sitting(desk.assignment, standing.enrolment, now)
    return redirect("attempts:question", course_id, assignment_id, items[0].pk)


def clock(request: HttpRequest, course_id: int, assignment_id: int) -> HttpResponse:
    """The seconds left by the server's clock. The page asks now and then, since staff can add time."""
    student, now = access.enter(request, course_id).enrolment, timezone.now()
    sitting = Sitting.objects.filter(enrolment=student, assignment=assignment_id).first()
    left = (sitting.ends_at - now).total_seconds() if sitting and rules.is_running(sitting, now) else 0
    return JsonResponse({"seconds": left})


def hand_in(request: HttpRequest, course_id: int, assignment_id: int) -> HttpResponse:
    here, now = access.enter(request, course_id), timezone.now()
    desk = own_desk(here, assignment_id, now)
    if desk.standing.seconds_left(now) is None:
        return redirect("attempts:assignment", course_id, assignment_id)
    if request.method == "POST":
        exams.finish(desk.standing.enrolment, assignment_id, now, early=True)
        messages.success(request, "Your exam is handed in.")
        return redirect("attempts:assignment", course_id, assignment_id)
    return page(request, "hand_in", access=here, assignment=desk.assignment, desk=desk, now=now)
