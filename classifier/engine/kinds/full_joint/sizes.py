"""How many numbers each model has to learn."""

from collections.abc import Iterator

from ...formula import Formula, Given, Product, Ref, Sum
from ...worksheet import Mistake, Place, Quantity, Step
from ..joint_counts import JointCounts
from ..joint_table import MARGINALS_MULTIPLIED

SIZES_ADDED = Mistake("sizes-added", "Added the numbers of values, where they multiply")
CLASS_LEFT_OUT = Mistake("class-left-out", "Left the class out of a model's size")
CELLS_FOR_PARAMETERS = Mistake("cells-for-parameters", "Counted probabilities that the others fix")
MISTAKES = (SIZES_ADDED, CLASS_LEFT_OUT, CELLS_FOR_PARAMETERS, MARGINALS_MULTIPLIED)


def size_steps(counts: JointCounts, many: int) -> Iterator[Step]:
    classes = Given(len(counts.labels.values), "classes")
    values = [Given(len(feature.values), f"values of {feature.name}") for feature in counts.features]
    free = Sum.of(each - 1 for each in values)
    yield from _steps("size", "", "These features", classes, Product.of(values), Sum.of(values), free)
    n = Given(many, "features")
    heading = f"{many} yes-or-no features"
    yield from _steps("growth", f",{many} features", heading, classes, Given(2) ** many, 2 * n, n)


def _steps(
    part: str, suffix: str, column: str, classes: Given, combinations: Formula, values: Formula, free: Formula
) -> Iterator[Step]:
    """`values` and `free` are totals over the features: of their values, and of all but one of each's."""
    group, cells = "The size of each model", Ref(f"{part}-cells")
    fixed = "Probabilities that must add up to 1 leave one of them with nothing to learn."
    yield Step(
        cells.slot,
        f"cells(full{suffix})",
        combinations * classes,
        Quantity.COUNT,
        Place(group, "Cells in the full joint table", column),
        "The table has a cell for every combination of the features' values and the class.",
        lambda: [
            CLASS_LEFT_OUT.at(combinations, "The class is a variable of the joint table too."),
            SIZES_ADDED.at(values + classes, "Each value goes with every value of the others, so multiply."),
        ],
        part=part,
    )
    yield Step(
        f"{part}-full",
        f"parameters(full{suffix})",
        cells - 1,
        Quantity.COUNT,
        Place(group, "Free parameters: full joint", column),
        "The cells add up to 1. How many must you be told before you can work out the rest?",
        lambda: [CELLS_FOR_PARAMETERS.at(cells, fixed)],
        part=part,
    )
    yield Step(
        f"{part}-naive",
        f"parameters(naive{suffix})",
        (classes - 1) + classes * free,
        Quantity.COUNT,
        Place(group, "Free parameters: naïve Bayes", column),
        "There is one distribution for the prior, and one for each feature in each class. Each adds up to 1.",
        lambda: [
            CELLS_FOR_PARAMETERS.at(classes + classes * values, fixed),
            CLASS_LEFT_OUT.at(classes * free, "The prior has to be learnt too."),
            CLASS_LEFT_OUT.at((classes - 1) + free, "Each class has its own distribution for each feature."),
        ],
        part=part,
    )
