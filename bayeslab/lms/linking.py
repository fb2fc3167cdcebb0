"""Which course and which assignment a launch leads to."""

from datetime import timedelta
from typing import Any

from django.core import signing
from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import receiver
from django.utils import timezone

from bayeslab.accounts.models import User
from bayeslab.courses.models import Assignment, Course, Role
from bayeslab.courses.signals import course_copied

from . import people
from .claims import Message
from .models import Connection, Label, Link, Platform

CODE_LIFE = timedelta(hours=1)


def connection_code(course: Course, user: User) -> str:
    """Lets an instructor in the LMS connect this course, and so teach it."""
    return signing.dumps([course.pk, user.pk], salt="lms-connect")


def course_with_code(code: str) -> Course | None:
    try:
        course_id, user_id = signing.loads(code, salt="lms-connect", max_age=CODE_LIFE)
    except signing.BadSignature:
        return None
    issuer = User.objects.filter(pk=user_id, is_active=True).first()
    if issuer is None:
        return None
    courses = Course.objects.all() if issuer.is_superuser else taught_courses(issuer)
    return courses.filter(pk=course_id, lms_connection=None).first()


def taught_courses(user: User) -> QuerySet[Course]:
    taught = user.enrolments.filter(role=Role.INSTRUCTOR, dropped=False).values("course")
    return Course.objects.filter(pk__in=taught).order_by("-pk")


def connection_of(platform: Platform, message: Message) -> Connection | None:
    found = platform.connections.filter(deployment_id=message.deployment_id, context_id=message.context_id)
    return found.select_related("course").first()


@transaction.atomic
def connect(platform: Platform, message: Message, course: Course) -> None:
    ids = {"deployment_id": message.deployment_id, "context_id": message.context_id}
    arrive(platform.connections.create(course=course, **ids), message)


@transaction.atomic
def arrive(connection: Connection, message: Message) -> None:
    """Take the person's role, and the course's name and services, afresh from a launch."""
    people.enrol(connection.platform, connection.course, [message.person])
    told = {
        "title": message.context_title,
        "members_url": message.members_url,
        "line_items_url": message.line_items_url,
    }
    Connection.objects.filter(pk=connection.pk).update(
        launched_at=timezone.now(), **{name: value for name, value in told.items() if value}
    )


def assignment_of(connection: Connection, message: Message) -> Assignment | None:
    """The assignment that the link was made for, else the one that an instructor has since chosen for it."""
    assignments = connection.course.assignments
    labelled = assignments.filter(lms_label__value=message.label).first() if message.label else None
    chosen = assignments.filter(lms_links__connection=connection, lms_links__resource_id=message.resource_id)
    return labelled or chosen.first()


@transaction.atomic
def link(connection: Connection, resource_id: str, assignment: Assignment, line_item_url: str) -> None:
    given: dict[str, Any] = {"assignment_id": assignment.pk}
    if line_item_url:
        given["line_item_url"] = line_item_url
    if not connection.links.filter(resource_id=resource_id, **given).exists():
        changed, _ = Link.objects.update_or_create(
            connection=connection, resource_id=resource_id, defaults=given
        )
        changed.deliveries.all().delete()


def label_of(assignment: Assignment) -> str:
    return Label.objects.get_or_create(assignment=assignment)[0].value


@receiver(course_copied)
def copy_labels(assignments: dict[int, Assignment], **_: object) -> None:
    labels = Label.objects.filter(assignment__in=assignments)
    Label.objects.bulk_create(
        Label(assignment=assignments[each.assignment_id], value=each.value) for each in labels
    )
