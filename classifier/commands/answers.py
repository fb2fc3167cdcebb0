"""A table of students' answers: a `student` column, and a column for each step asked."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from classifier.engine.refusal import Refusal
from classifier.tables import Grid, find
from classifier.tables.spelling import squash

from .running import tell

_VALUE = re.compile(r"(?<==)(-?\d+)(?:[.,](\d*?)0*)?(?=[|,)])")


@dataclass(frozen=True)
class Answers:
    student: str
    answers: dict[str, str]
    """The text typed for each slot asked, in the order of the columns."""


def read_sheets(
    grid: Grid, slots: Mapping[str, str], note: Callable[[list[str]], None] = tell
) -> list[Answers]:
    """`slots` gives the slot of each step's name. `note` is told of each column that is left out."""
    students = grid.name("student")
    asked: dict[str, str] = {}
    for heading in grid.header:
        if heading == students:
            continue
        if (slot := _slot(heading, slots)) is None:
            note([f"Ignored the answers' column “{heading}”, which is not a step."])
        elif (first := asked.setdefault(slot, heading)) != heading:
            raise Refusal(f"The columns “{first}” and “{heading}” are the same step. Keep one.")
    if not asked:
        raise Refusal("The answers have no column for a step. Head each with its name, as solve prints it.")
    grid.refuse_dates(asked.values())
    columns = {slot: grid.column(heading) for slot, heading in asked.items()}
    sheets = []
    for at, (line, student) in enumerate(zip(grid.lines, grid.column(students), strict=True)):
        if not student:
            raise Refusal(f"Row {line} of the answers names no student.")
        sheets.append(Answers(student, {slot: cells[at] for slot, cells in columns.items()}))
    return sheets


def _slot(heading: str, slots: Mapping[str, str]) -> str | None:
    """None for a column such as a form's timestamp. One that looks like a mistyped step is refused."""
    if name := heading if heading in slots else find(heading, slots):
        return slots[name]
    key = _key(heading)
    if len(alike := [name for name in slots if _key(name) == key]) == 1:
        return slots[alike[0]]
    from difflib import get_close_matches

    near = "".join(f" Is it {name}?" for name in get_close_matches(heading, slots, n=1))
    if not near and not any(sign in heading for sign in "(=|"):
        return None
    raise Refusal(f"The answers' column “{heading}” is not the name of a step.{near}")


def _key(name: str) -> str:
    """The same for values written 1.50, 1.5 and 1,5."""
    return _VALUE.sub(lambda value: f"{value[1]}.{value[2] or ''}", squash(name))
