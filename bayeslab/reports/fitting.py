"""Which other variant a sheet's answers fit. Answers are looked up among the keys, sorted step by step."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal, localcontext
from fractions import Fraction
from math import nan, prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from classifier.engine.marking.agreement import window
from classifier.engine.marks import Verdict
from classifier.engine.numbers import WIDE, Undefined, real
from classifier.engine.reading import read_number
from classifier.engine.refusal import Refusal
from classifier.engine.worksheet import Worksheet

# Of the answers that the other variant explains and the student's own does not, so many must be
# wrong in themselves, and so many there must be in all.
FEWEST_WRONG, FEWEST_FOREIGN = 2, 3
# The share of the numbers typed that may fit neither.
MOST_MISSED = Fraction(1, 2)
# How many of the variants would fit those wrong answers by luck, were the steps independent.
MOST_BY_LUCK = 0.05
# Each sheet is compared with no more variants than this, however large the class.
MOST_TRIED = 500


class Fit(NamedTuple):
    variant: int
    slots: list[str]  # where the answer agrees with that variant's key
    numbers: int  # how many numbers were typed


def suspect_slots(marks: Iterable[tuple[str, Verdict, Sequence[str]]], usual: set[str]) -> set[str]:
    """The steps that are wrong, and not by one of the `usual` mistakes."""
    return {
        slot for slot, verdict, codes in marks if verdict is Verdict.WRONG and usual.isdisjoint(codes[:1])
    }


class Keys:
    """The numeric keys of a question's variants, by id."""

    def __init__(self, slots: Sequence[str], worksheets: Iterable[tuple[int, Worksheet]]) -> None:
        self.columns = {slot: at for at, slot in enumerate(slots)}
        keys = {pk: [_key(worksheet, slot) for slot in slots] for pk, worksheet in worksheets}
        self.variants = list(keys)
        self.values = np.array(list(keys.values()))
        self.order = np.argsort(self.values.T)
        self.sorted = np.take_along_axis(self.values.T, self.order, axis=1)

    def fits(self, own: Worksheet, answers: Mapping[str, str], suspect: set[str], figures: int) -> list[Fit]:
        """The variants that fit best, if they fit far better than the student's own and than luck allows."""
        spans = _spans(own, {slot: answers[slot] for slot in self.columns if slot in answers}, figures)
        foreign = {slot for slot, (low, high) in spans.items() if not low <= _key(own, slot) <= high}
        if len(foreign) < FEWEST_FOREIGN:
            return []
        holders = {slot: self._holders(slot, *span) for slot, span in spans.items()}
        misses = int(len(spans) * MOST_MISSED)
        # A variant that misses at most n answers must hold one of the n + 1 rarest.
        candidates = np.unique(np.concatenate(sorted(holders.values(), key=len)[: misses + 1])[:MOST_TRIED])
        lows, highs = np.array(list(spans.values())).T
        values = self.values[candidates][:, [self.columns[slot] for slot in spans]]
        agrees = (lows <= values) & (values <= highs)
        counts = agrees.sum(axis=1)
        best = counts == max(counts.max(initial=0), len(spans) - misses)
        found = []
        for candidate, row in zip(candidates[best], agrees[best], strict=True):
            slots = [slot for slot, holds in zip(spans, row, strict=True) if holds]
            explained = foreign.intersection(slots)
            wrong = explained & suspect
            by_luck = len(self.variants) * prod(len(holders[slot]) / len(self.variants) for slot in wrong)
            gain = len(slots) - (len(spans) - len(foreign))
            if gain >= FEWEST_FOREIGN and len(wrong) >= FEWEST_WRONG and by_luck <= MOST_BY_LUCK:
                found.append(Fit(self.variants[candidate], slots, len(spans)))
        return found

    def _holders(self, slot: str, low: float, high: float) -> NDArray[np.intp]:
        at = self.columns[slot]
        return self.order[at][self.sorted[at].searchsorted(low) : self.sorted[at].searchsorted(high, "right")]


def _key(worksheet: Worksheet, slot: str) -> float:
    value = worksheet.key(slot) if slot in worksheet.steps else None
    return float(real(value)) if isinstance(value, Fraction | Decimal) else nan


def _spans(worksheet: Worksheet, answers: Mapping[str, str], figures: int) -> dict[str, tuple[float, float]]:
    """For each number typed, the keys that the marker would take it for."""
    spans = {}
    for slot, text in answers.items():
        step = worksheet.steps.get(slot)
        if step is None or step.quantity.is_choice:
            continue
        try:
            reading = read_number(text.strip())
        except Refusal:
            continue
        if not isinstance(reading.value, Undefined):
            with localcontext(WIDE):
                low, high = window(reading, reading.value, step, worksheet, figures).precise
            spans[slot] = float(low), float(high)
    return spans
