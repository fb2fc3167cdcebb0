"""Which grades the LMS lacks.

A submission does nothing for the LMS. The outbox compares the stored grades with what it has queued,
so no change can be missed, whether it came before the link did or while a server was down.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from bayeslab.attempts.models import Grade
from bayeslab.courses import rules
from bayeslab.courses.models import Assignment, Enrolment, Role

from .models import Connection, Delivery, Link

State = Delivery.State


def _afresh() -> dict[str, Any]:
    return {"state": State.WAITING, "tries": 0, "try_at": timezone.now(), "error": ""}


def collect(connections: QuerySet[Connection]) -> None:
    """Queue each grade that is new or has changed. A student with no points has nothing to send."""
    links = Link.objects.filter(connection__in=connections).exclude(line_item_url="")
    queued = Delivery.objects.filter(grade=OuterRef("pk"), link=OuterRef("link"))
    changed = (
        Grade.objects.filter(assignment__lms_links__in=links)
        .annotate(link=F("assignment__lms_links"))
        .filter(~Exists(queued.filter(version=OuterRef("changed_at"))))
        .filter(Q(possible__gt=0) | Exists(queued))
    )
    fresh = _afresh()
    Delivery.objects.bulk_create(
        [
            Delivery(grade_id=grade, link_id=link, version=version, **fresh)
            for grade, link, version in changed.values_list("pk", "link", "changed_at")
        ],
        update_conflicts=True,
        unique_fields=["grade", "link"],
        update_fields=["version", *fresh],
        batch_size=100,
    )


def sendable() -> QuerySet[Delivery]:
    """Those of current students whom the LMS knows. The rest keep their place, in case that changes."""
    return Delivery.objects.filter(
        grade__enrolment__dropped=False,
        grade__enrolment__role=Role.STUDENT,
        grade__enrolment__user__lms_identity__platform=F("link__connection__platform"),
    )


def resend(deliveries: QuerySet[Delivery]) -> int:
    return deliveries.update(**_afresh())


def strangers(connection: Connection) -> QuerySet[Enrolment]:
    """Students who did not come from the LMS, and whose grades therefore cannot go to it."""
    students = connection.course.enrolments.students()
    return students.exclude(user__lms_identity__platform=connection.platform_id)


@dataclass(frozen=True)
class Column:
    """How an assignment's grades stand, over all of its links."""

    assignment: Assignment
    linked: bool
    released: bool
    release_at: datetime | None
    sent: int
    waiting: int
    failed: int


def columns(connection: Connection) -> list[Column]:
    linked = set(connection.links.exclude(line_item_url="").values_list("assignment", flat=True))
    tallies = sendable().filter(link__connection=connection).values_list("link__assignment", "state")
    counts = {(assignment, state): count for assignment, state, count in tallies.annotate(Count("pk"))}
    now = timezone.now()
    return [
        Column(
            each,
            each.pk in linked,
            rules.released(each, now).marks,
            rules.release_time(each, "marks") if each.published else None,
            *(counts.get((each.pk, state), 0) for state in (State.SENT, State.WAITING, State.FAILED)),
        )
        for each in connection.course.assignments.all()
    ]
