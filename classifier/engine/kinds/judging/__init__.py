"""Judging a classifier on held-out rows: the confusion matrix, accuracy, precision and recall."""

from collections.abc import Iterator
from fractions import Fraction
from random import Random

from ...data import Data
from ...fields import Field, FieldType, Settings
from ...kind import Aim, Case, Kind, Preset, Variation
from ...worksheet import Worksheet
from .results import MOST_LISTED, Results
from .steps import MISTAKES, build


def _counts(settings: Settings, data: Data | None, aims: frozenset[str], random: Random) -> Iterator[Case]:
    """About as many rows as the author's, of which the classifier gets more right than wrong."""
    own = Results.read(settings)
    classes = range(len(own.classes))
    fewest = max(own.size * 3 // 4, 6 * len(classes))
    most = max(own.size * 5 // 4, fewest + 12)
    sizes = range(fewest, most + 1)
    if settings["show"] == "rows":
        sizes = range(min(fewest, MOST_LISTED - 12), min(most, MOST_LISTED) + 1)
    elif most > 60:
        sizes = range(fewest + -fewest % 10, most + 1, 10)
    while True:
        size = random.choice(sizes)
        common = [random.uniform(1, 4) for _ in classes]
        if "accuracy-flatters" in aims:
            common[own.positive] = random.uniform(0.3, 1)
        weights = [
            [
                common[a] * (random.uniform(1, 3) * len(classes) if a == p else random.uniform(0.2, 2))
                for p in classes
            ]
            for a in classes
        ]
        scale = size / sum(map(sum, weights))
        counts = [[max(1, int(weight * scale)) for weight in row] for row in weights]
        largest = max(classes, key=lambda c: counts[c][c])
        counts[largest][largest] += size - sum(map(sum, counts))
        body = [[label, *map(str, row)] for label, row in zip(own.classes, counts, strict=True)]
        yield {**settings, "matrix": [settings["matrix"][0], *body]}, None


def _exceeds(title: str, larger: str, smaller: str, margin: Fraction = Fraction(0)) -> Aim:
    def holds(settings: Settings, data: Data | None, worksheet: Worksheet) -> bool:
        a, b = worksheet.key(larger), worksheet.key(smaller)
        return isinstance(a, Fraction) and isinstance(b, Fraction) and a > b + margin

    return Aim(title, holds)


def _flaws(worksheet: Worksheet) -> dict[str, str]:
    if {worksheet.key("precision"), worksheet.key("recall")} & {0, 1}:
        return {"foregone": "Precision or recall is 0 or 1, which a student could guess."}
    return {}


KIND = Kind(
    code="judging",
    title="Judging a classifier",
    summary="From held-out rows or their counts to the confusion matrix, accuracy, precision and recall.",
    fields=(
        Field(
            "matrix",
            "Results on the held-out rows",
            FieldType.MATRIX,
            [["", "spam", "genuine"], ["spam", "6", "2"], ["genuine", "3", "9"]],
            "How many rows have each actual class (down the side) and predicted class (along the top).",
        ),
        Field(
            "show",
            "Students are given",
            FieldType.CHOICE,
            "rows",
            f"Up to {MOST_LISTED} rows can be listed.",
            choices=(("rows", "The rows, to count for themselves"), ("counts", "The confusion matrix")),
        ),
        Field(
            "positive",
            "Positive class",
            FieldType.TEXT,
            "",
            "The class that precision and recall are about. Leave this empty for the first.",
            convention=True,
        ),
    ),
    build=build,
    presets={
        "measures": Preset("Accuracy, precision and recall", frozenset({"cell", "measure"})),
        "working": Preset("With the totals", frozenset({"cell", "total", "measure"})),
        "everything": Preset(
            "With the error rate, specificity and F1", frozenset({"cell", "total", "measure", "further"})
        ),
    },
    mistakes=MISTAKES,
    variations={"counts": Variation("Different results, on about as many rows", _counts)},
    aims={
        "precise": _exceeds("Precision is above recall", "precision", "recall"),
        "sensitive": _exceeds("Recall is above precision", "recall", "precision"),
        "accuracy-flatters": _exceeds("Accuracy hides a poor recall", "accuracy", "recall", Fraction(3, 20)),
    },
    flaws=_flaws,
)
