"""How a dataset's classes are balanced, and how each feature is spread over them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from classifier.engine.data import Data
from classifier.engine.table import Column, ColumnType
from classifier.engine.tally import Feature, Frequencies, Measurements, Tally

from .summaries import value_counts

MOST_CLASSES = 24
_MOST_BARS = 12
_MOST_BINS = 10


@dataclass(frozen=True)
class Spread:
    """A feature's chart: for each value or range, its count in each class."""

    name: str
    type: ColumnType
    heading: str
    bars: list[tuple[str, Sequence[int]]]
    missing: int = 0

    @property
    def longest(self) -> int:
        return max((sum(counts) for _, counts in self.bars), default=0) or 1


@dataclass(frozen=True)
class Overview:
    classes: list[tuple[str, int]]
    features: list[Spread]

    @property
    def size(self) -> int:
        return sum(size for _, size in self.classes)

    def share(self, size: int) -> str:
        percent = (Decimal(100 * size) / (self.size or 1)).quantize(Decimal("0.1"), ROUND_HALF_UP)
        return f"{percent.normalize():f}%"


def overview(data: Data, target: str, names: Sequence[str]) -> Overview | None:
    """None if there is no class column, or it has too many classes to draw."""
    if isinstance(data, Tally):
        features = [_of_counts(feature, data.size) for feature in data.features if feature.name in names]
        return Overview(list(zip(data.classes, data.sizes, strict=True)), features)
    if not target or len((classes := data.column(target)).values) > MOST_CLASSES:
        return None
    return Overview(value_counts(classes), [_of_column(data.column(name), classes) for name in names])


def _of_counts(feature: Feature, size: int) -> Spread:
    if isinstance(feature, Measurements):
        sizes = [sums.size for sums in feature.sums]
        return Spread(feature.name, ColumnType.NUMERIC, "Value", [("any", sizes)], size - sum(sizes))
    if isinstance(feature, Frequencies):
        missing = size - sum(map(sum, feature.counts))
        bars = _commonest(feature.values, np.array(feature.counts))
        return Spread(feature.name, ColumnType.CATEGORICAL, "Value", bars, missing)
    return Spread(
        feature.name, ColumnType.TEXT, "Word", _commonest(feature.vocabulary, np.array(feature.counts))
    )


def _of_column(column: Column, classes: Column) -> Spread:
    known = (column.codes >= 0) & (classes.codes >= 0)
    codes, labels = column.codes[known], list(column.values)
    if column.type is not ColumnType.CATEGORICAL and labels:
        measure = float if column.type is ColumnType.NUMERIC else lambda text: len(text.split())
        bins, labels = _binned(np.fromiter(map(measure, labels), float))
        codes = bins[codes].astype(np.int32)
    counts = np.zeros((len(labels), len(classes.values)), int)
    np.add.at(counts, (codes, classes.codes[known]), 1)
    heading = {ColumnType.CATEGORICAL: "Value", ColumnType.NUMERIC: "Range", ColumnType.TEXT: "Words"}
    missing = int((column.codes < 0).sum())
    return Spread(column.name, column.type, heading[column.type], _commonest(labels, counts), missing)


def _commonest(labels: Sequence[str], counts: NDArray[np.int_]) -> list[tuple[str, Sequence[int]]]:
    """The bars in their own order or, where there are too many, the longest and then the rest as one."""
    if len(labels) <= _MOST_BARS:
        return list(zip(labels, counts.tolist(), strict=True))
    first, rest = np.split(np.argsort(-counts.sum(axis=1), kind="stable"), [_MOST_BARS - 1])
    return [
        *((labels[at], counts[at].tolist()) for at in first),
        (f"{len(rest):,} others", counts[rest].sum(axis=0).tolist()),
    ]


def _binned(numbers: NDArray[np.float64]) -> tuple[NDArray[np.intp], list[str]]:
    """Each number's range, and the ranges' names. Their ends are round, and each holds its lower end."""
    low, high = Decimal(str(numbers.min())), Decimal(str(numbers.max()))
    least = (high - low) / min(_MOST_BINS - 1, len(numbers)) or Decimal(1)
    step = next(step for digit in (1, 2, 5, 10) if (step := Decimal(digit).scaleb(least.adjusted())) >= least)
    first, last = (math.floor(end / step) for end in (low, high))
    edges = [(step * at).normalize() for at in range(first, last + 2)]
    names = [f"{edge:f}" if -7 < edge.adjusted() < 12 else f"{edge:g}" for edge in edges]
    bins = np.searchsorted(np.array(edges[1:-1], float), numbers, side="right")
    return bins, [f"{start} to <{end}" for start, end in pairwise(names)]
