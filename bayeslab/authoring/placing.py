"""Where a question is in use, and publishing it into an assignment."""

from typing import NamedTuple

from django.db import transaction

from bayeslab.accounts.models import User
from bayeslab.courses import editing
from bayeslab.courses.models import Assignment, Course, Item
from classifier.models import Question
from classifier.publishing import publish

NEW_OPEN, NEW_HIDDEN = "new", "hidden"


class Use(NamedTuple):
    item: Item
    begun: bool


def uses(question: Question) -> list[Use]:
    if not question.pk:
        return []
    items = Item.objects.filter(version__question=question)
    begun = set(editing.with_work(items).values_list("pk", flat=True))
    listed = items.select_related("assignment", "version").order_by("assignment__order")
    return [Use(item, item.pk in begun) for item in listed]


def destinations(course: Course) -> dict[str, str]:
    choices = {NEW_OPEN: "A new assignment, open now", NEW_HIDDEN: "A new assignment, as a draft"}
    for pk, title, published in course.assignments.values_list("pk", "title", "published"):
        choices[str(pk)] = f"{title} ({'published' if published else 'draft'})"
    return choices


@transaction.atomic
def place(course: Course, question: Question, destination: str, by: User) -> tuple[Assignment, str]:
    """Save and publish the question to one of the `destinations`. Says what happened. Raises Refusal."""
    question.archived = False
    question.save()
    if destination in (NEW_OPEN, NEW_HIDDEN):
        assignment = editing.assign(course, question, by=by).assignment
        if destination == NEW_OPEN:
            editing.set_published(assignment, True, by)
    else:
        assignment = course.assignments.get(pk=destination)
        version = publish(question)
        for item, begun in uses(question):
            if item.assignment == assignment and begun and item.version != version:
                return assignment, (
                    f"Version {version.number} of “{question}” is saved. Students have begun version "
                    f"{item.version.number}, so this assignment and its marks keep that until you regrade."
                )
        editing.assign(course, question, assignment, by)
    if assignment.published:
        return assignment, f"“{question}” is published."
    return assignment, f"“{question}” is in this assignment. Students see it once you publish the assignment."
