"""The work that waits for staff: appeals and written answers."""

from collections.abc import Iterator

from django.db.models import QuerySet
from django.urls import reverse

from bayeslab.attempts.models import Sheet
from bayeslab.courses.models import Course
from bayeslab.courses.tabs import Link
from bayeslab.templating import plural

from .appealing import appeals_in

NOUNS = {"appeals": "appeal", "written": "written answer"}


def awaiting_marks(sheets: QuerySet[Sheet]) -> QuerySet[Sheet]:
    return sheets.filter(pending=True, item__voided=False, enrolment__dropped=False)


def waiting(course: Course) -> dict[str, int]:
    """By the name of each queue's URL."""
    return {
        "appeals": appeals_in(course).filter(ruled_at=None).count(),
        "written": awaiting_marks(Sheet.objects.filter(enrolment__course=course)).count(),
    }


def waiting_notices(course: Course) -> Iterator[Link]:
    for queue, count in waiting(course).items():
        if count:
            yield Link(
                f"{plural(count, NOUNS[queue])} to review", reverse(f"review:{queue}", args=[course.pk])
            )
