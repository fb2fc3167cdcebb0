"""A user's table as text, before any cell is given a meaning."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from classifier.engine.refusal import Refusal
from classifier.engine.table import ColumnType, no_such_column

from .spelling import find

_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
# What a spreadsheet makes of 3/7, 1-5 or 1:2, in a workbook or in the CSV saved from it.
DATE = re.compile(
    rf"\d\d?[- ]{_MONTH}(?:[- ]\d{{2,4}})?(?: [\d:.]+)?|{_MONTH}-\d\d|\d\d?:\d\d:\d\d"
    r"|\d{4}-\d\d-\d\d(?:[ T][\d:.]+)?|\d\d?[/.]\d\d?[/.](?:19|20)\d\d",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Source:
    """How a file was opened, and what it declares about its columns."""

    encoding: str = ""
    delimiter: str = ""
    sheet: str = ""
    sheets: tuple[str, ...] = ()
    types: Mapping[str, ColumnType] = field(default_factory=dict)
    values: Mapping[str, tuple[str, ...]] = field(default_factory=dict)


class NoTable(Refusal):
    """The file was opened, so another sheet, encoding or heading row may yet give a table."""

    def __init__(self, message: str, source: Source) -> None:
        super().__init__(message)
        self.source = source


@dataclass(frozen=True)
class Grid:
    """Cells as typed, but for the spaces round them; an empty cell is "". No two headings are the same."""

    header: tuple[str, ...]
    columns: tuple[Sequence[str], ...]
    lines: Sequence[int]
    """Each row's number in the file, as a spreadsheet shows it."""
    header_line: int
    """The heading row's number, or 0 if there is none."""
    source: Source = field(default_factory=Source)
    notes: tuple[str, ...] = ()
    """What was left out, in sentences for the person who gave the file."""
    short_lines: frozenset[int] = frozenset()
    """Rows that ended early, and were filled with empty cells."""
    unnamed: frozenset[str] = frozenset()
    """Headings made up for columns that had none."""

    @cached_property
    def rows(self) -> list[tuple[str, ...]]:
        return list(zip(*self.columns, strict=True))

    def name(self, typed: str) -> str:
        """The heading meant, whatever its case and spacing."""
        if (found := find(typed, self.header)) is None:
            raise no_such_column(typed, self.header)
        return found

    def column(self, name: str) -> Sequence[str]:
        return self.columns[self.header.index(self.name(name))]

    def refuse_dates(self, names: Iterable[str]) -> None:
        """Refuse these columns if a spreadsheet has turned what was typed in them into a date or a time."""
        for name in names:
            for line, cell in zip(self.lines, self.column(name), strict=True):
                if DATE.fullmatch(cell):
                    raise turned_into_date(line, name, cell)


def turned_into_date(line: int, name: str, cell: str) -> Refusal:
    return Refusal(
        f"Row {line} of “{name}” holds the date or time {cell}, as a spreadsheet makes of an entry like 3/7. "
        "Format the column as text and type it again."
    )
