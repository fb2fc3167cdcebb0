"""Extensions, extra time and excusals in one assignment."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from .. import access, rules, scheduling
from ..forms.assignment import AccommodationForm
from ..models import Accommodation
from .pages import number, page, posted, visitor


def index(request: HttpRequest, course_id: int, assignment_id: int) -> HttpResponse:
    here = (access.instructor if request.method == "POST" else access.staff)(request, course_id)
    assignment = here.assignment(assignment_id)
    chosen = number((posted(request) or request.GET).get("student", ""))
    accommodation = assignment.accommodations.filter(enrolment_id=chosen).first()
    form = AccommodationForm(posted(request), accommodation or Accommodation(assignment=assignment), chosen)
    if form.is_valid():
        form.instance.enrolment = form.cleaned_data["student"]
        scheduling.accommodate(form.instance, visitor(request))
        messages.success(request, f"Saved for {form.instance.enrolment}.")
        return redirect(request.path)
    granted = assignment.accommodations.select_related("enrolment__user").order_by("enrolment__user__name")
    standing = here.course.enrolments.students().filter(extra_time__gt=0).select_related("user")
    return page(
        request,
        "accommodations",
        access=here,
        assignment=assignment,
        form=form,
        rows=[
            (each, scheduling.describe(each), rules.window(assignment, each.enrolment, each))
            for each in granted
        ],
        solutions_out=rules.released(assignment, timezone.now()).solutions,
        standing=standing if assignment.is_exam else [],
    )


@require_POST
def remove(request: HttpRequest, course_id: int, assignment_id: int, enrolment_id: int) -> HttpResponse:
    assignment = access.instructor(request, course_id).assignment(assignment_id)
    accommodation = get_object_or_404(assignment.accommodations, enrolment_id=enrolment_id)
    accommodation.due_at, accommodation.extra_time, accommodation.excused = None, None, False
    scheduling.accommodate(accommodation, visitor(request))
    messages.success(request, f"The usual rules apply to {accommodation.enrolment} again.")
    return redirect("courses:accommodations", course_id, assignment_id)
