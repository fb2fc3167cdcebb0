"""The working: count, turn counts into probabilities, and compare P(R∧B) with P(R) P(B)."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from ...data import Data
from ...fields import Settings
from ...formula import Equal, Formula, Given, Ref
from ...mistakes import (
    ADDED_NOT_MULTIPLIED,
    COMPLEMENT,
    COUNT_FOR_PROBABILITY,
    INVERSE_CONDITIONAL,
    JOINT_FOR_CONDITIONAL,
    MARGINAL_FOR_CONDITIONAL,
    MISCOUNT,
)
from ...worksheet import Misstep, Mistake, Place, Quantity, Skipped, Step, Steps, Worksheet
from ..joint_table import MARGINALS_MULTIPLIED
from ..probability_law import AND_FOR_OR
from .grid import Counts, OutcomeGrid, read_grid

SHARED_LEFT_OUT = Mistake("shared-cells-left-out", "Left out the cells that are in another event too")
DISJOINT_FOR_INDEPENDENT = Mistake("disjoint-for-independent", "Took independent to mean disjoint")
INDEPENDENCE_CARRIED_OVER = Mistake("independence-carried-over", "Carried a verdict over to a condition")
EVENT_FOR_VARIABLE = Mistake("event-for-variable", "Checked only one value of the variable")
MISTAKES = (
    *(SHARED_LEFT_OUT, AND_FOR_OR, MARGINALS_MULTIPLIED, DISJOINT_FOR_INDEPENDENT),
    *(INDEPENDENCE_CARRIED_OVER, EVENT_FOR_VARIABLE, JOINT_FOR_CONDITIONAL, INVERSE_CONDITIONAL),
    *(MARGINAL_FOR_CONDITIONAL, COMPLEMENT, COUNT_FOR_PROBABILITY, MISCOUNT, ADDED_NOT_MULTIPLIED),
)

# Two unequal sides differ by at least 1/100², the square of the largest grid. Every grid asks for this
# many figures, since asking for more only when the sides are close would give the verdict away.
FIGURES = 4
_EVENTS = {"r": "R", "b": "B", "both": "R∧B"}
_ONE_OUT = "You may be one cell out. Count again, a row at a time."


class Scope(NamedTuple):
    """The whole grid, or the part of it that a condition leaves."""

    slot: str
    condition: str
    heading: str

    def cells(self, event: str) -> Ref:
        return Ref(f"count-{event}-{self.slot}")

    def p(self, event: str) -> Ref:
        return Ref(f"p-{event}-{self.slot}")

    @property
    def bar(self) -> str:
        return self.condition and f"|{self.condition}"

    @property
    def sides(self) -> tuple[Formula, Formula]:
        return self.p("both"), self.p("product")

    @property
    def verdict(self) -> str:
        return f"independent-{self.slot}"


WHOLE = Scope("all", "", "Whole grid")
INSIDE = Scope("y", "Y", "Given Y")
OUTSIDE = Scope("not-y", "¬Y", "Given ¬Y")


def build(settings: Settings, data: Data | None) -> Worksheet:
    grid = read_grid(settings["grid"])
    cells = [cell for row in grid for cell in row]
    counted = {
        WHOLE: Counts.of(cells),
        INSIDE: Counts.of(cell for cell in cells if "Y" in cell),
        OUTSIDE: Counts.of(cell for cell in cells if "Y" not in cell),
    }
    steps = [
        *(step for scope, counts in counted.items() for step in _counts(scope, counts)),
        *(step for scope in counted for step in _probabilities(scope)),
        _conditional(),
        *map(_verdict, counted),
        _variable_verdict(),
    ]
    return Worksheet(
        Steps({step.slot: step for step in steps}),
        statement=(
            "Each cell of the grid is one outcome, and all are equally likely. A cell carries the letter "
            "of each event that it is in: R, B or Y.",
            "Decide whether R and B are independent by comparing P(R∧B) with P(R) × P(B). Under a "
            "condition, look only at the cells where it holds.",
        ),
        conventions=(
            "R∧B means both R and B; ¬Y means not Y.",
            f"Unequal values can be close, so give fractions or at least {FIGURES} significant figures.",
        ),
        figures=(OutcomeGrid("Outcomes and events", grid),),
    )


def _counts(scope: Scope, counts: Counts) -> Iterator[Step]:
    where = f" that are also in {scope.condition}" if scope.condition else ""
    for event, label in {"size": "", **_EVENTS}.items():
        name = "∧".join(filter(None, (label, scope.condition))) or "all"
        yield Step(
            scope.cells(event).slot,
            f"count({name})",
            Given(getattr(counts, event)),
            Quantity.COUNT,
            Place("Count the cells", f"In {label}" if label else "All cells", scope.heading),
            f"Count the cells in {label}{where}, whatever other letters they carry."
            if label
            else f"Count every cell in {scope.condition or 'the grid'}, whatever else it is in.",
            partial(_count_missteps, scope, counts, event),
            part=scope.slot,
        )


def _count_missteps(scope: Scope, counts: Counts, event: str) -> Iterator[Misstep]:
    count = getattr(counts, event)
    if event == "both":
        yield AND_FOR_OR.at(
            Given(counts.r + counts.b - count), "R∧B holds only the cells with both letters, not either one."
        )
    elif event != "size":
        yield SHARED_LEFT_OUT.at(
            Given(count - counts.both), "A cell with both R and B is in each of them, so count it too."
        )
    if scope.condition:
        yield MARGINAL_FOR_CONDITIONAL.at(
            WHOLE.cells(event), f"That counts over the whole grid. Keep to the cells in {scope.condition}."
        )
    yield MISCOUNT.at(Given(count + 1), _ONE_OUT)
    if count:
        yield MISCOUNT.at(Given(count - 1), _ONE_OUT)


def _probabilities(scope: Scope) -> Iterator[Step]:
    within = f"the cells in {scope.condition}" if scope.condition else "all the cells"
    for event, label in _EVENTS.items():
        yield Step(
            scope.p(event).slot,
            f"P({label}{scope.bar})",
            scope.cells(event) / scope.cells("size"),
            Quantity.PROBABILITY,
            Place("Find the probabilities", f"P({label})", scope.heading),
            f"The outcomes are equally likely, so this is the share of {within} that are in {label}.",
            partial(_probability_missteps, scope, event),
            figures=FIGURES,
            part=scope.slot,
        )
    r, b = scope.p("r"), scope.p("b")
    yield Step(
        scope.p("product").slot,
        f"P(R{scope.bar})×P(B{scope.bar})",
        r * b,
        Quantity.PROBABILITY,
        Place("Find the probabilities", "P(R) × P(B)", scope.heading),
        "This is what the probability of both would be if R and B were independent.",
        lambda: [ADDED_NOT_MULTIPLIED.at(r + b, "Multiply the two probabilities; you have added them.")],
        skipped=Skipped.SOMETIMES,
        figures=FIGURES,
        part=scope.slot,
    )


def _probability_missteps(scope: Scope, event: str) -> Iterator[Misstep]:
    count, label, condition = scope.cells(event), _EVENTS[event], scope.condition
    if event == "both":
        yield MARGINALS_MULTIPLIED.at(
            scope.p("r") * scope.p("b"),
            "Multiplying assumes independence, which is what you are testing. Count the cells instead.",
        )
    if condition:
        yield JOINT_FOR_CONDITIONAL.at(
            count / WHOLE.cells("size"),
            f"You divided by the whole grid. Given {condition}, only the cells in {condition} are possible.",
        )
        yield INVERSE_CONDITIONAL.at(
            count / WHOLE.cells(event),
            f"That is P({condition} | {label}). Divide by the size of the event after the bar.",
        )
        yield MARGINAL_FOR_CONDITIONAL.at(
            WHOLE.p(event), f"That is for the whole grid. Keep to the cells in {condition}."
        )
    yield COMPLEMENT.at(1 - count / scope.cells("size"), f"That is the share of cells outside {label}.")
    yield COUNT_FOR_PROBABILITY.at(count, "That is a count. Divide it by the number of possible cells.")


def _conditional() -> Step:
    both = WHOLE.cells("both")
    return Step(
        "p-r-given-b",
        "P(R|B)",
        both / WHOLE.cells("b"),
        Quantity.PROBABILITY,
        Place("A second test: does knowing B change R?", "P(R | B)"),
        "Look only at the cells in B. What share of them are in R?",
        lambda: [
            INVERSE_CONDITIONAL.at(
                both / WHOLE.cells("r"), "That is P(B | R). Divide by the size of the event after the bar."
            ),
            JOINT_FOR_CONDITIONAL.at(
                WHOLE.p("both"), "That is P(R∧B). Given B, only B's cells are possible."
            ),
            MARGINALS_MULTIPLIED.at(WHOLE.p("r"), "That is P(R). Count within B to see whether it changes."),
        ],
        others=(WHOLE.p("both") / WHOLE.p("b"),),
        figures=FIGURES,
        part="conditional",
    )


def _verdict(scope: Scope) -> Step:
    def missteps() -> Iterator[Misstep]:
        if scope.condition:
            yield INDEPENDENCE_CARRIED_OVER.at(
                Equal((WHOLE.sides,)),
                "A condition can make or break independence, so test it afresh on the cells that are left.",
            )
        yield DISJOINT_FOR_INDEPENDENT.at(
            Equal(((scope.p("both"), Given(0)),)),
            "Whether the events overlap does not settle it: independent is not the same as disjoint. "
            "Compare the probability of both with the product.",
        )

    given = scope.condition and f" given {scope.condition}"
    return Step(
        scope.verdict,
        f"independent(R,B{scope.bar})",
        Equal((scope.sides,)),
        Quantity.CHOICE,
        Place("Decide", f"Are R and B independent{given}?"),
        f"They are independent{given} exactly when P(R∧B{scope.bar}) equals "
        f"P(R{scope.bar}) × P(B{scope.bar}). Close is not enough.",
        missteps,
        options=("yes", "no"),
        part=f"{scope.slot}-verdict",
    )


def _variable_verdict() -> Step:
    return Step(
        "independent-variable",
        "independent(R,B|variable Y)",
        Equal((INSIDE.sides, OUTSIDE.sides)),
        Quantity.CHOICE,
        Place("Decide", "Are they independent given Y as a variable, whichever value it takes?"),
        "Independence given a variable must hold for every value that the variable can take.",
        lambda: [
            EVENT_FOR_VARIABLE.at(
                Equal((scope.sides,)), "A variable has more than one value: check both Y and ¬Y."
            )
            for scope in (INSIDE, OUTSIDE)
        ],
        options=("yes", "no"),
        part="variable",
    )
