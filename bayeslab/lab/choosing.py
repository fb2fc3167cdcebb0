"""What can be chosen as the class and the case, and a first choice that works."""

from collections.abc import Sequence
from contextlib import suppress
from textwrap import shorten
from typing import NamedTuple

from classifier.engine.data import Data
from classifier.engine.exploring.experiment import Experiment
from classifier.engine.kinds.naive_bayes import KIND
from classifier.engine.refusal import Refusal
from classifier.engine.table import ColumnType, Table
from classifier.engine.tally import Frequencies, Measurements, Tally

MOST_CLASSES = 12
MOST_VALUES = 40
_FIRST_FEATURES = 6
_FIRST_TEXT = 200  # characters


class Feature(NamedTuple):
    name: str
    type: ColumnType
    values: Sequence[str]


def targets(data: Data) -> list[str]:
    if isinstance(data, Tally):
        return [data.target] if len(data.classes) <= MOST_CLASSES else []
    return [
        column.name
        for column in data.columns
        if column.type is ColumnType.CATEGORICAL and 2 <= len(column.values) <= MOST_CLASSES
    ]


def classes(data: Data, target: str) -> Sequence[str]:
    return data.classes if isinstance(data, Tally) else data.column(target).values


def features(data: Data, target: str) -> list[Feature]:
    """Those with too many values to list are left out."""
    if isinstance(data, Table):
        found = [Feature(c.name, c.type, c.values) for c in data.columns if c.name != target]
    else:
        found = [
            Feature(f.name, ColumnType.CATEGORICAL, f.values)
            if isinstance(f, Frequencies)
            else Feature(f.name, ColumnType.NUMERIC if isinstance(f, Measurements) else ColumnType.TEXT, ())
            for f in data.features
        ]
    return [f for f in found if f.type is not ColumnType.CATEGORICAL or len(f.values) <= MOST_VALUES]


def first_case(data: Data, target: str) -> dict[str, str]:
    """The first value of each of the first features that the model can learn."""
    case: dict[str, str] = {}
    for name, type, values in features(data, target):
        if values and len(case) < _FIRST_FEATURES:
            value = shorten(values[0], _FIRST_TEXT, placeholder="") if type is ColumnType.TEXT else values[0]
            with suppress(Refusal):
                settings = KIND.complete({"target": target, "query": [(name, value)], "show": "counts"})
                if Experiment(settings, data).posterior:
                    case[name] = value
    return case
