"""A course's grades as a table. A grade that is not a number yet is never counted as 0."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet, Value
from django.db.models.functions import Coalesce, Lower, NullIf
from django.utils.text import slugify

from bayeslab.attempts.grading import to_points
from bayeslab.attempts.models import Grade, Status
from bayeslab.courses.models import Course, Enrolment
from classifier.tables import fold
from classifier.tables.writing import Cell

LABELS: dict[str, str] = {status.value: str(status.label) for status in Status}
GRADED = Status.GRADED.value


class Student(NamedTuple):
    pk: int
    name: str
    username: str
    account_email: str
    roster_email: str
    student_id: str
    login_id: str
    canvas_id: str
    section: str


class Column(NamedTuple):
    pk: int
    title: str  # no two are alike
    possible: Decimal


class Entry(NamedTuple):
    status: str = Status.NOT_STARTED.value
    earned: Fraction | None = None
    points: Decimal | None = None

    @property
    def is_graded(self) -> bool:
        return self.status == GRADED

    @property
    def label(self) -> str:
        return LABELS[self.status]


class Row(NamedTuple):
    student: Student
    entries: list[Entry]


class Total(NamedTuple):
    points: Decimal
    possible: Decimal

    @property
    def percentage(self) -> Decimal | None:
        return to_points(100 * Fraction(self.points) / Fraction(self.possible)) if self.possible else None


@dataclass(frozen=True)
class Gradebook:
    course: Course
    columns: list[Column]
    rows: list[Row]

    def total(self, row: Row) -> Total | None:
        """The sum of the points as shown, over the assignments that are graded."""
        points, possible, counted = Decimal(0), Decimal(0), False
        for column, entry in zip(self.columns, row.entries, strict=True):
            if entry.status == GRADED and entry.points is not None:
                points, possible, counted = points + entry.points, possible + column.possible, True
        return Total(points, possible) if counted else None

    def means(self) -> list[Decimal | None]:
        """Of each assignment's graded students."""
        columns = zip(*(row.entries for row in self.rows), strict=True)
        graded = ([entry.points or 0 for entry in column if entry.status == GRADED] for column in columns)
        return [to_points(Fraction(sum(points)) / len(points)) if points else None for points in graded]

    def file_name(self, ending: str) -> str:
        return f"{slugify(str(self.course), allow_unicode=True) or 'course'}-{ending}"

    def table(self) -> Iterator[Sequence[Cell]]:
        """The rows of a spreadsheet."""
        titles = (f"{column.title} (out of {plain(column.possible)})" for column in self.columns)
        yield ["Name", "Username", "Email", "Student ID", "Section", *titles, "Total", "Out of", "Percentage"]
        for row in self.rows:
            who, total = row.student, self.total(row)
            yield [
                *(who.name, who.username, who.roster_email or who.account_email, who.student_id, who.section),
                *(entry.points if entry.is_graded else entry.label for entry in row.entries),
                *((*total, total.percentage) if total else (None, None, None)),
            ]


def plain(points: Decimal) -> str:
    return f"{points.normalize():f}"


def students_in(enrolments: QuerySet[Enrolment]) -> list[Student]:
    named = enrolments.annotate(name=Coalesce(NullIf("user__name", Value("")), "user__username"))
    ids = ("roster_email", "student_id", "login_id", "canvas_id", "section")
    found = named.order_by(Lower("name"), "pk").values_list(
        "pk", "name", "user__username", "user__email", *ids
    )
    return list(map(Student._make, found))


def gradebook(course: Course, search: str = "", section: str = "") -> Gradebook:
    """The current students' grades for each assignment that is published or has been worked on."""
    worked = Grade.objects.filter(assignment=OuterRef("pk"), points__isnull=False)
    assignments = list(course.assignments.filter(Q(published=True) | Exists(worked)).with_totals())
    titles = distinct(each.title for each in assignments)
    columns = [
        Column(each.pk, title, to_points(Fraction(each.points)))
        for each, title in zip(assignments, titles, strict=True)
    ]

    enrolments = course.enrolments.students().matching(search, section)
    rows = {student.pk: Row(student, [Entry()] * len(columns)) for student in students_in(enrolments)}
    places = {column.pk: at for at, column in enumerate(columns)}
    grades = Grade.objects.filter(assignment__in=places, enrolment__in=enrolments)
    # A class's grades take few distinct values, and rounding one again is quicker than fetching a decimal.
    entries: dict[tuple[str, object], Entry] = {}
    for student, assignment, status, earned in grades.values_list(
        "enrolment", "assignment", "status", "earned"
    ):
        key = status, earned and earned.as_integer_ratio()
        if key not in entries:
            entries[key] = Entry(status, earned, None if earned is None else to_points(earned))
        if student in rows:
            rows[student].entries[places[assignment]] = entries[key]
    return Gradebook(course, columns, list(rows.values()))


def distinct(titles: Iterable[str]) -> list[str]:
    """The titles, with a number after each repeat."""
    seen: Counter[str] = Counter()
    found = []
    for title in titles:
        seen[fold(title)] += 1
        found.append(title if seen[fold(title)] == 1 else f"{title} #{seen[fold(title)]}")
    return found
