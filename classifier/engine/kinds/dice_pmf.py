"""The PMF of a function of two dice, and its PMF given the first roll."""

import operator
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import product
from random import Random
from typing import NamedTuple

from ..data import Data
from ..fields import Field, FieldType, Settings
from ..formula import Given, Ref
from ..kind import Case, Kind, Preset, Variation
from ..mistakes import COUNT_FOR_PROBABILITY, JOINT_FOR_CONDITIONAL, MARGINAL_FOR_CONDITIONAL, MISCOUNT
from ..refusal import Refusal
from ..worksheet import Misstep, Mistake, Place, Quantity, Step, Steps, Worksheet
from . import entries
from .pmf import EQUALLY_LIKELY, Bars, Outcomes, Series

MOST_FACES, LARGEST_FACE, MOST_VALUES = 12, 99, 23
_TRIES = 100

ORDER_IGNORED = Mistake("order-ignored", "Counted (a, b) and (b, a) as one outcome")
DOUBLE_TWICE = Mistake("double-counted-twice", "Counted a double twice")
FACES_ADDED = Mistake("faces-added", "Added the numbers of faces")

VARIABLES: dict[str, tuple[str, Callable[[int, int], int]]] = {
    "maximum": ("the maximum of the two rolls", max),
    "minimum": ("the minimum of the two rolls", min),
    "sum": ("the sum of the two rolls", operator.add),
    "difference": ("the larger roll minus the smaller", lambda a, b: abs(a - b)),
}


class Dice(NamedTuple):
    first: list[int]
    second: list[int]
    variable: str
    roll: int | None  # of the first die, for the conditional PMF

    def outcomes(self) -> dict[int, list[tuple[int, int]]]:
        """The pairs of rolls that give each value, from the least value up."""
        pairs: dict[int, list[tuple[int, int]]] = {}
        for pair in product(self.first, self.second):
            pairs.setdefault(VARIABLES[self.variable][1](*pair), []).append(pair)
        return dict(sorted(pairs.items()))


def build(settings: Settings, data: Data | None) -> Worksheet:
    dice = _read(settings)
    outcomes, steps = dice.outcomes(), Steps()
    series = [Series("P(X = x)", _add_pmf(steps, dice))]
    statement = [_describe(dice), f"Let X be {VARIABLES[dice.variable][0]}. Find the PMF of X."]
    if dice.roll is not None:
        series.append(Series(f"P(X = x | first roll = {dice.roll})", _add_conditional(steps, dice)))
        statement.append(f"Then find the PMF of X given that the first roll is {dice.roll}.")
    return Worksheet(
        steps,
        statement=tuple(statement),
        conventions=(
            "The rolls are independent, and every face of a die is equally likely.",
            "An outcome is a face of the first die with a face of the second. "
            "Faces that bear the same number are still different faces.",
        ),
        figures=(Bars("The PMF of X", "x", tuple(map(str, outcomes)), tuple(series)), _grid(dice)),
    )


def _read(settings: Settings) -> Dice:
    first, second = _faces(settings, "first_die"), _faces(settings, "second_die")
    if settings["variable"] not in VARIABLES:
        raise Refusal(f"Choose one of: {', '.join(VARIABLES)}.", "variable")
    roll = None
    if str(settings["first_roll"]).strip():
        roll = entries.whole(settings["first_roll"], "first_roll", "The first roll", 0, LARGEST_FACE)
        if roll not in first:
            raise Refusal(f"The first die has no face {roll}.", "first_roll")
    dice = Dice(first, second, settings["variable"], roll)
    if not 2 <= (size := len(dice.outcomes())) <= MOST_VALUES:
        raise Refusal(f"X must take 2 to {MOST_VALUES} values, but these dice give it {size}.", "second_die")
    return dice


def _faces(settings: Settings, field: str) -> list[int]:
    if not 2 <= len(settings[field]) <= MOST_FACES:
        raise Refusal(f"A die needs 2 to {MOST_FACES} faces.", field)
    return sorted(entries.whole(face, field, "Each face", 0, LARGEST_FACE) for face in settings[field])


