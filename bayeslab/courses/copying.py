"""Copying a course for next term."""

from copy import copy
from datetime import UTC, date, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.db import models, transaction

from bayeslab.accounts.models import User

from .creating import create_course
from .models import Assignment, Course, Item
from .models.course import new_join_code
from .signals import course_copied

DATES = ("opens_at", "due_at", "closes_at")


def first_day(course: Course) -> date | None:
    """The earliest date that any assignment names, on the course's calendar."""
    moments = [moment for row in course.assignments.values_list(*DATES) for moment in row if moment]
    return min(moments).astimezone(course.zone).date() if moments else None


@transaction.atomic
def copy_course(source: Course, owner: User, title: str, term: str, shift: timedelta) -> Course:
    """Copy the bank and the assignments, unpublished. No person, work or variant comes along."""
    course = create_course(
        owner, title, term=term, time_zone=source.time_zone, lab_own_data=source.lab_own_data
    )
    datasets = {
        dataset.pk: _clone(dataset, bank=course.bank) for dataset in source.bank.datasets.order_by("pk")
    }
    questions = {
        question.pk: _clone(question, bank=course.bank, dataset=datasets.get(question.dataset_id or 0))
        for question in source.bank.questions.order_by("pk")
    }
    assignments = {each.pk: _copy_assignment(each, course, shift) for each in source.assignments.all()}
    items = list(Item.objects.filter(assignment__course=source, voided=False).select_related("version"))
    versions = {
        version.pk: _clone(
            version, question=questions[version.question_id], dataset=datasets.get(version.dataset_id or 0)
        )
        for version in {item.version for item in items}
    }
    for item in items:
        _clone(item, assignment=assignments[item.assignment_id], version=versions[item.version_id])
    course_copied.send(
        Course, source=source, course=course, datasets=datasets, questions=questions, assignments=assignments
    )
    return course


def _copy_assignment(assignment: Assignment, course: Course, shift: timedelta) -> Assignment:
    return _clone(
        assignment,
        course=course,
        published=False,
        extended_until=None,
        marks_released_at=None,
        feedback_released_at=None,
        solutions_released_at=None,
        # Last term's students know the old one.
        room_code=assignment.room_code and new_join_code(),
        **{name: _shifted(getattr(assignment, name), shift, course.zone) for name in DATES},
    )


def _shifted(moment: datetime | None, shift: timedelta, zone: ZoneInfo) -> datetime | None:
    """Adding to a local time keeps its clock reading, whether or not the clocks change in between."""
    return moment and (moment.astimezone(zone) + shift).astimezone(UTC)


def _clone[Record: models.Model](record: Record, **changes: Any) -> Record:
    twin = copy(record)
    twin.pk = None
    twin._state.adding = True
    for name, value in changes.items():
        setattr(twin, name, value)
    twin.save()
    return twin
