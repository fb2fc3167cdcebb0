"""Settings that make a sound question of a dataset straight away."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from classifier.engine.data import Data
from classifier.engine.fields import FieldType
from classifier.engine.instance import Instance
from classifier.engine.kind import Kind
from classifier.engine.kinds.naive_bayes.settings import MOST_ROWS_SHOWN
from classifier.engine.problem import Problem
from classifier.engine.refusal import Refusal
from classifier.engine.scheme import Scheme
from classifier.engine.table import ColumnType, Table
from classifier.engine.variants import survey
from classifier.models import Dataset

from .widgets import column_types

COUNTED_BY_HAND = 40  # rows
_EFFORT = 5  # a numeric feature counts 2, and any other 1
_FEATURES = 4
_FEW_VALUES = 8
_CASES = 8


def starting_settings(kind: Kind, dataset: Dataset | None) -> dict[str, Any]:
    settings: dict[str, Any] = kind.complete({})
    if dataset is None:
        return settings
    data, fields = dataset.data, {field.name: field for field in kind.fields}
    # A longer table is given as counts in any case, and rows drawn from it can then still be shown.
    tiring = COUNTED_BY_HAND < dataset.row_count <= MOST_ROWS_SHOWN
    if tiring and "show" in fields and "counts" in dict(fields["show"].choices):
        settings["show"] = "counts"
    if "target" in fields:
        settings["target"] = dataset.target or data.names[-1]
        for field in kind.fields:
            if field.type is FieldType.QUERY:
                settings[field.name] = _case(kind, settings, field.name, data)
    return settings


def _case(kind: Kind, settings: dict[str, Any], name: str, data: Data) -> list[list[str]]:
    """A few features that the kind accepts, at values that raise the fewest warnings."""

    def warnings(case: list[list[str]]) -> int | None:
        problem = Problem(kind.code, settings | {name: case})
        try:
            asked = next(iter(kind.presets.values())).slots(Instance.of(problem, data).worksheet)
            return len(survey(Problem(kind.code, problem.settings, asked), Scheme(), data).cautions)
        except Refusal:
            return None

    columns: dict[str, list[str]] = {}
    left, types = _EFFORT, column_types(data)
    for column, values in islice(_features(data, settings["target"]), 3 * _FEATURES):
        effort = 2 if types[column][0] is ColumnType.NUMERIC else 1
        if len(columns) < _FEATURES and effort <= left and warnings([[column, values[0]]]) is not None:
            columns[column], left = values, left - effort
    best: tuple[int, list[list[str]]] | None = None
    for at in range(_CASES):
        case = [[column, columns[column][at]] for column in data.names if column in columns]
        if (count := warnings(case)) is not None and (best is None or count < best[0]):
            best = count, case
            if not count:
                break
    return best[1] if best else []


def _features(data: Data, target: str) -> Iterator[tuple[str, list[str]]]:
    """Columns that suit hand calculation, each with its value in every trial case. Text is a last resort."""
    about = {name: each for name, each in column_types(data).items() if name != target and each[1]}
    handy = [
        name
        for name, (type, values) in about.items()
        if type is ColumnType.NUMERIC or (type is ColumnType.CATEGORICAL and len(values) <= _FEW_VALUES)
    ]
    for place, name in enumerate(handy or list(about)[:1]):
        values = about[name][1]
        if isinstance(data, Table):
            cells = data.column(name).take([at * data.size // _CASES for at in range(_CASES)]).cells()
            yield name, [cell or values[0] for cell in cells]
        else:
            yield name, [values[(at >> place) % len(values)] for at in range(_CASES)]
