"""The working: the confusion matrix, its totals, and the measures."""

from collections.abc import Iterator
from functools import partial

from ...data import Data
from ...fields import Settings
from ...formula import Formula, Given, Ref, Sum
from ...mistakes import COMPLEMENT, COUNT_FOR_PROBABILITY, JOINT_FOR_CONDITIONAL, MISCOUNT, WRONG_CLASS
from ...worksheet import Misstep, Mistake, Place, Quantity, Rows, Step, Steps, Worksheet
from .results import ACTUAL, PREDICTED, ConfusionMatrix, Results

MATRIX_TRANSPOSED = Mistake("actual-for-predicted", "Mixed up actual and predicted")
PRECISION_FOR_RECALL = Mistake("precision-recall-swapped", "Swapped precision and recall", True)
NEGATIVES_OMITTED = Mistake("true-negatives-omitted", "Counted only the positive class as right", True)
PLAIN_MEAN = Mistake("f1-plain-mean", "Took the ordinary mean for F1", True)
MISTAKES = (
    *(MATRIX_TRANSPOSED, PRECISION_FOR_RECALL, NEGATIVES_OMITTED, PLAIN_MEAN),
    *(JOINT_FOR_CONDITIONAL, WRONG_CLASS, COMPLEMENT, COUNT_FOR_PROBABILITY, MISCOUNT),
)
type Cells = list[list[Formula]]
_CORRECT, _ACTUAL, _PREDICTED = map(Ref, ("correct", "actual-positive", "predicted-positive"))


def build(settings: Settings, data: Data | None) -> Worksheet:
    results = Results.read(settings)
    listed = settings["show"] == "rows"
    classes = range(len(results.classes))
    steps = Steps()
    counting = [[_cell(results, a, p) for p in classes] for a in classes]
    cells: Cells
    if listed:
        cells = [list(map(steps.add, row)) for row in counting]
    else:
        cells = [[Given(results.counts[a][p], counting[a][p].name) for p in classes] for a in classes]
    for step in (*_totals(results, cells), *_measures(results, cells), *_further(results, cells)):
        steps.add(step)
    slots = tuple(tuple(step.slot for step in row) for row in counting)
    source = "The table lists each row's" if listed else "The confusion matrix counts them by their"
    return Worksheet(
        steps,
        statement=(
            f"A classifier was tried on {results.size:,} rows that were held out of its training. "
            f"{source} actual class and the class that was predicted. How well did it do?",
        ),
        conventions=(
            f"The positive class is {results.classes[results.positive]}.",
            "In the confusion matrix a row is an actual class, and a column is a predicted class.",
            "A share of no rows at all is undefined.",
        ),
        table=results.table() if listed else None,
        exhibits=() if listed else (results.exhibit(),),
        figures=(
            ConfusionMatrix(
                "Right and wrong predictions", results.classes, slots if listed else results.counts
            ),
        ),
        classes=results.classes,
    )


def _cell(results: Results, a: int, p: int) -> Step:
    actual, predicted, count = results.classes[a], results.classes[p], results.counts[a][p]

    def missteps() -> Iterator[Misstep]:
        if a != p:
            yield MATRIX_TRANSPOSED.at(
                Given(results.counts[p][a]), f"Those rows are actually {predicted} and predicted {actual}."
            )
        for near in (count + 1, abs(count - 1)):
            yield MISCOUNT.at(Given(near), "You may be one row out. The cells should add up to all the rows.")

    return Step(
        f"cell-{a + 1}-{p + 1}",
        f"count({actual} predicted as {predicted})",
        Given(count),
        Quantity.COUNT,
        Place("Confusion matrix", f"Actually {actual}", f"Predicted {predicted}"),
        f"Among the rows that are actually {actual}, count those predicted to be {predicted}.",
        missteps,
        rows=Rows(((ACTUAL, actual),), ((PREDICTED, predicted),)),
        part="cell",
    )


def _totals(results: Results, cells: Cells) -> Iterator[Step]:
    at, label = results.positive, results.classes[results.positive]
    row, column = Sum.of(cells[at]), Sum.of(line[at] for line in cells)
    yield Step(
        _CORRECT.slot,
        "count(correct)",
        Sum.of(line[index] for index, line in enumerate(cells)),
        Quantity.COUNT,
        Place("Totals", "Predicted correctly"),
        "A prediction is correct when it is the actual class, whichever class that is.",
        lambda: [
            NEGATIVES_OMITTED.at(cells[at][at], "Every class has its correct predictions. Add them all.")
        ],
        part="total",
    )
    for ref, side, heading, own, other in (
        (_ACTUAL, ACTUAL, f"Actually {label}", row, column),
        (_PREDICTED, PREDICTED, f"Predicted {label}", column, row),
    ):
        swapped = MATRIX_TRANSPOSED.at(other, "Check which way the matrix runs: its rows are actual classes.")
        yield Step(
            ref.slot,
            f"count({side.lower()} {label})",
            own,
            Quantity.COUNT,
            Place("Totals", heading),
            f"Add every cell whose {side.lower()} class is {label}, whether the prediction was right or not.",
            partial(tuple, [swapped]),
            part="total",
        )


