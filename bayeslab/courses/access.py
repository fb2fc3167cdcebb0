"""Who may enter a course, and as what. Every course page starts with one of these calls."""

from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.core.signals import request_finished
from django.dispatch import receiver
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone

from bayeslab.prepared import prepared

from . import tabs
from .models import Assignment, Course, Enrolment, Role

RANKS: dict[str, int] = {Role.STUDENT: 0, Role.ASSISTANT: 1, Role.INSTRUCTOR: 2}


@dataclass(frozen=True)
class Access:
    """A visitor's standing in a course. Only an admin can be without an enrolment."""

    course: Course
    enrolment: Enrolment | None
    role: str

    @property
    def is_staff(self) -> bool:
        return self.role != Role.STUDENT

    @property
    def is_instructor(self) -> bool:
        return self.role == Role.INSTRUCTOR

    def allows(self, role: str) -> bool:
        """Whether the visitor has this role or a higher one."""
        return RANKS[self.role] >= RANKS[role]

    def assignment(self, assignment_id: int) -> Assignment:
        """One of the course's assignments. To a student an unpublished one does not exist."""
        assignment = get_object_or_404(self.course.assignments, pk=assignment_id)
        if not (assignment.published or self.is_staff):
            raise Http404
        return assignment

    def tab_links(self, path: str, assignment: Assignment | None = None) -> list[tabs.Link]:
        """The visitor's tabs for the course, or for one of its assignments."""
        return tabs.links(self.course.pk, self.role, path, assignment)


def enter(request: HttpRequest, course_id: int, role: str = Role.STUDENT) -> Access:
    """Fetch the course in one query: 404 for an outsider, 403 for a member below `role`.

    For the rest of the request, times are shown on the course's clock.
    """
    access = _standing(request, course_id)
    if not access.allows(role):
        who = "instructors" if role == Role.INSTRUCTOR else "staff"
        raise PermissionDenied(f"Only the course's {who} can do this.")
    timezone.activate(access.course.zone)
    return access


@receiver(request_finished)
def _leave_clock(**_: object) -> None:
    timezone.deactivate()


_enrolments = prepared(
    lambda course, user: Enrolment.objects.active().filter(course=course, user=user).select_related("course")
)


def _standing(request: HttpRequest, course_id: int) -> Access:
    user = request.user
    enrolment = next(iter(_enrolments(course_id, user.pk or 0)), None)
    if enrolment is None:
        if not user.is_superuser:
            raise Http404
        return Access(get_object_or_404(Course, pk=course_id), None, Role.INSTRUCTOR)
    return Access(enrolment.course, enrolment, Role.INSTRUCTOR if user.is_superuser else enrolment.role)


def staff(request: HttpRequest, course_id: int) -> Access:
    return enter(request, course_id, Role.ASSISTANT)


def instructor(request: HttpRequest, course_id: int) -> Access:
    return enter(request, course_id, Role.INSTRUCTOR)
