"""A likelihood from counts: P(value | class) = (count + k) / (total + k × number of values)."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from typing import NamedTuple

from ... import mistakes as common
from ...formula import Formula, Given, Ref, Sum
from ...refusal import Refusal
from ...worksheet import Misstep, Place, Quantity, Rows, Step
from .mistakes import DENOMINATOR_NOT_SMOOTHED, NO_SMOOTHING, UNWANTED_SMOOTHING, WRONG_VALUE_COUNT
from .model import Class, Outline

_TOP_ONLY = "You smoothed the count but not the denominator, which grows for each value too."


class Cell(NamedTuple):
    """A row of a frequency table: one value or word, counted in each class."""

    slot: str
    value: str
    counts: tuple[Ref, ...]
    queried: bool
    rows: tuple[Rows, ...]


def add_estimates(
    model: Outline,
    slot: str,
    feature: str,
    cells: tuple[Cell, ...],
    values: int,
    totals: tuple[Formula, ...],
    everything: int,
    unit: str = "rows",
) -> list[tuple[Ref, ...]]:
    """Adds one feature's smoothing steps, and each cell's likelihood in each class."""
    return _Estimator(model, slot, feature, values, totals, everything, unit).add(cells)


def refuse_empty_class(model: Outline, feature: str, sizes: tuple[int, ...]) -> None:
    if not (model.conventions.strength or all(sizes)):
        empty = model.classes[sizes.index(0)].name
        raise Refusal(f"“{feature}” has no values in class {empty}. Add rows, or smooth.", "smoothing")


@dataclass(frozen=True)
class _Estimator:
    model: Outline
    slot: str
    feature: str
    values: int
    totals: tuple[Formula, ...]  # for each class, what its counts add up to
    everything: int  # the same over all classes
    unit: str

    @cached_property
    def k(self) -> Fraction:
        return self.model.conventions.k(self.values)

    def add(self, cells: tuple[Cell, ...]) -> list[tuple[Ref, ...]]:
        classes = self.model.classes
        if self.k:
            above = [tuple(self._smoothed_count(cell, c) for c in classes) for cell in cells]
            below: tuple[Formula, ...] = tuple(map(self._smoothed_total, classes))
        else:
            above, below = [cell.counts for cell in cells], self.totals
        return [
            tuple(self._conditional(cell, c, counts[c.at] / below[c.at]) for c in classes)
            for cell, counts in zip(cells, above, strict=True)
        ]

    def _smoothed(self, slot: str, name: str, formula: Formula, place: Place, idea: str, part: str) -> Step:
        quantity = Quantity.COUNT if self.k.denominator == 1 else Quantity.NON_NEGATIVE
        return Step(slot, name, formula, quantity, place, idea, part=part)

    def _smoothed_count(self, cell: Cell, c: Class) -> Ref:
        count = cell.counts[c.at]
        step = self._smoothed(
            f"smoothed-{cell.slot}-{c.slot}",
            f"smoothed-count({self.feature}={cell.value},{c.name})",
            count + Given(self.k, "k"),
            Place(f"Smoothed counts: {self.feature}", cell.value, c.label),
            "Add k to the raw count, so that nothing is impossible only for being unseen.",
            "smoothed-count" if cell.queried else "other-smoothed-count",
        )
        return self.model.steps.add(step._replace(missteps=lambda: (self._unsmoothed(count),)))

    def _smoothed_total(self, c: Class) -> Ref:
        total = self.totals[c.at]
        step = self._smoothed(
            f"total-{self.slot}-{c.slot}",
            f"smoothed-total({self.feature}|{c.name})",
            total + Given(self.k, "k") * Given(self.values, "values"),
            Place(f"Smoothed counts: {self.feature}", "Smoothed total", c.label),
            f"Every value of {self.feature} gains k, seen or not, so the total gains k that many times.",
            "smoothed-total",
        )

        def missteps() -> Iterator[Misstep]:
            yield DENOMINATOR_NOT_SMOOTHED.at(total, _TOP_ONLY)
            yield from (self._miscounted_values(total + extra) for extra in self._wrong_additions())

        return self.model.steps.add(step._replace(missteps=missteps))

    def _conditional(self, cell: Cell, c: Class, formula: Formula) -> Ref:
        idea = f"Keep only the {self.unit} with {c.name}. What share of them has {self.feature}={cell.value}?"
        return self.model.steps.add(
            Step(
                f"p-{cell.slot}-{c.slot}",
                f"P({self.feature}={cell.value}|{c.name})",
                formula,
                Quantity.PROBABILITY,
                Place(f"Likelihoods: {self.feature}", f"P({self.feature}={cell.value} | class)", c.label),
                idea + " Smooth the counts first." * bool(self.k),
                partial(self._missteps, cell, c, formula),
                rows=cell.rows[c.at],
                part="conditional" if cell.queried else "other-conditional",
            )
        )

    def _missteps(self, cell: Cell, c: Class, right: Formula) -> Iterator[Misstep]:
        count, total, k = cell.counts[c.at], self.totals[c.at], self.k
        everything, with_value = self.everything, Sum.of(cell.counts)
        classes, value = len(self.model.classes), f"{self.feature}={cell.value}"
        only = f"given {c.name}, only those {self.unit} count"

        def ratios(above: Formula, below: Formula, *cells: int) -> list[Formula]:
            smoothed = [(above + k) / (below + k * n) for n in dict.fromkeys(cells)] if k else []
            return [*smoothed, above / below]

        if k:
            yield self._unsmoothed(count / total)
            yield DENOMINATOR_NOT_SMOOTHED.at((count + k) / total, _TOP_ONLY)
            yield from (self._miscounted_values((count + k) / (total + x)) for x in self._wrong_additions())
        else:
            yield UNWANTED_SMOOTHING.at(
                (count + 1) / (total + self.values),
                "You added 1 to each count; here the raw counts are used.",
            )
        for wrong in ratios(count, Given(everything), self.values, self.values * classes):
            yield common.JOINT_FOR_CONDITIONAL.at(
                wrong, f"You divided by all {everything} {self.unit}; {only}."
            )
        for wrong in ratios(count, with_value, classes, self.values):
            yield common.INVERSE_CONDITIONAL.at(
                wrong,
                f"You divided by the {self.unit} with {value}, which gives P({c.name}|{value}); {only}.",
            )
        for wrong in ratios(with_value, Given(everything), self.values):
            yield common.MARGINAL_FOR_CONDITIONAL.at(wrong, f"You counted {value} in every class; {only}.")
        for other in self.model.others(c):
            theirs, their_total = cell.counts[other.at], self.totals[other.at]
            for above, below in ((theirs, their_total), (count, their_total)):
                yield common.WRONG_CLASS.at(
                    ratios(above, below, self.values)[0], f"You read another class's column or total; {only}."
                )
        yield common.COMPLEMENT.at(1 - right, f"You found the share that does not have {value}.")
        for wrong in (count + k, count) if k else (count,):
            yield common.COUNT_FOR_PROBABILITY.at(wrong, "You gave a count; divide it by its class's total.")

    def _unsmoothed(self, formula: Formula) -> Misstep:
        return NO_SMOOTHING.at(formula, f"You used the raw counts. {self.model.conventions.smoothing_rule()}")

    def _wrong_additions(self) -> list[Fraction]:
        counts = (1, len(self.model.classes), self.model.features)
        additions = dict.fromkeys((*(self.k * n for n in counts), Fraction(1)))
        return [extra for extra in additions if extra != self.k * self.values]

    def _miscounted_values(self, formula: Formula) -> Misstep:
        return WRONG_VALUE_COUNT.at(
            formula, f"Your denominator grew by the wrong amount: add k for each value of {self.feature}."
        )
