"""The data on the bench: a dataset or a pasted table, with edits to its cells."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple, Self

from django.http import QueryDict

from bayeslab.courses.views.pages import number
from classifier.engine.refusal import Refusal
from classifier.engine.table import Column, ColumnType, Table
from classifier.tables import ColumnReading, Survey, read_grid
from classifier.tables.cells import MISSING_MARKS
from classifier.tables.delimited import without_invisibles

from .address import DAMAGED, pack, unpack

MOST_ROWS, MOST_COLUMNS = 10_000, 30
MOST_ADDED = 100
PAGE = 20


def check_size(rows: int, columns: int) -> None:
    if rows > MOST_ROWS or columns > MOST_COLUMNS:
        raise Refusal(
            f"The lab takes up to {MOST_ROWS:,} rows and {MOST_COLUMNS} columns, "
            f"and this table has {rows:,} and {columns:,}. Use part of it."
        )


@lru_cache(maxsize=16)
def read_pasted(packed: str) -> tuple[Table, tuple[str, ...]]:
    """The table, and notes on how it was read."""
    grid = read_grid(unpack(packed))
    check_size(len(grid.lines), len(grid.header))
    survey = Survey(grid)
    notes = (note for name in grid.header for note in survey.read(name).notes)
    return survey.table(), (*survey.grid.notes, *notes)


class Cell(NamedTuple):
    name: str  # in the form
    text: str
    edited: bool


@dataclass(frozen=True, eq=False)
class Rows:
    original: Table
    edits: dict[tuple[int, int], str]  # by row and column, as typed; a row past the end is a new one

    @classmethod
    def read(cls, original: Table, packed: str, post: QueryDict) -> Self:
        """The edits in the address, then the cells of the form."""
        typed = [line.partition("=")[::2] for line in unpack(packed).splitlines()]
        typed += [
            (name.removeprefix("cell-"), post.get(name, "")) for name in post if name.startswith("cell-")
        ]
        plain, edits = cls(original, {}), {}
        for place, text in typed:
            row, at = map(number, place.partition("-")[::2])
            if row >= original.size + MOST_ADDED or at >= len(original.columns):
                raise Refusal(DAMAGED)
            edits[row, at] = _tidy(text)
        return cls(original, {at: text for at, text in edits.items() if text != _tidy(plain.text(*at))})

    @property
    def packed(self) -> str:
        return pack("\n".join(f"{row}-{at}={text}" for (row, at), text in sorted(self.edits.items())))

    @cached_property
    def size(self) -> int:
        return max([self.original.size, *(row + 1 for row, _ in self.edits)])

    def text(self, row: int, at: int) -> str:
        if (row, at) in self.edits:
            return self.edits[row, at]
        column = self.original.columns[at]
        return column.values[column.codes[row]] if row < len(column.codes) and column.codes[row] >= 0 else ""

    def height(self, editable: bool) -> int:
        """With an empty row to type in, while there is room."""
        return min(self.size + editable, self.original.size + MOST_ADDED)

    def pages(self, editable: bool) -> int:
        return -(-self.height(editable) // PAGE)

    def page(self, page: int, editable: bool) -> dict[int, list[Cell]]:
        across = range(len(self.original.columns))
        return {
            row + 1: [Cell(f"cell-{row}-{at}", self.text(row, at), (row, at) in self.edits) for at in across]
            for row in range((page - 1) * PAGE, min(page * PAGE, self.height(editable)))
        }

    def table(self) -> Table:
        if not self.edits:
            return self.original
        return Table(tuple(self._edited(at, column) for at, column in enumerate(self.original.columns)))

    def _edited(self, at: int, column: Column) -> Column:
        cells = column.cells() + [None] * (self.size - self.original.size)
        declared = column.values if column.type is ColumnType.CATEGORICAL else ()
        for (row, across), text in self.edits.items():
            if across != at:
                continue
            try:
                value = (
                    None
                    if text in ("", *MISSING_MARKS)
                    else ColumnReading(column.name, column.type, column).value(text)
                )
            except Refusal as refusal:
                raise Refusal(f"Row {row + 1}: {refusal} Correct that cell, or empty it.") from None
            cells[row] = value
        return Column.from_cells(column.name, column.type, cells, declared)


def _tidy(text: str) -> str:
    return " ".join(without_invisibles(text).split())
