"""Students from a plain list, or from an export of Canvas, Moodle or Blackboard."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from classifier.engine.refusal import Refusal
from classifier.tables import fold, read_grid
from classifier.tables.delimited import split, without_invisibles
from classifier.tables.trimming import TOTAL

MAX_STUDENTS = 10_000
MAX_LENGTH = 200
# Each heading, without case, spaces or punctuation.
HEADINGS = {
    "name": ("name", "student", "fullname", "studentname", "姓名"),
    "first": ("firstname", "givenname", "forename", "first"),
    "last": ("lastname", "surname", "familyname", "last"),
    "email": ("email", "emailaddress", "mail", "studentemail", "邮箱"),
    "student_id": ("sisuserid", "idnumber", "studentid", "studentnumber", "studentno", "matricno", "学号"),
    "login_id": ("sisloginid", "username", "login", "loginid", "netid"),
    "id": ("id",),
    "section": ("section", "sections", "group", "groups", "班级"),
}
CANVAS_SIGNS = {"sisuserid", "sisloginid", "pointspossible"}
MEANINGS = {heading: meaning for meaning, headings in HEADINGS.items() for heading in headings}
NAMED_ADDRESS = re.compile(r"([^<>]*)<([^<>]+)>")
NO_VALUE = ("n/a", "#n/a", "-", "--", "?", "none")
ROUNDED_NUMBER = re.compile(r"\d(?:[.,]\d+)?E\+\d+")
type Row = tuple[int, Sequence[str]]


class Member(NamedTuple):
    line: int
    name: str = ""
    email: str = ""
    student_id: str = ""
    login_id: str = ""
    canvas_id: str = ""
    section: str = ""

    @property
    def label(self) -> str:
        return self.name or self.email or self.login_id or self.student_id or self.canvas_id


@dataclass(frozen=True)
class Roster:
    kind: str
    members: list[Member]
    notes: tuple[str, ...] = ()


def read_roster(content: bytes | str, name: str = "") -> Roster:
    return roster_in(*_rows(content, name))


def roster_in(rows: list[Row], notes: tuple[str, ...] = ()) -> Roster:
    top, *below = rows
    kind, columns = _layout(top[1], below)
    if columns:
        # Pasting two exports together repeats the heading row.
        members = [_from_columns(row, columns, kind) for row in below if row[1] != top[1]]
    else:
        # Headings in another language show themselves by a word above the column of addresses.
        email = _email_column(below)
        has_headings = bool(email and any(top[1][email : email + 1]) and "@" not in "".join(top[1]))
        members = [member for row in rows[has_headings:] for member in _from_cells(row)]
    members = [_checked(member) for member in members if _is_student(member, kind)]
    if columns and members and _is_footer(members[-1]):
        footer = members.pop()
        notes += (f"Left out as a total: row {footer.line}, “{footer.name}”.",)
    if not members:
        raise Refusal("No students were found. Give one a line, with a name, an email address or both.")
    if len(members) > MAX_STUDENTS:
        raise Refusal(f"The list has more than the limit of {MAX_STUDENTS:,} students. Import it in parts.")
    return Roster(kind, members, notes)


def _rows(content: bytes | str, name: str) -> tuple[list[Row], tuple[str, ...]]:
    if isinstance(content, str):
        # A typed list is no table: one line may have a name and an address, and the next an address alone.
        lines = [[cell.strip() for cell in row] for row in split(without_invisibles(content))[0]]
        rows: list[Row] = [(line, cells) for line, cells in enumerate(lines, 1) if any(cells)]
        if rows and not any(_heading(cell) in MEANINGS for _, cells in rows[:5] for cell in cells):
            return rows, ()
    grid = read_grid(content, name, header=False)
    return list(zip(grid.lines, grid.rows, strict=True)), grid.notes


def _heading(cell: str) -> str:
    return re.sub(r"[\W_]+", "", fold(cell))


def _layout(top: Sequence[str], below: list[Row]) -> tuple[str, dict[str, int]]:
    """What sort of file this is, and the position of each column that matters. None without headings."""
    if any("@" in cell for cell in top):
        return "plain list", {}
    headings = list(map(_heading, top))
    columns: dict[str, int] = {}
    for at, heading in enumerate(headings):
        if heading in MEANINGS:
            columns.setdefault(MEANINGS[heading], at)
    # A list of one's own may well have Canvas's three headings, but not the rest.
    signs = {*headings, *(_heading(cell) for _, cells in below[:3] for cell in cells)}
    if {"student", "id", "section"} <= set(headings) and signs & CANVAS_SIGNS and "email" not in columns:
        return "Canvas export", {**columns, "canvas_id": columns["id"]}
    if {"last", "first", "login_id", "student_id"} <= columns.keys() and "email" not in columns:
        return "Blackboard export", columns
    if "id" in columns:
        columns.setdefault("student_id", columns["id"])
    email = columns.get("email", _email_column(below))
    if email is not None and (columns or email >= 3):
        columns["email"] = email
    if email is not None and email >= 3 and not columns.keys() & {"name", "first", "last"}:
        # Moodle translates its headings, but keeps the columns in order.
        return "Moodle export", {"first": 0, "last": 1, "student_id": 2, **columns}
    return ("Moodle export" if "idnumber" in headings else "plain list"), columns


def _email_column(rows: list[Row]) -> int | None:
    columns = zip_longest(*(cells for _, cells in rows[:20]), fillvalue="")
    mostly = (
        at for at, column in enumerate(columns) if 2 * sum("@" in cell for cell in column) > len(column)
    )
    return next(mostly, None)


def _from_columns(row: Row, columns: dict[str, int], kind: str) -> Member:
    line, cells = row
    found = {meaning: " ".join(cells[at].split()) for meaning, at in columns.items() if at < len(cells)}
    first, last, name = found.pop("first", ""), found.pop("last", ""), found.pop("name", "")
    found = {meaning: cell for meaning, cell in found.items() if fold(cell) not in NO_VALUE}
    if kind == "Canvas export":
        last, _, first = name.partition(", ")
    elif not (first and last) and f" {first or last} " in f" {name.replace(',', ' ')} " and " " in name:
        first, last = name, ""
    elif not (first and last):
        # Beside a column for one half of the name, "Name" is the other half.
        first, last = (first, name) if first else (name, last)
    found.pop("id", None)
    for meaning in found.keys() & {"student_id", "canvas_id"}:
        # A program that took the IDs for numbers writes 501 as 501.0.
        found[meaning] = re.sub(r"^(\d+)\.0+$", r"\1", found[meaning])
    return Member(line, f"{first} {last}".strip(), **found)


def _from_cells(row: Row) -> Iterator[Member]:
    """Without headings each cell speaks for itself, and a line of addresses is several students."""
    line, cells = row
    filled = [" ".join(cell.split()) for cell in cells if cell]
    several = sum("@" in cell for cell in filled) > 1
    for group in [[cell] for cell in filled if "@" in cell] if several else [filled]:
        names: list[str] = []
        found: dict[str, str] = {}
        for cell in group:
            if named := NAMED_ADDRESS.fullmatch(cell):
                names += named[1].strip(' "').split()
                found["email"] = named[2].strip()
            elif "@" in cell:
                *words, found["email"] = cell.split()
                names += words
            elif " " not in cell and (any(map(str.isdigit, cell)) or (cell.islower() and len(group) == 1)):
                meaning = "student_id" if cell[0].isdigit() else "login_id"
                if meaning in found:
                    raise Refusal(
                        f"Row {line} has both “{found[meaning]}” and “{cell}”. Add a first row that names "
                        "the columns, such as: Name, Email, Student ID, Section."
                    )
                found[meaning] = cell
            else:
                names.append(cell)
        yield Member(line, " ".join(names), **found)


def _is_student(member: Member, kind: str) -> bool:
    if kind == "Canvas export":
        return bool(member.canvas_id) and not (member.name == "Test Student" and not member.student_id)
    return any(map(str.isalnum, member.label)) and not member.login_id.endswith("_previewuser")


def _is_footer(member: Member) -> bool:
    """Such as `Total` or `24 students`, with nothing that a student would be known by."""
    is_count = TOTAL.fullmatch(fold(member.name)) or member.name[:1].isdigit()
    return bool(is_count) and member == Member(member.line, member.name)


def _checked(member: Member) -> Member:
    for value in member[1:]:
        if len(value) > MAX_LENGTH:
            raise Refusal(f"Row {member.line} has a cell of over {MAX_LENGTH} characters: “{value[:30]}…”.")
    for number in (member.student_id, member.login_id, member.canvas_id):
        if ROUNDED_NUMBER.fullmatch(number):
            raise Refusal(
                f"Row {member.line} has the ID {number}, which a spreadsheet has rounded. "
                "Download the export again and import it without opening it."
            )
    if member.email:
        try:
            validate_email(member.email)
        except ValidationError:
            raise Refusal(f"Row {member.line}: “{member.email}” is not an email address.") from None
    return member
