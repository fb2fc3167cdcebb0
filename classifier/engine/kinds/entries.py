"""Reads the numbers, names and small tables that an author enters, within limits."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from ..fields import Settings, probability, rational
from ..numbers import exact, terminates, written
from ..refusal import Refusal

LONGEST_NAME = 40
LARGEST = 10**9


class Matrix(NamedTuple):
    columns: tuple[str, ...]
    rows: tuple[str, ...]
    cells: tuple[tuple[str, ...], ...]


def number(text: str, field: str, what: str) -> Fraction:
    """A number short enough for `written` to show a student exactly."""
    value = rational(text, field, what)
    if value and not Fraction(1, LARGEST) <= abs(value) <= LARGEST:
        raise Refusal(f"{what} is too large or too small to work with by hand.", field)
    if not (terminates(value, 8) or exact(value, 7)):
        raise Refusal(f"{what} has too many digits. Give at most 8, or a fraction of at most 7.", field)
    return value


def chance(text: str, field: str, what: str) -> Fraction:
    number(text, field, what)
    return probability(text, field, what)


def whole(text: str | int, field: str, what: str, least: int, most: int) -> int:
    value = rational(str(text), field, what)
    if value.denominator != 1 or not least <= value <= most:
        raise Refusal(f"{what} must be a whole number from {least} to {most}.", field)
    return int(value)


def name(text: str, field: str, what: str) -> str:
    tidy = " ".join(str(text).split())
    if not 0 < len(tidy) <= LONGEST_NAME:
        raise Refusal(f"{what} needs a name of 1 to {LONGEST_NAME} characters.", field)
    return tidy


def names(texts: Iterable[str], field: str, what: str) -> tuple[str, ...]:
    tidy = tuple(name(text, field, f"Each {what}") for text in texts)
    for at, label in enumerate(tidy):
        if label in tidy[:at]:
            raise Refusal(f"The {what} “{label}” appears twice. Give each one once.", field)
    return tidy


def matrix(settings: Settings, field: str, rows: range, columns: range) -> Matrix:
    """A table whose first row and column are labels. Wholly empty rows are passed over."""
    lines = [[str(cell).strip() for cell in line] for line in settings[field]]
    header, *body = [line for line in lines if any(line)] or [[]]
    for size, allowed, what in ((len(body), rows, "row"), (len(header) - 1, columns, "column")):
        if size not in allowed:
            wanted = f"{allowed[0]} to {allowed[-1]} {what}s" if len(allowed) > 1 else f"one {what}"
            raise Refusal(f"The table needs {wanted} of numbers, besides its headings.", field)
    if any(len(line) != len(header) for line in body):
        raise Refusal("Every row of the table needs one entry under each heading.", field)
    return Matrix(
        names(header[1:], field, "column"),
        names((line[0] for line in body), field, "row"),
        tuple(tuple(line[1:]) for line in body),
    )


def require_total_of_one(values: Sequence[Fraction], field: str) -> None:
    if sum(values) != 1:
        raise Refusal(
            f"The probabilities add up to {written(sum(values, Fraction()))}, not 1. "
            "Type a recurring decimal as a fraction, such as 1/3.",
            field,
        )
