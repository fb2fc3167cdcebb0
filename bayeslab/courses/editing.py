"""Changes to an assignment and its items. Each one that can alter a grade sends `grading_changed`."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from decimal import Decimal
from typing import Any

from django.db import models, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from bayeslab.accounts.models import User
from classifier.engine.refusal import Refusal
from classifier.models import Question, QuestionVersion
from classifier.publishing import publish

from . import scheduling
from .creating import add_item, create_assignment
from .models import Assignment, Course, Item
from .signals import grading_changed

NO_BEARING_ON_GRADES = {"title", "instructions", "room_code", "appeal_days"}


@transaction.atomic
def save_settings(assignment: Assignment, changed: Sequence[str], by: User | None = None) -> None:
    """Save the named fields, move the ends of running exams to match, and tell the gradebook."""
    assignment.save(update_fields=changed)
    scheduling.reschedule(assignment)
    if relevant := [name for name in changed if name not in NO_BEARING_ON_GRADES]:
        _announce(assignment, by, f"Settings changed: {'; '.join(_described(assignment, relevant))}.")


def _described(assignment: Assignment, names: Iterable[str]) -> Iterable[str]:
    for name in names:
        value = getattr(assignment, name)
        if isinstance(value, datetime):
            value = assignment.course.when(value)
        yield f"{name.replace('_', ' ')} is now {'unset' if value is None else value}"


def set_published(assignment: Assignment, published: bool, by: User | None = None) -> None:
    if published and not assignment.items.exists():
        raise Refusal("Add a question before you publish this assignment.")
    assignment.published = published
    save_settings(assignment, ["published"], by)


def release(assignment: Assignment, what: str, at: datetime | None, by: User | None = None) -> None:
    """Release "marks", "feedback" or "solutions" by hand. None hands the choice back to the setting."""
    setattr(assignment, f"{what}_released_at", at)
    save_settings(assignment, [f"{what}_released_at"], by)


@transaction.atomic
def assign(
    course: Course, question: Question, assignment: Assignment | None = None, by: User | None = None
) -> Item:
    """Publish a question into an assignment, or into a new, unpublished one named after it.

    A question that is already there is brought up to date instead. Raises `Refusal`.
    """
    if question.bank_id != course.bank_id or (assignment and assignment.course_id != course.pk):
        raise Refusal("That question and that assignment belong to different courses.")
    assignment = assignment or create_assignment(course, question.title)
    if item := assignment.items.filter(version__question=question).first():
        update_item(item, by)
        return item
    return add_item(assignment, publish(question), by=by)


def is_outdated(item: Item) -> bool:
    """Whether the item's question has been edited since its version was published."""
    return item.version.content() != item.version.question.content()


@transaction.atomic
def update_item(item: Item, by: User | None = None) -> None:
    """Move an item that nobody has opened to its question's latest wording and settings."""
    move_to_version(item, publish(Question.objects.get(versions=item.version_id)), by)


@transaction.atomic
def move_to_version(item: Item, version: QuestionVersion, by: User | None = None) -> None:
    if version.pk == item.version_id:
        return
    _refuse_if_worked_on(item, "Regrade it to apply your changes to their work.")
    item.version = version
    item.save(update_fields=["version"])
    _announce(item.assignment, by, f"“{item}” updated to version {version.number}.")


@transaction.atomic
def set_points(item: Item, points: Decimal, by: User | None = None) -> None:
    if points != item.points:
        reason = f"“{item}” is now worth {points:f} points, not {item.points:f}."
        item.points = points
        item.save(update_fields=["points"])
        _announce(item.assignment, by, reason)


@transaction.atomic
def remove_item(item: Item, by: User | None = None) -> None:
    _refuse_if_worked_on(item, "Void it instead, which keeps their work but counts it for nobody.")
    item.delete()
    _announce(item.assignment, by, f"“{item}” removed.")


def delete_assignment(assignment: Assignment) -> None:
    try:
        assignment.delete()
    except models.ProtectedError:
        raise Refusal(
            "Work has been done on this assignment, so it stays. Unpublish it to hide it."
        ) from None


def with_work(items: QuerySet[Item]) -> QuerySet[Item]:
    """Those of the items that a record in an app above, such as a student's sheet, depends on."""
    depended_on = Q(pk__in=[])
    for link in Item._meta.get_fields(include_hidden=True):
        if isinstance(link, models.ManyToOneRel) and link.on_delete is models.PROTECT:
            records = link.field.model._base_manager.filter(**{link.field.name: OuterRef("pk")})
            depended_on |= Q(Exists(records))
    return items.filter(depended_on)


@transaction.atomic
def move(siblings: QuerySet[Any], pk: int, places: int) -> None:
    """Move an item or assignment up (negative) or down among its siblings."""
    rows: list[Item | Assignment] = [*siblings]
    old = [row.pk for row in rows].index(pk)
    rows.insert(max(old + places, 0), rows.pop(old))
    for order, row in enumerate(rows, 1):
        if row.order != order:
            siblings.filter(pk=row.pk).update(order=order)


def _refuse_if_worked_on(item: Item, advice: str) -> None:
    # With the row locked, no sheet can be opened between this check and the change.
    if with_work(Item.objects.select_for_update().filter(pk=item.pk)).exists():
        raise Refusal(f"Students have already worked on “{item}”. {advice}")


def _announce(assignment: Assignment, by: User | None, reason: str) -> None:
    grading_changed.send(Assignment, assignment=assignment, enrolment=None, by=by, reason=reason)