def _describe(dice: Dice) -> str:
    first, second = (", ".join(map(str, faces)) for faces in (dice.first, dice.second))
    if first == second:
        return f"Two fair dice are rolled. Each has the faces {first}."
    return f"Two fair dice are rolled. The first has the faces {first}; the second has {second}."


def _grid(dice: Dice) -> Outcomes:
    _, x = VARIABLES[dice.variable]
    rows = tuple((str(a), *(str(x(a, b)) for b in dice.second)) for a in dice.first)
    return Outcomes(
        "X for each outcome, with the second roll across", ("First roll", *map(str, dice.second)), rows
    )


def _miscounts(count: int) -> Iterator[Misstep]:
    for near in (count - 1, count + 1):
        if near >= 0:
            yield MISCOUNT.at(Given(near), "Count again, going through the grid of outcomes row by row.")


def _add_pmf(steps: Steps, dice: Dice) -> tuple[Ref, ...]:
    faces = Given(len(dice.first), "faces of the first"), Given(len(dice.second), "faces of the second")
    size = steps.add(
        Step(
            "outcomes",
            "count(outcomes)",
            faces[0] * faces[1],
            Quantity.COUNT,
            Place("The sample space", "Number of outcomes"),
            "Draw a grid with a row for each face of the first die and a column for each of the second.",
            lambda: (FACES_ADDED.at(faces[0] + faces[1], "Each face pairs with every face of the other."),),
            part="count",
        )
    )
    outcomes = dice.outcomes()

    def add(at: int, x: int) -> Ref:
        pairs, group = outcomes[x], "The PMF of X"

        def miscounted() -> Iterator[Misstep]:
            yield ORDER_IGNORED.at(
                Given(len(set(map(frozenset, pairs)))),
                "Different faces make different outcomes, even when they show the same pair of numbers.",
            )
            yield DOUBLE_TWICE.at(
                Given(len(pairs) + sum(a == b for a, b in pairs)),
                "A double is a single cell of the grid: swapping its rolls gives nothing new.",
            )
            yield from _miscounts(len(pairs))

        count = steps.add(
            Step(
                f"count-{at}",
                f"count(X={x})",
                Given(len(pairs), "outcomes giving this value"),
                Quantity.COUNT,
                Place(group, f"x = {x}", "Outcomes"),
                "Write the value of X in each cell of the grid, and count the cells with this value.",
                miscounted,
                part="count",
            )
        )
        return steps.add(
            Step(
                f"pmf-{at}",
                f"P(X={x})",
                count / size,
                Quantity.PROBABILITY,
                Place(group, f"x = {x}", "P(X = x)"),
                "The outcomes are equally likely, so take the share of them that give this value.",
                lambda: (
                    EQUALLY_LIKELY.at(
                        1 / Given(len(outcomes)), "The outcomes are equally likely; the values of X are not."
                    ),
                    COUNT_FOR_PROBABILITY.at(count, "That is a count. Divide it by the number of outcomes."),
                    *(misstep._replace(formula=misstep.formula / size) for misstep in miscounted()),
                ),
                part="pmf",
            )
        )

    return tuple(add(at, x) for at, x in enumerate(outcomes, 1))


