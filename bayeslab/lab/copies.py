"""Whether some data has the counts behind a question, though it is not the question's own dataset."""

from classifier.engine.counting import MOST_CLASSES, tally
from classifier.engine.data import Data
from classifier.engine.instance import Instance
from classifier.engine.problem import Problem
from classifier.engine.table import Table
from classifier.engine.tally import Feature, Frequencies, Measurements

Counts = frozenset[tuple[object, ...]]


def shares_counts(data: Data, problem: Problem, own: Data) -> bool:
    """True if a feature that the question uses is counted alike, whatever the order or other columns."""
    instance = Instance.of(problem, own)
    target, used = instance.settings["target"], (instance.data or own).names
    graded = _counts(own.select(used) if isinstance(own, Table) else own, target)
    found = set(_counts(data, target).values())
    return any(counts in found for name, counts in graded.items() if name in used)


def _counts(data: Data, target: str) -> dict[str, Counts]:
    if isinstance(data, Table):
        if target not in data.names or len(data.column(target).values) > MOST_CLASSES:
            return {}
        data = tally(data, target)
    return {feature.name: _cells(feature, data.classes) for feature in data.features}


def _cells(feature: Feature, classes: tuple[str, ...]) -> Counts:
    labels = [label.casefold() for label in classes]
    if isinstance(feature, Measurements):
        return frozenset(zip(labels, feature.sums, strict=True))
    values = feature.values if isinstance(feature, Frequencies) else feature.vocabulary
    return frozenset(
        (value.casefold(), label, count)
        for value, row in zip(values, feature.counts, strict=True)
        for label, count in zip(labels, row, strict=True)
        if count
    )
