"""A joint table of two variables: the sum rule, the product rule and normalisation."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import NamedTuple

from ..data import Data
from ..fields import Field, FieldType, Settings
from ..formula import Formula, Given, Ref, Sum
from ..kind import Case, Kind, Preset, Variation
from ..mistakes import (
    ALPHA_FOR_EVIDENCE,
    COUNT_FOR_PROBABILITY,
    INVERSE_CONDITIONAL,
    JOINT_FOR_CONDITIONAL,
    MARGINAL_FOR_CONDITIONAL,
)
from ..numbers import written
from ..refusal import Refusal
from ..worksheet import Exhibit, Figure, Misstep, Mistake, Place, Quantity, Skipped, Step, Steps, Worksheet
from . import entries
from .pmf import EQUALLY_LIKELY, random_pmf

SIZES, MOST_IN_A_CELL = range(2, 7), 1_000_000

CONDITIONAL_FOR_JOINT = Mistake(
    "conditional-for-joint", "Divided by a row or column, not by everything", True
)
MARGINALS_MULTIPLIED = Mistake("marginals-multiplied", "Multiplied marginals that are not independent")
CELL_FOR_MARGINAL = Mistake("cell-for-marginal", "Gave one cell for a whole row or column")
MARGINS_ADDED = Mistake("both-margins-added", "Counted every case twice")

_COUNTS, _JOINT = "Totals of the counts", "Joint and marginal probabilities"


@dataclass(frozen=True)
class Margins(Figure):
    """The joint probabilities, with each row's and each column's marginal."""

    rows: tuple[str, ...]
    columns: tuple[str, ...]
    cells: tuple[tuple[Ref | Given, ...], ...]
    row_margin: tuple[Ref, ...]
    column_margin: tuple[Ref, ...]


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


def build(settings: Settings, data: Data | None) -> Worksheet:
    table, steps = _read(settings), Steps()
    conditions = [
        _condition(settings, field, table, lines)
        for field, lines in (("given_column", table.columns), ("given_row", table.rows))
        if str(settings[field]).strip()
    ]
    if table.counted:
        _add_totals(steps, table)
    for row in table.rows:
        for column in table.columns if table.counted else ():
            _add_joint(steps, table, row, column)
        _add_marginal(steps, table, row)
    for column in table.columns:
        _add_marginal(steps, table, column)
    for given in conditions:
        _add_conditionals(steps, table, given)

    both = f"{table.rows[0].variable} and {table.columns[0].variable}"
    statement = [
        f"The table counts cases by their values of {both}. One case is picked at random. "
        "Find the joint and marginal probabilities."
        if table.counted
        else f"The table gives the joint probabilities of {both}. Find the marginal probabilities.",
        *(f"Find the distribution of {table.across(g)[0].variable} given {g.label}." for g in conditions),
    ]
    rows, columns = (tuple(line.label for line in lines) for lines in (table.rows, table.columns))
    shown = [(r.label, *(written(table.entry(r, c).value) for c in table.columns)) for r in table.rows]
    cells = tuple(tuple(table.probability(r, c) for c in table.columns) for r in table.rows)
    margins = (tuple(line.marginal for line in lines) for lines in (table.rows, table.columns))
    return Worksheet(
        steps,
        statement=tuple(statement),
        conventions=("P(a, b) is the probability of a and b together; P(a | b) is that of a given b.",),
        exhibits=(
            Exhibit("Counts" if table.counted else "Joint probabilities", (both, *columns), tuple(shown)),
        ),
        figures=(Margins("The joint table and its margins", rows, columns, cells, *margins),),
    )


def _read(settings: Settings) -> Joint:
    table = entries.matrix(settings, "table", SIZES, SIZES)
    x, y = (entries.name(settings[f], f, "The variable") for f in ("row_variable", "column_variable"))
    if x == y:
        raise Refusal("Give the two variables different names.", "column_variable")
    rows = [Line(f"row-{at}", x, value) for at, value in enumerate(table.rows, 1)]
    columns = [Line(f"column-{at}", y, value) for at, value in enumerate(table.columns, 1)]
    cells = {}
    for row, texts in zip(rows, table.cells, strict=True):
        for column, text in zip(columns, texts, strict=True):
            what = f"The entry for {row.label}, {column.label}"
            cells[frozenset((row, column))] = value = entries.number(text, "table", what)
            if not 0 <= value <= MOST_IN_A_CELL:
                raise Refusal(f"{what} must lie between 0 and {MOST_IN_A_CELL:,}.", "table")
    counted = all(value.denominator == 1 for value in cells.values())
    if not counted:
        entries.require_total_of_one(list(cells.values()), "table")
    if not any(cells.values()):
        raise Refusal("Every count is 0, so there is no case to pick.", "table")
    return Joint(rows, columns, cells, counted)


def _condition(settings: Settings, field: str, table: Joint, lines: list[Line]) -> Line:
    value = entries.name(settings[field], field, "The value")
    given = next((line for line in lines if line.value == value), None)
    if given is None:
        raise Refusal(f"“{value}” is not one of {', '.join(line.value for line in lines)}.", field)
    if not any(table.entry(given, other).value for other in table.across(given)):
        raise Refusal(f"{given.label} never happens, so nothing can be conditioned on it.", field)
    return given


def _add_totals(steps: Steps, table: Joint) -> None:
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


def _add_joint(steps: Steps, table: Joint, row: Line, column: Line) -> None:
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


def _add_marginal(steps: Steps, table: Joint, line: Line) -> None:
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


def _add_conditionals(steps: Steps, table: Joint, given: Line) -> None:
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


def other_tables(
    settings: Settings, data: Data | None, aims: frozenset[str], random: Random
) -> Iterator[Case]:
    own = _read(settings)
    size, width = len(own.cells), len(own.columns)
    while True:
        if own.counted:
            cells = [str(random.randint(1, 9)) for _ in range(size)]
        else:
            cells = list(map(written, random_pmf(size, 20 if 5 <= size <= 10 else 100, random)))
        rows = [[row.value, *cells[at * width : (at + 1) * width]] for at, row in enumerate(own.rows)]
        yield {**settings, "table": [["", *(column.value for column in own.columns)], *rows]}, None


def flaws(worksheet: Worksheet) -> dict[str, str]:
    slots = [slot for slot, step in worksheet.steps.items() if step.part == "conditional"]
    if slots and all(worksheet.key(s) == worksheet.key(s.replace("conditional", "marginal")) for s in slots):
        return {"independent": "The conditions change nothing, so ignoring them would not show."}
    return {}


KIND = Kind(
    code="joint-table",
    title="A joint table",
    summary="Joint, marginal and conditional probabilities from a table of two variables.",
    fields=(
        Field("row_variable", "The rows' variable", FieldType.TEXT, "X"),
        Field("column_variable", "The columns' variable", FieldType.TEXT, "Y"),
        Field(
            "table",
            "The table",
            FieldType.MATRIX,
            [["", "A", "B", "C"], ["T", "4", "2", "3"], ["¬T", "3", "3", "3"]],
            f"Counts, or probabilities that add up to 1. Up to {SIZES[-1]} rows and {SIZES[-1]} columns.",
        ),
        Field("given_column", "Condition on the column", FieldType.TEXT, "A", "Leave empty for none."),
        Field("given_row", "Condition on the row", FieldType.TEXT, "T", "Leave empty for none."),
    ),
    build=build,
    presets={
        "probabilities": Preset("All the probabilities", frozenset({"joint", "marginal", "conditional"})),
        "full": Preset("Totals and α too", frozenset({"total", "joint", "marginal", "alpha", "conditional"})),
        "answers": Preset("Marginals and conditionals only", frozenset({"marginal", "conditional"})),
    },
    mistakes=(
        CONDITIONAL_FOR_JOINT,
        MARGINALS_MULTIPLIED,
        CELL_FOR_MARGINAL,
        MARGINS_ADDED,
        EQUALLY_LIKELY,
        INVERSE_CONDITIONAL,
        JOINT_FOR_CONDITIONAL,
        MARGINAL_FOR_CONDITIONAL,
        COUNT_FOR_PROBABILITY,
        ALPHA_FOR_EVIDENCE,
    ),
    variations={"numbers": Variation("Different entries in the table", other_tables)},
    flaws=flaws,
)
