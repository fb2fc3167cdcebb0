"""A categorical feature: its frequency table, and the likelihoods from it."""

from functools import partial

from ...formula import Given, Ref, Sum
from ...refusal import Refusal
from ...table import listing
from ...tally import Frequencies
from ...worksheet import Place, Quantity, Rows, Step
from .estimate import Cell, add_estimates, refuse_empty_class
from .model import Factor, Model, Outline, miscounts


def add_categories(model: Model, slot: str, feature: Frequencies) -> list[Factor]:
    name, queried = feature.name, model.query.get(feature.name)
    if not feature.values:
        raise Refusal(f"“{name}” has no values.", "query")
    if queried is not None and queried not in feature.values:
        raise Refusal(
            f"“{queried}” is not a value of “{name}”. Its values are {listing(feature.values)}.", "query"
        )
    cells, unqueried = [], 0
    for value, counts in zip(feature.values, feature.counts, strict=True):
        unqueried += value != queried
        own = f"{slot}-q" if value == queried else f"{slot}-v{unqueried}"
        cells.append(model.share(_add_counts, own, name, value, counts, queried in (value, None)))

    sizes = tuple(map(sum, zip(*feature.counts, strict=True)))
    refuse_empty_class(model, name, sizes)
    shares = model.share(_add_shares, slot, name, tuple(cells), model.absent(sizes), sum(sizes))
    if queried is None:
        return []
    conditionals, marginal = shares[feature.values.index(queried)]
    return [Factor(slot, f"{name}={queried}", conditionals, marginal=marginal)]


def _add_shares(
    model: Outline, slot: str, name: str, cells: tuple[Cell, ...], absent: tuple[int, ...], rows: int
) -> list[tuple[tuple[Ref, ...], Ref]]:
    """Each value's share of each class's rows, and of all rows."""
    conditionals = add_estimates(model, slot, name, cells, len(cells), model.totals(absent), rows)
    return list(zip(conditionals, [_add_marginal(model, name, cell, rows) for cell in cells], strict=True))


def _add_counts(
    model: Outline, slot: str, name: str, value: str, counts: tuple[int, ...], queried: bool
) -> Cell:
    group, matching = f"Counts: {name}", ((name, value),)
    rows = tuple(Rows(c.rows, matching) for c in model.classes)
    refs = tuple(
        model.add_count(
            f"count-{slot}-{c.slot}",
            f"count({name}={value},{c.name})",
            counts,
            c,
            Place(group, value, c.label),
            f"Count the rows that have both {name}={value} and {c.name}.",
            rows[c.at],
            "count" if queried else "other-count",
        )
        for c in model.classes
    )
    model.steps.add(
        Step(
            f"count-{slot}",
            f"count({name}={value})",
            Sum.of(refs),
            Quantity.COUNT,
            Place(group, value, "All classes"),
            f"Count the rows with {name}={value}, whatever their class.",
            partial(miscounts, sum(counts)),
            rows=Rows(matching=matching),
            part="marginal-count",
        )
    )
    return Cell(slot, value, refs, queried, rows)


def _add_marginal(model: Outline, name: str, cell: Cell, rows: int) -> Ref:
    return model.steps.add(
        Step(
            f"p-{cell.slot}",
            f"P({name}={cell.value})",
            Ref(f"count-{cell.slot}") / Given(rows, "rows"),
            Quantity.PROBABILITY,
            Place(f"Marginals: {name}", f"P({name}={cell.value})"),
            f"Ignore the class. What share of the rows has {name}={cell.value}?",
            rows=Rows(matching=((name, cell.value),)),
            part="marginal",
        )
    )
