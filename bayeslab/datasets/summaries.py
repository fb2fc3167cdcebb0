"""What the pages say about a table at a glance."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from classifier.engine.table import Column, ColumnType

_CLASS_NAME = re.compile(
    r"class|target|label|outcome|result|decision|survived|species|diagnosis|y", re.IGNORECASE
)


def possible_targets(columns: Iterable[Column]) -> list[str]:
    return [column.name for column in columns if column.type is ColumnType.CATEGORICAL]


def likely_target(names: Sequence[str]) -> str:
    """A column with a name such as Class, or else the last."""
    return next(filter(_CLASS_NAME.fullmatch, reversed(names)), names[-1] if names else "")


def value_counts(column: Column) -> list[tuple[str, int]]:
    counts = np.bincount(column.codes + 1, minlength=len(column.values) + 1)[1:]
    return list(zip(column.values, counts.tolist(), strict=True))


def extremes(column: Column) -> tuple[str, str]:
    return min(column.values, key=float), max(column.values, key=float)
