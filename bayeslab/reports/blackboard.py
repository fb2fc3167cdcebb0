"""Filling in a teacher's download from Blackboard, whose headings hold the ids that its import needs."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from bayeslab.attempts.grading import to_points
from bayeslab.courses.models import Course
from bayeslab.courses.roster.planning import match_members
from bayeslab.courses.roster.reading import Member, roster_in
from classifier.engine.refusal import Refusal
from classifier.tables import read_grid
from classifier.tables.writing import Cell

from .gradebook import Column, Entry, Gradebook, Student

# A calculated column has "up to" before its points, and cannot be uploaded.
SCORE_HEADING = re.compile(
    r"(?P<title>.*?) ?\[Total Pts: (?P<whole>\d{1,6}(?:,\d{3})?)(?:[.,](?P<part>\d{1,5}))? Score\] ?\|\d+",
    re.IGNORECASE,
)
MAX_CELLS = 200_000


class Target(NamedTuple):
    """A column of the download that takes scores."""

    at: int
    title: str
    possible: Fraction


@dataclass(frozen=True)
class Download:
    rows: dict[int, Sequence[str]]  # by line, the headings first
    targets: list[Target]
    lines: dict[int, int]  # for each matched student's enrolment
    strangers: list[Member]

    def unmatched(self, book: Gradebook) -> list[Student]:
        return [row.student for row in book.rows if row.student.pk not in self.lines]

    def filled(self, book: Gradebook, chosen: Mapping[int, Target]) -> list[list[Cell]]:
        """The download with the grades of each assignment, by id, in its target. All else is as it was."""
        rows: dict[int, list[Cell]] = {line: list(cells) for line, cells in self.rows.items()}
        for student, entries in book.rows:
            for column, entry in zip(book.columns, entries, strict=True):
                if student.pk in self.lines and column.pk in chosen and entry.is_graded:
                    target = chosen[column.pk]
                    rows[self.lines[student.pk]][target.at] = _scaled(entry, column, target)
        return list(rows.values())


def _scaled(entry: Entry, column: Column, target: Target) -> Cell:
    if not (entry.earned and column.possible and target.possible):
        return entry.points
    return to_points(entry.earned * target.possible / Fraction(column.possible))


def read_download(course: Course, content: bytes | str, name: str = "") -> Download:
    grid = read_grid(content, name, header=False)
    if len(grid.lines) * len(grid.columns) > MAX_CELLS:
        raise Refusal(f"The file has more than the limit of {MAX_CELLS:,} cells. Download fewer columns.")
    rows: dict[int, Sequence[str]] = dict(zip(grid.lines, grid.rows, strict=True))
    targets = [target for at, heading in enumerate(grid.rows[0]) if (target := _target(at, heading))]
    if not targets:
        raise Refusal(
            "No column has a heading such as “Homework 1 [Total Pts: 20 Score] |1672899”. In Blackboard, "
            "make a column that is shown as a score for each assignment, then download the grades again."
        )
    members = roster_in(list(rows.items())).members
    if not any(member.login_id for member in members):
        raise Refusal("The file has no “Username” column, which Blackboard needs. Download the grades again.")
    matches = match_members(course, members)
    lines: dict[int, int] = {}
    for member, student in matches.items():
        if student and (first := lines.setdefault(student.pk, member.line)) != member.line:
            raise Refusal(f"Rows {first} and {member.line} both match {student}. Remove or correct one.")
    return Download(rows, targets, lines, [member for member, student in matches.items() if not student])


def _target(at: int, heading: str) -> Target | None:
    if found := SCORE_HEADING.fullmatch(" ".join(heading.split())):
        return Target(at, found["title"], Fraction(f"{found['whole'].replace(',', '')}.{found['part'] or 0}"))
    return None
