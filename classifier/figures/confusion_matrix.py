"""The confusion matrix, with a square in each cell whose area is its count."""

from math import sqrt

from django.template.loader import render_to_string
from markupsafe import Markup

from classifier.engine.kinds.judging.results import LARGEST_COUNT, ConfusionMatrix
from classifier.engine.numbers import Number
from classifier.engine.worksheet import Worksheet

from . import Known, drawing


@drawing.register
def confusion_matrix(figure: ConfusionMatrix, worksheet: Worksheet, known: Known, released: bool) -> Markup:
    counts = [[_count(cell, known) for cell in row] for row in figure.cells]
    largest = max(count or 0 for row in counts for count in row)
    if not largest:
        return Markup()
    rows = [[(count, round(100 * sqrt((count or 0) / largest))) for count in row] for row in counts]
    return Markup(
        render_to_string("figures/confusion_matrix.html", {"classes": figure.classes, "rows": rows})
    )


def _count(cell: int | str, known: Known) -> int | None:
    if isinstance(cell, int):
        return cell
    count = known.get(cell)
    if isinstance(count, Number) and 0 <= count <= LARGEST_COUNT and count == int(count):
        return int(count)
    return None