def _measures(results: Results, cells: Cells) -> Iterator[Step]:
    at, label = results.positive, results.classes[results.positive]
    hits, size = cells[at][at], Given(results.size, "N")
    yield Step(
        "accuracy",
        "accuracy",
        _CORRECT / size,
        Quantity.PROBABILITY,
        Place("Measures", "Accuracy"),
        "Of all the rows, what share were predicted correctly?",
        lambda: [
            NEGATIVES_OMITTED.at(
                hits / size, f"Accuracy counts correct rows of every class, not just {label}."
            ),
            COMPLEMENT.at(1 - _CORRECT / size, "That is the error rate, the share predicted wrongly."),
            COUNT_FOR_PROBABILITY.at(_CORRECT, "That is a count. Divide it by the number of rows."),
        ],
        part="measure",
    )

    def missteps(name: str, among: str, own: Ref, other: Ref) -> Iterator[Misstep]:
        aim = f"{name.capitalize()} is a share of the rows that are {among}."
        yield PRECISION_FOR_RECALL.at(hits / other, f"You may have swapped precision and recall. {aim}")
        yield JOINT_FOR_CONDITIONAL.at(hits / size, f"You divided by all the rows. {aim}")
        yield COMPLEMENT.at(1 - hits / own, "That is the share of those rows that it got wrong.")
        for index, line in enumerate(cells):
            if index != at:
                whole = Sum.of(line if name == "recall" else (row[index] for row in cells))
                yield WRONG_CLASS.at(line[index] / whole, f"That is for another class than {label}.")

    for name, among, own, other in (
        ("precision", f"predicted to be {label}", _PREDICTED, _ACTUAL),
        ("recall", f"actually {label}", _ACTUAL, _PREDICTED),
    ):
        yield Step(
            name,
            name,
            hits / own,
            Quantity.PROBABILITY,
            Place("Measures", name.capitalize()),
            f"Of the rows that are {among}, what share did the classifier get right?",
            partial(missteps, name, among, own, other),
            part="measure",
        )


def _further(results: Results, cells: Cells) -> Iterator[Step]:
    at, label = results.positive, results.classes[results.positive]
    size, hits = Given(results.size, "N"), cells[at][at]
    negatives = [line for index, line in enumerate(cells) if index != at]
    cleared = Sum.of(cell for line in negatives for index, cell in enumerate(line) if index != at)
    accuracy, precision, recall = map(Ref, ("accuracy", "precision", "recall"))
    yield Step(
        "error-rate",
        "error-rate",
        1 - accuracy,
        Quantity.PROBABILITY,
        Place("Measures", "Error rate"),
        "Every prediction is either right or wrong.",
        lambda: [
            COMPLEMENT.at(accuracy, "That is the accuracy. The error rate is the share that are wrong.")
        ],
        others=((size - _CORRECT) / size,),
        part="further",
    )
    specificity = cleared / Sum.of(cell for line in negatives for cell in line)
    yield Step(
        "specificity",
        "specificity",
        specificity,
        Quantity.PROBABILITY,
        Place("Measures", "Specificity"),
        f"Of the rows that are not actually {label}, what share were predicted not to be?",
        lambda: [
            MATRIX_TRANSPOSED.at(
                cleared / (size - _PREDICTED), f"Divide by the rows that are not actually {label}."
            ),
            COMPLEMENT.at(1 - specificity, "That is the false positive rate."),
        ],
        part="further",
    )
    harmonic, counted = 2 * precision * recall / (precision + recall), 2 * hits / (_ACTUAL + _PREDICTED)
    # With no true positive the harmonic mean is 0/0, and F1 is 0 by its other form.
    usual, other = (harmonic, counted) if results.counts[at][at] else (counted, harmonic)
    yield Step(
        "f1",
        "F1",
        usual,
        Quantity.PROBABILITY,
        Place("Measures", "F1"),
        "F1 is the harmonic mean of precision and recall, which is high only when both are.",
        lambda: [
            PLAIN_MEAN.at((precision + recall) / 2, "That is the ordinary mean. F1 is the harmonic one.")
        ],
        others=(other,),
        part="further",
    )
