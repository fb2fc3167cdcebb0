"""The steps of a joint table: totals, joint and marginal probabilities, and conditionals."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from ...formula import Formula, Given, Ref, Sum
from ...mistakes import (
    ALPHA_FOR_EVIDENCE,
    COUNT_FOR_PROBABILITY,
    INVERSE_CONDITIONAL,
    JOINT_FOR_CONDITIONAL,
    MARGINAL_FOR_CONDITIONAL,
)
from ...worksheet import Misstep, Mistake, Place, Quantity, Skipped, Step, Steps
from ..pmf import EQUALLY_LIKELY

CONDITIONAL_FOR_JOINT = Mistake(
    "conditional-for-joint", "Divided by a row or column, not by everything", True
)
MARGINALS_MULTIPLIED = Mistake("marginals-multiplied", "Multiplied marginals that are not independent")
CELL_FOR_MARGINAL = Mistake("cell-for-marginal", "Gave one cell for a whole row or column")
MARGINS_ADDED = Mistake("both-margins-added", "Counted every case twice")

_COUNTS, _JOINT = "Totals of the counts", "Joint and marginal probabilities"


class Line(NamedTuple):
    """A row or a column: the event that one variable takes one value."""

    key: str
    variable: str
    value: str

    def __str__(self) -> str:
        return f"{self.variable}={self.value}"

    @property
    def label(self) -> str:
        return f"{self.variable} = {self.value}"

    @property
    def total(self) -> Ref:
        return Ref(f"total-{self.key}")

    @property
    def marginal(self) -> Ref:
        return Ref(f"marginal-{self.key}")


class Joint(NamedTuple):
    rows: list[Line]
    columns: list[Line]
    cells: dict[frozenset[Line], Fraction]
    counted: bool

    def across(self, line: Line) -> list[Line]:
        return self.columns if line in self.rows else self.rows

    def entry(self, a: Line, b: Line) -> Given:
        row, column = (a, b) if a in self.rows else (b, a)
        return Given(self.cells[frozenset((a, b))], f"{'count' if self.counted else 'P'}({row},{column})")

    def probability(self, a: Line, b: Line) -> Ref | Given:
        row, column = (a, b) if a in self.rows else (b, a)
        return Ref(f"joint-{row.key}-{column.key}") if self.counted else self.entry(a, b)

    def margin(self, group: str, line: Line, heading: str) -> Place:
        return Place(group, line.label, heading) if line in self.rows else Place(group, heading, line.label)


def add_totals(steps: Steps, table: Joint) -> None:
    for line in table.rows + table.columns:
        steps.add(
            Step(
                line.total.slot,
                f"count({line})",
                Sum.of(table.entry(line, other) for other in table.across(line)),
                Quantity.COUNT,
                table.margin(_COUNTS, line, "Total"),
                f"Add up the cases with this value, whatever their {table.across(line)[0].variable}.",
                part="total",
            )
        )
    by_row, by_column = (Sum.of(line.total for line in lines) for lines in (table.rows, table.columns))
    steps.add(
        Step(
            "total",
            "count(cases)",
            by_row,
            Quantity.COUNT,
            Place(_COUNTS, "Total", "Total"),
            "Every case is in exactly one row, and in exactly one column.",
            lambda: (
                MARGINS_ADDED.at(by_row + by_column, "Add the rows' totals or the columns', not both."),
            ),
            others=(by_column,),
            part="total",
        )
    )


def add_joint(steps: Steps, table: Joint, row: Line, column: Line) -> None:
    count = table.entry(row, column)

    def missteps() -> Iterator[Misstep]:
        for line in (row, column) if count.value else ():
            yield CONDITIONAL_FOR_JOINT.at(
                count / line.total, f"That is the share within {line.label}. Divide by all the cases."
            )
        yield MARGINALS_MULTIPLIED.at(
            (row.total / Ref("total")) * (column.total / Ref("total")),
            "Multiplying the marginals needs independence. Read the cell itself.",
        )
        yield COUNT_FOR_PROBABILITY.at(count, "That is a count. Divide it by the number of cases.")

    steps.add(
        Step(
            f"joint-{row.key}-{column.key}",
            f"P({row},{column})",
            count / Ref("total"),
            Quantity.PROBABILITY,
            Place(_JOINT, row.label, column.label),
            "Take the cases that have both values, as a share of all the cases.",
            missteps,
            skipped=Skipped.SOMETIMES,
            part="joint",
        )
    )


def add_marginal(steps: Steps, table: Joint, line: Line) -> None:
    across = table.across(line)
    cells = [table.probability(line, other) for other in across]

    def missteps() -> Iterator[Misstep]:
        for cell in cells:
            yield CELL_FOR_MARGINAL.at(cell, f"That is one cell. Add over every {across[0].variable}.")
        yield EQUALLY_LIKELY.at(
            1 / Given(len(table.across(across[0]))), "The values need not be equally likely."
        )
        if table.counted:
            yield COUNT_FOR_PROBABILITY.at(line.total, "That is a count. Divide it by the number of cases.")

    steps.add(
        Step(
            line.marginal.slot,
            f"P({line})",
            Sum.of(cells),
            Quantity.PROBABILITY,
            table.margin(_JOINT, line, "Marginal"),
            f"The sum rule: add the joint probabilities over every value of {across[0].variable}.",
            missteps,
            others=(line.total / Ref("total"),) if table.counted else (),
            part="marginal",
        )
    )


def add_conditionals(steps: Steps, table: Joint, given: Line) -> None:
    group, side = f"Given {given.label}", given.key.split("-")[0]
    alpha = steps.add(
        Step(
            f"alpha-{side}",
            f"alpha({given})",
            1 / given.marginal,
            Quantity.POSITIVE,
            Place(group, "The normalising constant, α"),
            "Find the factor that scales the joint probabilities under this condition to a total of 1.",
            lambda: (ALPHA_FOR_EVIDENCE.at(given.marginal, "That is their total. α is its reciprocal."),),
            skipped=Skipped.OFTEN,
            part="alpha",
        )
    )

    def add(line: Line) -> None:
        joint, entry = table.probability(line, given), table.entry(line, given)

        def missteps() -> Iterator[Misstep]:
            if entry.value:
                yield INVERSE_CONDITIONAL.at(
                    joint / line.marginal, f"That is the reverse. Divide by the condition, {given.label}."
                )
                yield JOINT_FOR_CONDITIONAL.at(joint, "That is the joint probability. Normalise it.")
            yield MARGINAL_FOR_CONDITIONAL.at(line.marginal, f"Look only at the cases with {given.label}.")

        by_counts: tuple[Formula, ...] = (entry / given.total,) if table.counted else ()
        steps.add(
            Step(
                f"conditional-{line.key}",
                f"P({line}|{given})",
                joint / given.marginal,
                Quantity.PROBABILITY,
                Place(group, f"P({line.label} | {given.label})"),
                "The product rule: a joint probability is the conditional times that of the condition.",
                missteps,
                others=(*by_counts, alpha * joint),
                part="conditional",
            )
        )

    for line in table.across(given):
        add(line)
