"""A course's list of assignments, and its settings."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from .. import access, status, tabs
from ..forms.course import CourseSettingsForm
from ..models import Course
from ..models.course import new_join_code
from ..notices import notices
from .home import may_create_courses
from .pages import page, posted, visitor


def overview(request: HttpRequest, course_id: int) -> HttpResponse:
    here = access.enter(request, course_id)
    if not here.is_staff:
        return redirect("attempts:course", course_id)
    assignments = list(here.course.assignments.with_totals())
    students = here.course.enrolments.students().count()
    now = timezone.now()
    return page(
        request,
        "course",
        access=here,
        rows=[(assignment, status.badge(assignment, now)) for assignment in assignments],
        students=students,
        notices=notices(here.course),
        starts=tabs.starts(course_id),
        done=status.steps_done(here.course, assignments, students),
    )


def settings(request: HttpRequest, course_id: int) -> HttpResponse:
    here = access.instructor(request, course_id)
    # A copy of its own, so that a refused title does not show in the page's header.
    form = CourseSettingsForm(posted(request), instance=Course.objects.get(pk=course_id))
    if form.is_valid():
        form.instance.save(update_fields=form.changed_data)
        messages.success(request, "Settings saved.")
        return redirect("courses:settings", course_id)
    return page(request, "settings", access=here, form=form, may_copy=may_create_courses(visitor(request)))


@require_POST
def change_code(request: HttpRequest, course_id: int) -> HttpResponse:
    course = access.instructor(request, course_id).course
    course.join_code = new_join_code()
    course.save(update_fields=["join_code"])
    messages.success(request, f"The join code is now {course.join_code}. The old one no longer works.")
    return redirect("courses:settings", course_id)
