"""What a classifier made of the held-out rows."""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple, Self

from ...fields import Settings
from ...refusal import Refusal
from ...table import Table, listing
from ...worksheet import Exhibit, Figure
from .. import entries

CLASSES = range(2, 7)
MOST_LISTED = 60
LARGEST_COUNT = 10**9
ACTUAL, PREDICTED = "Actual", "Predicted"


@dataclass(frozen=True)
class ConfusionMatrix(Figure):
    """`cells[actual][predicted]` is a count that the student is given, or the slot that holds it."""

    classes: tuple[str, ...]
    cells: tuple[tuple[int | str, ...], ...]


class Results(NamedTuple):
    classes: tuple[str, ...]
    counts: tuple[tuple[int, ...], ...]  # [actual][predicted]
    positive: int

    @classmethod
    def read(cls, settings: Settings) -> Self:
        matrix = entries.matrix(settings, "matrix", CLASSES, CLASSES)
        classes = matrix.rows
        if matrix.columns != classes:
            raise Refusal(
                "Name the same classes, in the same order, down the side and along the top.", "matrix"
            )
        counts = tuple(
            tuple(_count(text, actual, predicted) for predicted, text in zip(classes, row, strict=True))
            for actual, row in zip(classes, matrix.cells, strict=True)
        )
        positive = " ".join(settings["positive"].split()) or classes[0]
        if positive not in classes:
            raise Refusal(f"The positive class must be one of {listing(classes)}.", "positive")
        results = cls(classes, counts, classes.index(positive))
        if not 0 < sum(counts[results.positive]) < results.size:
            raise Refusal(f"Some rows must actually be {positive}, and some not.", "matrix")
        if settings["show"] not in ("rows", "counts"):
            raise Refusal("Choose the rows or the confusion matrix.", "show")
        if settings["show"] == "rows" and results.size > MOST_LISTED:
            raise Refusal(
                f"{results.size:,} rows are too many to count by hand. Keep to {MOST_LISTED}, "
                "or give students the confusion matrix.",
                "show",
            )
        return results

    @property
    def size(self) -> int:
        return sum(map(sum, self.counts))

    def table(self) -> Table:
        """A row for each result, mixed in a way that depends only on the counts."""
        rows = [
            (actual, predicted)
            for actual, counts in zip(self.classes, self.counts, strict=True)
            for predicted, count in zip(self.classes, counts, strict=True)
            for _ in range(count)
        ]
        Random(str(self.counts)).shuffle(rows)
        return Table.from_rows((ACTUAL, PREDICTED), rows)

    def exhibit(self) -> Exhibit:
        return Exhibit(
            "Confusion matrix",
            ("", *(f"Predicted {label}" for label in self.classes)),
            tuple(
                (f"Actually {label}", *map(str, counts))
                for label, counts in zip(self.classes, self.counts, strict=True)
            ),
        )


def _count(text: str, actual: str, predicted: str) -> int:
    return entries.whole(text, "matrix", f"The count of {actual} predicted as {predicted}", 0, LARGEST_COUNT)
