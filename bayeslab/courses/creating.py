"""Making courses, assignments and items."""

from decimal import Decimal
from typing import Any

from django.db import transaction
from django.db.models import Max, QuerySet

from bayeslab.accounts.models import User
from classifier.models import Bank, QuestionVersion

from . import scheduling
from .models import Assignment, Course, Enrolment, Item, Role
from .signals import grading_changed


@transaction.atomic
def create_course(owner: User, title: str, **settings: Any) -> Course:
    course = Course.objects.create(title=title, bank=Bank.objects.create(), **settings)
    Enrolment.objects.create(course=course, user=owner, role=Role.INSTRUCTOR)
    return course


@transaction.atomic
def create_assignment(course: Course, title: str, **settings: Any) -> Assignment:
    """A new assignment, last in the course."""
    settings.setdefault("order", _next_order(course.assignments.all()))
    assignment = Assignment.objects.create(course=course, title=title, **settings)
    scheduling.reschedule(assignment)
    return assignment


@transaction.atomic
def add_item(
    assignment: Assignment, version: QuestionVersion, points: Decimal = Decimal(10), by: User | None = None
) -> Item:
    """Put a published question last in an assignment."""
    order = _next_order(assignment.items.all())
    item = Item.objects.create(assignment=assignment, version=version, points=points, order=order)
    grading_changed.send(Item, assignment=assignment, enrolment=None, by=by, reason=f"“{item}” added.")
    return item


def _next_order(siblings: QuerySet[Any]) -> int:
    return (siblings.aggregate(last=Max("order"))["last"] or 0) + 1
