"""A kind's settings, declared once for the authoring form, content files and regrades."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Any

from .reading import read_number
from .refusal import Refusal

type Settings = Mapping[str, Any]


class FieldType(StrEnum):
    """How a setting is entered, and the JSON that it is kept as. Numbers are kept as typed: "3/7"."""

    TEXT = "text"  # str
    LINES = "lines"  # str of several lines
    INTEGER = "integer"  # int
    NUMBER = "number"  # str
    BOOLEAN = "boolean"  # bool
    CHOICE = "choice"  # str, one of the field's choices
    LIST = "list"  # [str]
    MATRIX = "matrix"  # [[str]]: the first row and the first column are labels
    GRID = "grid"  # [[str]]: each cell holds the letters of the events that contain it
    COLUMN = "column"  # str, a column of the dataset
    COLUMNS = "columns"  # [str]
    QUERY = "query"  # [[column, value]]


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    type: FieldType
    default: Any
    help: str = ""
    choices: tuple[tuple[str, str], ...] = ()  # (value, label); for a grid, (letter, event)
    advanced: bool = False
    convention: bool = False  # a rule, not data: a regrade applies its new value to stored variants
    varying: bool = False  # matters only when each student has a variant


def rational(text: str, field: str, what: str) -> Fraction:
    """An author's number, read as a student's is. `what` names it in a refusal."""
    try:
        value = read_number(str(text)).value if str(text).strip() else None
    except Refusal as refusal:
        raise Refusal(f"{what}: {refusal}", field) from refusal
    if not isinstance(value, Fraction):
        raise Refusal(f"{what} must be a decimal or a fraction.", field)
    return value


def probability(text: str, field: str, what: str) -> Fraction:
    value = rational(text, field, what)
    if not 0 <= value <= 1:
        raise Refusal(f"{what} is {text}, but a probability lies between 0 and 1.", field)
    return value
