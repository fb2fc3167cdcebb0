"""A dataset as the rows of a file."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from classifier.engine.data import Data
from classifier.engine.table import Column, ColumnType
from classifier.engine.tally import Frequencies, Measurements, Tally, Words
from classifier.tables.writing import Cell


def rows_of(data: Data) -> Iterator[Sequence[Cell]]:
    if isinstance(data, Tally):
        yield from _counts(data)
    else:
        yield data.names
        yield from zip(*map(_cells, data.columns), strict=True)


def _cells(column: Column) -> Sequence[Cell]:
    if column.type is ColumnType.NUMERIC:
        return [cell and Decimal(cell) for cell in column.cells()]
    return column.cells()


def _counts(tally: Tally) -> Iterator[Sequence[Cell]]:
    yield ["Feature", "Value", *tally.classes]
    yield [tally.target, "rows", *tally.sizes]
    for feature in tally.features:
        match feature:
            case Frequencies(name, values, counts) | Words(name, values, counts):
                for value, row in zip(values, counts, strict=True):
                    yield [name, value, *row]
            case Measurements(name, sums):
                yield [name, "count", *(s.size for s in sums)]
                yield [name, "sum", *(s.total for s in sums)]
                yield [name, "sum of squared values", *(s.squares for s in sums)]
