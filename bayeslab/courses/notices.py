"""What is waiting for a course's staff. An app adds a source in `AppConfig.ready()`."""

from collections.abc import Callable, Iterator

from django.urls import reverse

from bayeslab.templating import plural

from .models import Course
from .tabs import Link

type Source = Callable[[Course], Iterator[Link]]


def _people(course: Course) -> Iterator[Link]:
    students = course.enrolments.students()
    if waiting := students.unclaimed().count():
        label = f"{plural(waiting, 'student needs', 'students need')} a set-up link to sign in"
        yield Link(label, reverse("courses:people", args=[course.pk]))


_sources: list[Source] = [_people]


def register(source: Source) -> None:
    _sources.append(source)


def notices(course: Course) -> list[Link]:
    return [link for source in _sources for link in source(course)]
