"""One column's cells, given a meaning as categories, numbers or text."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count, islice

import numpy as np

from classifier.engine.refusal import Refusal
from classifier.engine.table import MISSING, Column, ColumnType

from . import numerals
from .grid import DATE, turned_into_date
from .spelling import fold
from .writing import unguarded

MISSING_MARKS = ("NA", "?", "N/A", "n/a", "na", "#N/A", "NaN", "nan")
_MISSING_NUMBERS = frozenset(("-", "--", "–", "—", ".", "null", "NULL", "Null", "Na", "N/a", "NAN", "n.a."))
_ERRORS = frozenset(("#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"))
_MOST_STRAYS = 3


@dataclass(frozen=True)
class Choice:
    """What the author has said about a column. The defaults leave everything to be detected."""

    type: ColumnType | None = None
    ignored: bool | None = None
    missing: tuple[str, ...] = MISSING_MARKS
    """The marks that mean a missing cell. An empty cell is always missing."""
    merged: Mapping[str, str] = field(default_factory=dict)
    """Spellings to be read as another: {"y": "yes"}."""
    exact_spellings: bool = False
    declared: tuple[str, ...] = ()
    """Values that a category can take although no row has them."""
    decimal_mark: str = ""


class Cells:
    """Work is done once for each distinct cell, and numpy spreads it over the rows."""

    def __init__(self, name: str, cells: Sequence[str], lines: Sequence[int], choice: Choice) -> None:
        self.name, self.lines, self.choice = name, lines, choice
        self._first: dict[str, int] = {}
        self._first_of_row = np.fromiter(map(self._first.setdefault, cells, count()), np.intp, len(cells))
        self._counts = np.bincount(self._first_of_row)
        marks = {"", *choice.missing}
        self.marks = {mark: self.count(mark) for mark in sorted(marks) if mark in self._first}
        for mark in self.marks:
            del self._first[mark]
        self.distinct = list(self._first)
        self.filled = len(cells) - sum(self.marks.values())

    def count(self, cell: str) -> int:
        return int(self._counts[self._first[cell]])

    def _line(self, cell: str) -> int:
        return self.lines[self._first[cell]]

    @cached_property
    def _plain(self) -> tuple[list[str], str] | None:
        return None if self.choice.merged else numerals.plain(self.distinct)

    @cached_property
    def _numerals(self) -> dict[str, numerals.Numeral | None]:
        """Each cell as a number or None, as far as the point where it is clearly no column of numbers."""
        parsed, strays = {}, 0
        for cell in self.distinct:
            if cell not in _MISSING_NUMBERS:
                parsed[cell] = numeral = numerals.parse(self.choice.merged.get(cell, cell))
                strays += numeral is None
                if strays > _MOST_STRAYS + len(self.distinct) // 20:
                    break
        return parsed

    def numbers(self) -> list[str] | None:
        """Its distinct numbers, if it is a column of numbers with at most a few stray cells."""
        if self._plain:
            return self._plain[0]
        numbers = {cell: numeral.value(".") for cell, numeral in self._numerals.items() if numeral}
        strays = [cell for cell, numeral in self._numerals.items() if not numeral]
        if not numbers or len(strays) > _MOST_STRAYS + len(self.distinct) // 20:
            return None
        if any(len(cell) > 3 and cell[0] == "0" and cell.isdigit() for cell in numbers):
            return None  # postcodes and the like
        if strays and (
            len(numbers) < max(3, 2 * len(strays)) or 4 * sum(map(self.count, strays)) > self.filled
        ):
            return None
        return list(numbers.values())

    def as_numbers(self, usual_mark: Callable[[str], str]) -> tuple[Column, str, str]:
        """The column, its decimal mark where known, and its unit.

        `usual_mark` gives the decimal mark for a cell like 1,234, where the column does not show its own.
        """
        if self._plain:
            numbers, mark = self._plain
            marked = map(numerals.parse, (cell for cell in self.distinct if mark in cell))
            proofs = (numeral and not numeral.ambiguous for numeral in marked)
            # Cheapest first: a column with three decimals throughout has no proof, however far one looks.
            sure = not mark or any(islice(proofs, 50))
            if sure or (self.choice.decimal_mark or usual_mark(mark)) == mark or any(proofs):
                return self._column(ColumnType.NUMERIC, numbers, np.arange(len(numbers))), mark, ""
        parsed = {}
        for cell, numeral in self._numerals.items():
            if numeral is None:
                raise self._not_a_number(cell)
            parsed[cell] = numeral
        mark = self.choice.decimal_mark or numerals.proven_mark(parsed.values())
        doubtful = next((cell for cell, numeral in parsed.items() if numeral.ambiguous), None)
        if doubtful and not (mark := mark or usual_mark(doubtful)):
            either = parsed[doubtful]
            raise Refusal(
                f"Row {self._line(doubtful)} of “{self.name}” holds {doubtful}, which could be "
                f"{either.with_point} or {either.with_comma}. Say which decimal mark the file uses.",
                "decimal_mark",
            )
        units = {fold(numeral.unit): cell for cell, numeral in parsed.items() if numeral.unit}
        bare = next((cell for cell, numeral in parsed.items() if not numeral.unit), None)
        mixed = list(units.values()) + ([bare] if bare and units.keys() & {"%", "k", "m"} else [])
        if len(mixed) > 1:
            one, other = (f"{cell} in row {self._line(cell)}" for cell in mixed[:2])
            raise Refusal(f"“{self.name}” mixes units: {one}, and {other}. Use one unit throughout.")
        values = [parsed[cell].value(mark) if cell in parsed else None for cell in self.distinct]
        return self._recoded(ColumnType.NUMERIC, values), mark, parsed[mixed[0]].unit if mixed else ""

    def _not_a_number(self, cell: str) -> Refusal:
        if DATE.fullmatch(cell):
            return turned_into_date(self._line(cell), self.name, cell)
        return Refusal(
            f"Row {self._line(cell)} of “{self.name}” holds “{cell[:60]}”, which is not a number. "
            "Correct it, leave it empty if it is missing, or make the column categorical."
        )

    def as_text(self) -> Column:
        return self._recoded(ColumnType.TEXT, list(map(unguarded, self.distinct)))

    def as_categories(self, declared: Sequence[str] = ()) -> tuple[Column, dict[str, list[str]]]:
        """The column, and the other spellings merged into each value. The commonest is shown."""
        self._refuse_damage()
        key = str if self.choice.exact_spellings else category_key
        renamed = {key(old): new for old, new in self.choice.merged.items()}
        named = {key(value): value for value in (*self.choice.declared, *renamed.values(), *declared)}
        spellings = defaultdict(list)
        for cell in self.distinct:
            spellings[key(renamed.get(key(cell), cell))].append(cell)
        shown: dict[str, str] = {}
        for same, cells in spellings.items():
            usual = named.get(same) or _tidy(max(cells, key=self.count))
            shown |= {cell: cell if cell in declared and same == key(cell) else usual for cell in cells}
        merged = defaultdict(list)
        for cell, value in shown.items():
            if unguarded(cell) != value:
                merged[value].append(cell)
        values = [shown[cell] for cell in self.distinct]
        kept = [value for value in declared if key(value) not in renamed and value not in self.marks]
        if not kept and numerals.plain(values):
            kept = sorted(set(values), key=lambda value: (float(value.replace(",", ".")), value))
        unseen = [named[key(value)] for value in self.choice.declared]
        return self._recoded(ColumnType.CATEGORICAL, values, kept, unseen), dict(merged)

    def _refuse_damage(self) -> None:
        cells = [cell for cell in self.distinct if cell not in self.choice.merged]
        if error := next((cell for cell in cells if cell in _ERRORS), None):
            raise Refusal(
                f"Row {self._line(error)} of “{self.name}” holds the error {error}. Correct or empty it."
            )
        dates = list(filter(DATE.fullmatch, cells))
        if 0 < len(dates) < len(cells) and self.choice.type is None:
            raise turned_into_date(self._line(dates[0]), self.name, dates[0])

    def _recoded(
        self,
        type: ColumnType,
        values: Sequence[str | None],
        first: Sequence[str] = (),
        last: Sequence[str] = (),
    ) -> Column:
        small = Column.from_cells(self.name, type, [*values, *last], first)
        return self._column(type, small.values, small.codes[: len(values)])

    def _column(self, type: ColumnType, values: Sequence[str], code_of_distinct: np.ndarray) -> Column:
        code_of_first = np.full(len(self._first_of_row), MISSING, np.int32)
        code_of_first[np.fromiter(self._first.values(), np.intp, len(self._first))] = code_of_distinct
        return Column(self.name, type, tuple(values), code_of_first[self._first_of_row])


def category_key(cell: str) -> str:
    """The same for Yes, yes and `yes.`, and for 1, 1.0 and 1,0."""
    folded = fold(unguarded(cell))
    folded = folded.rstrip(".") or folded
    numeral = numerals.parse(folded) if folded[-1:].isdigit() else None
    if not numeral or numeral.unit or (folded[0] == "0" and folded[1:2].isdigit()):
        return folded
    number = numeral.value(".")
    return number.rstrip("0").rstrip(".") if "." in number and "e" not in number else number


def _tidy(cell: str) -> str:
    """One line, and a whole number without its .0."""
    text = " ".join(unguarded(cell).split())
    key = category_key(text)
    return key if key.lstrip("-").isdigit() and not text.startswith("+") else text