def _add_conditional(steps: Steps, dice: Dice) -> tuple[Ref, ...]:
    given, group = f"first={dice.roll}", f"Given that the first roll is {dice.roll}"
    counts = Counter({x: sum(a == dice.roll for a, _ in pairs) for x, pairs in dice.outcomes().items()})
    size = steps.add(
        Step(
            "given-outcomes",
            f"count({given})",
            Given(counts.total(), "outcomes with this first roll"),
            Quantity.COUNT,
            Place("The condition", f"Number of outcomes whose first roll is {dice.roll}"),
            "The condition shrinks the sample space. Keep only the part of the grid with this first roll.",
            lambda: (
                MARGINAL_FOR_CONDITIONAL.at(Ref("outcomes"), "That is the whole grid. Apply the condition."),
            ),
            part="given-count",
        )
    )
    ignored = "That ignores what you know of the first roll. Look only at outcomes that agree with it."

    def add(at: int, x: int) -> Ref:
        count = steps.add(
            Step(
                f"given-count-{at}",
                f"count(X={x},{given})",
                Given(counts[x], "of those, the ones giving this value"),
                Quantity.COUNT,
                Place(group, f"x = {x}", "Outcomes"),
                "Among the outcomes with this first roll, count any that give this value.",
                lambda: (MARGINAL_FOR_CONDITIONAL.at(Ref(f"count-{at}"), ignored), *_miscounts(counts[x])),
                part="given-count",
            )
        )

        def missteps() -> Iterator[Misstep]:
            if counts[x] and len(set(dice.first)) > 1:
                yield JOINT_FOR_CONDITIONAL.at(
                    count / Ref("outcomes"), "Divide by the outcomes that meet the condition, not by all."
                )
            yield MARGINAL_FOR_CONDITIONAL.at(Ref(f"pmf-{at}"), ignored)
            yield COUNT_FOR_PROBABILITY.at(count, "That is a count. Divide it by the outcomes that remain.")

        return steps.add(
            Step(
                f"given-pmf-{at}",
                f"P(X={x}|{given})",
                count / size,
                Quantity.PROBABILITY,
                Place(group, f"x = {x}", f"P(X = x | first = {dice.roll})"),
                "The outcomes that remain are still equally likely. Take the share that give this value.",
                missteps,
                part="given-pmf",
            )
        )

    return tuple(add(at, x) for at, x in enumerate(counts, 1))


def other_dice(settings: Settings, data: Data | None, aims: frozenset[str], random: Random) -> Iterator[Case]:
    own = _read(settings)
    while True:
        dice = _renumbered(own, random)
        faces = {"first_die": list(map(str, dice.first)), "second_die": list(map(str, dice.second))}
        roll = "" if own.roll is None else str(random.choice(dice.first))
        yield {**settings, **faces, "first_roll": roll}, None


def _renumbered(own: Dice, random: Random) -> Dice:
    """Dice with as many faces, on which X takes as many values."""
    faces, size = own.first + own.second, len(own.outcomes())
    numbers = range(min(faces), min(max(faces) + 2, LARGEST_FACE) + 1)
    for _ in range(_TRIES):
        first, second = (sorted(random.choices(numbers, k=len(die))) for die in (own.first, own.second))
        dice = own._replace(first=first, second=second)
        if len(dice.outcomes()) == size:
            return dice
    return own


def flaws(worksheet: Worksheet) -> dict[str, str]:
    if any(step.part == "given-pmf" and worksheet.key(slot) == 1 for slot, step in worksheet.steps.items()):
        return {"foregone": "The first roll settles X, so the conditional PMF needs no working."}
    return {}


_FOUR_SIDED = ["1", "2", "3", "4"]

KIND = Kind(
    code="dice-pmf",
    title="The PMF of two dice",
    summary="The PMF of the maximum, minimum, sum or difference of two dice, and given the first roll.",
    fields=(
        Field("first_die", "Faces of the first die", FieldType.LIST, _FOUR_SIDED, "A number may repeat."),
        Field("second_die", "Faces of the second die", FieldType.LIST, _FOUR_SIDED),
        Field(
            "variable",
            "X is",
            FieldType.CHOICE,
            "maximum",
            choices=tuple((code, words.capitalize()) for code, (words, _) in VARIABLES.items()),
        ),
        Field(
            "first_roll",
            "Given a first roll of",
            FieldType.NUMBER,
            "3",
            "Leave empty for no conditional PMF.",
        ),
    ),
    build=build,
    presets={
        "full": Preset("Counts and PMFs", frozenset({"count", "pmf", "given-count", "given-pmf"})),
        "answers": Preset("The PMFs only", frozenset({"pmf", "given-pmf"})),
    },
    mistakes=(
        ORDER_IGNORED,
        DOUBLE_TWICE,
        FACES_ADDED,
        EQUALLY_LIKELY,
        JOINT_FOR_CONDITIONAL,
        MARGINAL_FOR_CONDITIONAL,
        COUNT_FOR_PROBABILITY,
        MISCOUNT,
    ),
    variations={"numbers": Variation("Different numbers on the faces", other_dice)},
    flaws=flaws,
)
