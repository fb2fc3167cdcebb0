"""Checks proposed laws against the axioms."""

from fractions import Fraction

from ...fields import Settings
from ...formula import Equal, Given, Sum
from ...numbers import written
from ...worksheet import Exhibit, Mistake, Place, Quantity, Step, Steps, Worksheet
from .. import entries

OUTCOMES, PROPOSALS = range(2, 13), range(1, 5)
NEGATIVE_OVERLOOKED = Mistake("negative-overlooked", "Overlooked a negative entry")
TOTAL_UNCHECKED = Mistake("total-unchecked", "Did not check the total")


def validity_sheet(settings: Settings) -> Worksheet:
    table = entries.matrix(settings, "proposals", OUTCOMES, PROPOSALS)
    values = [
        [entries.number(cell, "proposals", f"An entry for {outcome}") for cell in cells]
        for outcome, cells in zip(table.rows, table.cells, strict=True)
    ]
    steps = Steps()
    for at, title in enumerate(table.columns):
        _add_proposal(steps, at + 1, title, [row[at] for row in values])
    rows = tuple((outcome, *map(written, row)) for outcome, row in zip(table.rows, values, strict=True))
    return Worksheet(
        steps,
        statement=(
            "An experiment has exactly one of the outcomes in the table. Each column proposes a "
            "probability for every outcome.",
            "Check each proposal against the axioms, and say whether it is a valid probability law.",
        ),
        exhibits=(Exhibit("Proposed laws", ("Outcome", *table.columns), rows),),
    )


def _add_proposal(steps: Steps, at: int, title: str, values: list[Fraction]) -> None:
    group, signs = "Checking the axioms", "Look at the sign of every entry."
    negatives = steps.add(
        Step(
            f"negatives-{at}",
            f"negative-entries({title})",
            Given(sum(value < 0 for value in values), "entries below zero"),
            Quantity.COUNT,
            Place(group, title, "Negative entries"),
            "Non-negativity: count the entries below zero. Zero itself is allowed.",
            lambda: (NEGATIVE_OVERLOOKED.at(Given(0), signs),),
            part="working",
        )
    )
    total = steps.add(
        Step(
            f"total-{at}",
            f"total({title})",
            Sum.of(values),
            Quantity.REAL,
            Place(group, title, "Total"),
            "Additivity: the probability of the whole sample space is the sum over its outcomes.",
            lambda: (
                NEGATIVE_OVERLOOKED.at(Sum.of(map(abs, values)), signs),
                TOTAL_UNCHECKED.at(Given(1), "Add the entries up: a proposal need not obey the axioms."),
            ),
            # Whether the total is exactly 1 is the question, so 1.0 must not pass for 1.04.
            leeway=Given(abs(sum(values) - Fraction(1)) / 2) if sum(values) != 1 else None,
            part="working",
        )
    )
    signed, normalised = (negatives, Given(0)), (total, Given(1))
    steps.add(
        Step(
            f"valid-{at}",
            f"valid({title})",
            Equal((signed, normalised)),
            Quantity.CHOICE,
            Place(group, title, "A valid law?"),
            "A law must meet both non-negativity and normalisation.",
            lambda: (
                NEGATIVE_OVERLOOKED.at(Equal((normalised,)), "The total is only one of the axioms."),
                TOTAL_UNCHECKED.at(Equal((signed,)), "The entries' signs are only one of the axioms."),
            ),
            options=("yes", "no"),
            part="answer",
        )
    )
