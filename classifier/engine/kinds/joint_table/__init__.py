"""A joint table of two variables: the sum rule, the product rule and normalisation."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from ...data import Data
from ...fields import Field, FieldType, Settings
from ...formula import Given, Ref
from ...kind import Case, Kind, Preset, Variation
from ...mistakes import (
    ALPHA_FOR_EVIDENCE,
    COUNT_FOR_PROBABILITY,
    INVERSE_CONDITIONAL,
    JOINT_FOR_CONDITIONAL,
    MARGINAL_FOR_CONDITIONAL,
)
from ...numbers import written
from ...refusal import Refusal
from ...worksheet import Exhibit, Figure, Steps, Worksheet
from .. import entries
from ..pmf import EQUALLY_LIKELY, random_pmf
from ..resemblance import reads_as
from .rules import (
    CELL_FOR_MARGINAL,
    CONDITIONAL_FOR_JOINT,
    MARGINALS_MULTIPLIED,
    MARGINS_ADDED,
    Joint,
    Line,
    add_conditionals,
    add_joint,
    add_marginal,
    add_totals,
)

SIZES, MOST_IN_A_CELL = range(2, 7), 1_000_000
_COUNTS = tuple(map(Fraction, range(1, 10)))
_PATIENCE = 50


@dataclass(frozen=True)
class Margins(Figure):
    """The joint probabilities, with each row's and each column's marginal."""

    rows: tuple[str, ...]
    columns: tuple[str, ...]
    cells: tuple[tuple[Ref | Given, ...], ...]
    row_margin: tuple[Ref, ...]
    column_margin: tuple[Ref, ...]


def build(settings: Settings, data: Data | None) -> Worksheet:
    table, steps = _read(settings), Steps()
    conditions = [
        _condition(settings, field, table, lines)
        for field, lines in (("given_column", table.columns), ("given_row", table.rows))
        if str(settings[field]).strip()
    ]
    if table.counted:
        add_totals(steps, table)
    for row in table.rows:
        for column in table.columns if table.counted else ():
            add_joint(steps, table, row, column)
        add_marginal(steps, table, row)
    for column in table.columns:
        add_marginal(steps, table, column)
    for given in conditions:
        add_conditionals(steps, table, given)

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


def other_tables(
    settings: Settings, data: Data | None, aims: frozenset[str], random: Random
) -> Iterator[Case]:
    own = _read(settings)
    size, width = len(own.cells), len(own.columns)
    down = [at for at, row in enumerate(own.rows) if row.value == str(settings["given_row"]).strip()]
    across = [at for at, c in enumerate(own.columns) if c.value == str(settings["given_column"]).strip()]
    total = 20 if 5 <= size <= 10 else 100
    while True:
        for _ in range(_PATIENCE):
            cells = random.choices(_COUNTS, k=size) if own.counted else random_pmf(size, total, random)
            rows = [cells[at : at + width] for at in range(0, size, width)]
            if not _hides_an_inversion([list(map(float, row)) for row in rows], down, across):
                break
        body = [[line.value, *map(written, row)] for line, row in zip(own.rows, rows, strict=True)]
        yield {**settings, "table": [["", *(column.value for column in own.columns)], *body]}, None


def _hides_an_inversion(rows: list[list[float]], down: list[int], across: list[int]) -> bool:
    """Whether P(a | b) looks like P(b | a) anywhere in these rows or these columns."""
    row_totals, column_totals = list(map(sum, rows)), list(map(sum, zip(*rows, strict=True)))
    return any(
        reads_as(cell / row_totals[r], cell / column_totals[c], 0.04)
        for r, row in enumerate(rows)
        for c, cell in enumerate(row)
        if r in down or c in across
    )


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
