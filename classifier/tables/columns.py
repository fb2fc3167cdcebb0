"""From a grid and the author's choices to a typed table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from classifier.engine.refusal import Refusal
from classifier.engine.table import Column, ColumnType, Table, listing

from . import detection, numerals
from .cells import Cells, Choice, category_key
from .grid import Grid
from .spelling import find
from .trimming import observations


@dataclass(frozen=True)
class ColumnReading:
    """How one column was read. It has its `column`, or is ignored, or has a `problem`."""

    name: str
    type: ColumnType
    column: Column | None = None
    ignored_because: str = ""
    problem: Refusal | None = None
    missing: Mapping[str, int] = field(default_factory=dict)
    """How many cells hold each mark for a missing value."""
    merged: Mapping[str, list[str]] = field(default_factory=dict)
    decimal_mark: str = ""
    unit: str = ""

    @property
    def notes(self) -> list[str]:
        if self.ignored_because:
            return [f"Ignored “{self.name}”: {self.ignored_because}."]
        notes = [
            f"In “{self.name}”, read {listing(cells)} as {value}." for value, cells in self.merged.items()
        ]
        return notes[:5] + ([f"“{self.name}” is in {self.unit}."] if self.unit else [])

    def value(self, typed: str) -> str:
        """A value typed elsewhere, in the column's own spelling. An unknown category comes back as typed."""
        if self.type is ColumnType.NUMERIC:
            return self._number(typed.strip())
        if self.type is ColumnType.TEXT or self.column is None:
            return typed
        values, key = self.column.values, category_key(typed)
        return find(typed, values) or next((v for v in values if category_key(v) == key), typed.strip())

    def _number(self, typed: str) -> str:
        numeral = numerals.parse(typed)
        if numeral is None or (numeral.unit and numeral.unit.casefold() != self.unit.casefold()):
            raise Refusal(f"“{self.name}” is numeric, and “{typed[:60]}” is not a number.")
        if numeral.ambiguous and "," in typed and not self.decimal_mark:
            raise Refusal(
                f"For “{self.name}”, write {typed} as {numeral.with_point} or {numeral.with_comma}."
            )
        return numeral.value(self.decimal_mark if "," in typed else ".")


class Survey:
    """A grid's rows of data, with each column read when it is asked for."""

    def __init__(self, grid: Grid, choices: Mapping[str, Choice] | None = None) -> None:
        self.grid, self.choices = observations(grid), choices or {}
        self._columns = dict(zip(self.grid.header, self.grid.columns, strict=True))
        self._readings: dict[str, ColumnReading] = {}

    def read(self, name: str) -> ColumnReading:
        if name not in self._readings:
            self._readings[name] = self._read(name)
        return self._readings[name]

    def table(self, names: tuple[str, ...] | None = None) -> Table:
        """Of these columns, or of all."""
        return table_from([self.read(name) for name in names or self.grid.header])

    def _read(self, name: str) -> ColumnReading:
        choice, source = self.choices.get(name, Choice()), self.grid.source
        cells = Cells(name, self._columns[name], self.grid.lines, choice)
        detected, why = self._detect(cells)
        type = choice.type or source.types.get(name) or detected
        reading = ColumnReading(name, type, missing=cells.marks)
        wanted = choice.ignored is False or choice.type or name in source.values
        if choice.ignored or (why and not wanted):
            return replace(reading, ignored_because=why or "you chose to")
        try:
            if not cells.filled:
                raise Refusal(f"Every cell of “{name}” is empty or missing.")
            if type is ColumnType.NUMERIC:
                column, mark, unit = cells.as_numbers(self._usual_mark)
                return replace(reading, column=column, decimal_mark=mark, unit=unit)
            if type is ColumnType.TEXT:
                return replace(reading, column=cells.as_text())
            column, merged = cells.as_categories(source.values.get(name, ()))
            return replace(reading, column=column, merged=merged)
        except Refusal as problem:
            return replace(reading, problem=problem.with_traceback(None))  # It would hold every cell.

    def _detect(self, cells: Cells) -> tuple[ColumnType, str]:
        """Its likeliest type, and any reason to ignore it."""
        name, filled, numbers = cells.name, cells.filled, cells.numbers()
        if not filled:
            return ColumnType.CATEGORICAL, "it is empty"
        if numbers:
            type = ColumnType.CATEGORICAL if detection.are_codes(numbers, filled) else ColumnType.NUMERIC
        else:
            type = (
                ColumnType.TEXT
                if detection.are_words(name, cells.distinct, filled)
                else ColumnType.CATEGORICAL
            )
        leads = name == self.grid.header[0]
        if leads and name in self.grid.unnamed and len(cells.distinct) == filled:
            return type, "it names the rows"
        return type, detection.reason_to_ignore(name, type, numbers or cells.distinct, filled, leads=leads)

    def _usual_mark(self, cell: str) -> str:
        """For 1.234 or 1,234: the mark of the file's other numbers, or that which its delimiter implies."""
        likely = "," if self.grid.source.delimiter == ";" else "."
        return self._proven_mark or (likely if likely in cell else "")

    @cached_property
    def _proven_mark(self) -> str:
        cells = {cell for column in self.grid.columns[:200] for cell in column[:200]}
        return numerals.proven_mark(map(numerals.parse, cells))


def table_from(readings: Sequence[ColumnReading]) -> Table:
    """The columns that are not ignored. Raises the first one's problem."""
    for reading in readings:
        if reading.problem:
            raise Refusal(str(reading.problem), reading.problem.field)
    if not (columns := tuple(reading.column for reading in readings if reading.column)):
        raise Refusal("Every column is ignored. Give a type to those that you need.")
    return Table(columns)


def build_table(grid: Grid, choices: Mapping[str, Choice] | None = None) -> Table:
    """The typed table, with whatever `choices` leaves unsaid detected."""
    return Survey(grid, choices).table()
