"""The tabs of a course and of an assignment. An app adds its own in `AppConfig.ready()`."""

from bisect import insort
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache

from django.urls import reverse

from .models import Assignment, Enrolment, Role

EVERYONE = (Role.INSTRUCTOR, Role.ASSISTANT, Role.STUDENT)
STAFF = (Role.INSTRUCTOR, Role.ASSISTANT)
INSTRUCTORS = (Role.INSTRUCTOR,)
STUDENTS = (Role.STUDENT,)


@dataclass(frozen=True)
class Tab:
    label: str
    url_name: str
    roles: Collection[str]
    order: int
    exams_only: bool = False


@dataclass(frozen=True)
class Link:
    label: str
    url: str
    current: bool = False


_course_tabs: list[Tab] = []
_assignment_tabs: list[Tab] = []
_starts: list[Tab] = []
_person_links: list[Tab] = []


def register(label: str, url_name: str, roles: Collection[str] = STAFF, order: int = 50) -> None:
    """Add a tab to every course. Its URL takes the course's id."""
    insort(_course_tabs, Tab(label, url_name, roles, order), key=lambda tab: tab.order)


def register_assignment(
    label: str, url_name: str, roles: Collection[str] = STAFF, order: int = 50, exams_only: bool = False
) -> None:
    """Add a tab to every assignment's staff pages. Its URL takes the course's id and the assignment's."""
    insort(_assignment_tabs, Tab(label, url_name, roles, order, exams_only), key=lambda tab: tab.order)


def register_start(label: str, url_name: str, order: int = 50) -> None:
    """Offer a way to get questions, wherever a course lacks them. Its URL takes the course's id."""
    insort(_starts, Tab(label, url_name, INSTRUCTORS, order), key=lambda tab: tab.order)


def register_person(label: str, url_name: str) -> None:
    """Add a button to a student's page under People. Its URL takes the course's id and the enrolment's."""
    _person_links.append(Tab(label, url_name, INSTRUCTORS, 0))


def starts(course_id: int) -> list[Link]:
    return [Link(tab.label, reverse(tab.url_name, args=[course_id])) for tab in _starts]


def person_links(member: Enrolment) -> list[Link]:
    ids = [member.course_id, member.pk]
    return [Link(tab.label, reverse(tab.url_name, args=ids)) for tab in _person_links if not member.is_staff]


def links(course_id: int, role: str, path: str, assignment: Assignment | None = None) -> list[Link]:
    """The tabs for a role. The current one has the longest URL that `path` starts with, else is the first."""
    ids = (course_id, assignment.pk) if assignment else (course_id,)
    urls = _urls(ids, role, bool(assignment and assignment.is_exam))
    holding = [url for _, url in urls if path.startswith(url)] or [url for _, url in urls[:1]]
    current = max(holding, key=len, default=None)
    return [Link(label, url, url == current) for label, url in urls]


@lru_cache(maxsize=1024)
def _urls(ids: tuple[int, ...], role: str, is_exam: bool) -> list[tuple[str, str]]:
    return [
        (tab.label, reverse(tab.url_name, args=ids))
        for tab in (_course_tabs if len(ids) == 1 else _assignment_tabs)
        if role in tab.roles and (is_exam or not tab.exams_only)
    ]
