"""An assignment's file: its settings, and its questions with their points."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.forms import model_to_dict

from bayeslab.courses.forms.assignment import AssignmentForm
from bayeslab.courses.models import Assignment, Item
from classifier.content.documents import Document, as_text, written

SETTINGS = tuple(AssignmentForm.Meta.fields)


@dataclass(frozen=True)
class ItemEntry:
    question: str
    points: Decimal
    voided: bool


def read_settings(document: Document, assignment: Assignment) -> dict[str, Any]:
    """What this assignment's settings become, checked as its own form checks them."""
    document.allow((*SETTINGS, "published", "questions"))
    values = model_to_dict(Assignment(), SETTINGS)
    values |= {name: _setting(document, name) for name in SETTINGS if name in document.values}
    form = AssignmentForm(values, copy(assignment))
    for name, errors in form.errors.items():
        raise document.refusal(name, str(errors[0]))
    return form.cleaned_data


def _setting(document: Document, name: str) -> object:
    field, value = Assignment._meta.get_field(name), document.values[name]
    if isinstance(field, models.DateTimeField):
        if not isinstance(value, datetime):
            raise document.refusal(
                name, "Give a date and a time without quotation marks: 2027-03-14 23:59:00."
            )
        return value
    if name == "max_attempts" and value == "unlimited":
        return None
    if isinstance(field, models.BooleanField | models.IntegerField):
        return document.get(name, bool if isinstance(field, models.BooleanField) else int)
    if (choices := getattr(field, "choices", None)) and value not in [code for code, _ in choices]:
        raise document.refusal(name, f"Choose one of {', '.join(dict(choices))}.")
    return document.get(name, str)


def read_items(document: Document) -> list[ItemEntry]:
    entries = []
    for number, said in enumerate(document.get("questions", list, []), 1):
        values = said if isinstance(said, dict) else {"question": said}
        item = Document(document.path, values, f"questions[{number}].")
        item.allow(("question", "points", "voided"))
        field = Item._meta.get_field("points")
        with item.blaming("points"):
            typed = as_text(values.get("points", field.default))
        try:
            points = field.clean(typed, None)
        except ValidationError:
            raise item.refusal("points", "Give a number from 0 to 9999.99.") from None
        entries.append(ItemEntry(item.title("question"), points, item.get("voided", bool, False)))
    return entries


def write_assignment(assignment: Assignment, entries: Iterable[ItemEntry]) -> bytes:
    values = {name: _written(assignment, getattr(assignment, name)) for name in SETTINGS}
    questions = [
        {"question": entry.question, "points": _number(entry.points), "voided": entry.voided or None}
        for entry in entries
    ]
    attempts = assignment.max_attempts or "unlimited"
    return written(
        values | {"max_attempts": attempts, "published": assignment.published, "questions": questions}
    )


def _written(assignment: Assignment, value: object) -> object:
    if isinstance(value, datetime):
        return value.astimezone(assignment.course.zone)
    if isinstance(value, str):
        return str(value) or None
    return value


def _number(points: Decimal) -> int | float:
    return int(points) if points == int(points) else float(points)
