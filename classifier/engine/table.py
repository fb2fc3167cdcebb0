"""A dataset as rows, held column by column."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from .refusal import Refusal

MISSING = -1


class ColumnType(StrEnum):
    CATEGORICAL = "categorical"
    NUMERIC = "numeric"
    TEXT = "text"


@dataclass(frozen=True, eq=False)
class Column:
    """Row i holds `values[codes[i]]`, or nothing where the code is MISSING.

    A categorical column's values are in the order shown and include those declared but never seen.
    A numeric column's are finite decimals as Python writes them: `-1.5`, `2e-3`.
    """

    name: str
    type: ColumnType
    values: tuple[str, ...]
    codes: NDArray[np.int32]

    @classmethod
    def from_cells(
        cls, name: str, type: ColumnType, cells: Sequence[str | None], declared: Iterable[str] = ()
    ) -> Self:
        values = tuple(value for value in dict.fromkeys((*declared, *cells)) if value is not None)
        code = {None: MISSING} | {value: index for index, value in enumerate(values)}
        return cls(name, type, values, np.fromiter(map(code.__getitem__, cells), np.int32, len(cells)))

    def cells(self) -> list[str | None]:
        return list(map((*self.values, None).__getitem__, self.codes.tolist()))

    def take(self, rows: Sequence[int] | NDArray[np.integer]) -> Column:
        """The column at these rows. Categories that they lack stay declared."""
        taken = replace(self, codes=self.codes[np.asarray(rows, np.intp)])
        if self.type is ColumnType.CATEGORICAL:
            return taken
        return Column.from_cells(
            self.name, self.type, [None if code < 0 else self.values[code] for code in taken.codes.tolist()]
        )


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]

    @classmethod
    def from_rows(
        cls,
        header: Sequence[str],
        rows: Sequence[Sequence[str | None]],
        types: Mapping[str, ColumnType] | None = None,
    ) -> Self:
        """A table of clean cells; a column that `types` does not name is categorical."""
        types = types or {}
        return cls(
            tuple(
                Column.from_cells(name, types.get(name, ColumnType.CATEGORICAL), [row[at] for row in rows])
                for at, name in enumerate(header)
            )
        )

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        return cls(
            tuple(
                Column(c["name"], ColumnType(c["type"]), tuple(c["values"]), np.array(c["codes"], np.int32))
                for c in stored["columns"]
            )
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "columns": [
                {"name": c.name, "type": c.type.value, "values": list(c.values), "codes": c.codes.tolist()}
                for c in self.columns
            ]
        }

    @property
    def size(self) -> int:
        return len(self.columns[0].codes)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}

    def column(self, name: str) -> Column:
        if name not in self._by_name:
            raise no_such_column(name, self.names)
        return self._by_name[name]

    def rows(self) -> list[tuple[str | None, ...]]:
        return list(zip(*(column.cells() for column in self.columns), strict=True))

    def take(self, rows: Sequence[int] | NDArray[np.integer]) -> Table:
        return Table(tuple(column.take(rows) for column in self.columns))

    def select(self, names: Iterable[str]) -> Table:
        return Table(tuple(map(self.column, names)))


def listing(names: Sequence[str], most: int = 12) -> str:
    """Names for a message, cut short when there are many."""
    return ", ".join(names[:most]) + (", …" if len(names) > most else "")


def no_such_column(name: str, names: Sequence[str]) -> Refusal:
    return Refusal(f"There is no column “{name}”. The columns are {listing(names)}.")
