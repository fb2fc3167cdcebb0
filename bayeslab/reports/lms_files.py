"""The gradebook in the forms that Canvas and Moodle import."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from bayeslab.attempts.models import Status
from classifier.tables import fold
from classifier.tables.writing import Cell

from .gradebook import Entry, Gradebook, Student

# Canvas ignores a column whose heading holds the name of one of its own totals.
CANVAS_TOTAL = re.compile(r"(Current|Final|Override) (Score|Points|Grade|Status)", re.IGNORECASE)
# It takes a number in round brackets for the id of one of its assignments.
CANVAS_ID = re.compile(r"\((\d+)\)")


@dataclass(frozen=True)
class LmsFile:
    rows: list[Sequence[Cell]]
    unmatched: list[Student]
    key: str = ""  # the heading of the column by which the LMS is to find students


def for_canvas(book: Gradebook) -> LmsFile:
    """Students with no ID come first, since Canvas has only their names to go on."""
    titles = (CANVAS_ID.sub(r"[\1]", CANVAS_TOTAL.sub(r"\1-\2", column.title)) for column in book.columns)
    rows: list[Sequence[Cell]] = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *titles],
        ["    Points Possible", "", "", "", "", *(column.possible for column in book.columns)],
    ]
    for who, entries in sorted(book.rows, key=lambda row: _has_id(row.student)):
        ids = who.name, who.canvas_id, who.student_id, who.login_id, who.section
        rows.append([*ids, *map(_canvas_cell, entries)])
    return LmsFile(rows, [row.student for row in book.rows if not _has_id(row.student)])


def _has_id(student: Student) -> bool:
    return bool(student.canvas_id or student.student_id or student.login_id)


def _canvas_cell(entry: Entry) -> Cell:
    if entry.is_graded:
        return entry.points
    return "EX" if entry.status == Status.EXCUSED else None


def for_moodle(book: Gradebook) -> LmsFile:
    """One row that Moodle cannot match aborts its import, so such students are left out."""
    students = [row.student for row in book.rows]
    # Students type their own account's address, so it is trusted only where there is no roster.
    typed = not book.course.has_roster
    keys = {
        "Email address": [each.roster_email or (each.account_email if typed else "") for each in students],
        "ID number": [each.student_id for each in students],
        "Username": [each.login_id for each in students],
    }
    usable = {heading: _unshared(values) for heading, values in keys.items()}
    key = max(usable, key=lambda heading: sum(map(bool, usable[heading])))
    titles = (title for column in book.columns for title in (column.title, f"{column.title} (status)"))
    rows: list[Sequence[Cell]] = [[key, "Name", *titles]]
    for value, (who, entries) in zip(usable[key], book.rows, strict=True):
        if value:
            pairs = ((entry.points, None) if entry.is_graded else ("-", entry.label) for entry in entries)
            rows.append([value, who.name, *(cell for pair in pairs for cell in pair)])
    return LmsFile(rows, [who for who, value in zip(students, usable[key], strict=True) if not value], key)


def _unshared(values: list[str]) -> list[str]:
    times = Counter(map(fold, values))
    return [value if times[fold(value)] == 1 else "" for value in values]
