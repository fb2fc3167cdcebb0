"""How a student rounds the values that they do not write down."""

from decimal import ROUND_CEILING, ROUND_DOWN, ROUND_FLOOR, ROUND_HALF_UP, Decimal
from functools import cache
from typing import NamedTuple

from ..formula import Span
from ..numbers import rounder
from ..worksheet import Skipped

_FEWEST = 2
# Drops the noise in a Decimal's last digits, so that 0.2999…9 is cut off to 0.30.
_CLEAN = rounder(20)


class Habit(NamedTuple):
    """One way of rounding, kept throughout. With no digits it is every way at once, as a range."""

    digits: int = 0
    places: bool = False
    rounding: str = ROUND_HALF_UP
    skips: int = 0  # steps that are `Skipped` at least this readily stay unrounded
    kept: tuple[str, ...] = ()  # typed fractions that are gone on from as they stand

    @property
    def cuts(self) -> bool:
        return self.rounding == ROUND_DOWN

    def rounds(self, skipped: Skipped) -> bool:
        return skipped.value > self.skips

    def shorten(self, span: Span, leeway: Decimal | None) -> Span:
        low, high = span
        if not self.digits:
            below = _shorten(low, _FEWEST, ROUND_FLOOR, None)
            above = _shorten(high, _FEWEST, ROUND_CEILING, None)
            return (below, above) if leeway is None else (max(below, low - leeway), min(above, high + leeway))
        first = self._point(low, leeway)
        return first, first if low == high else self._point(high, leeway)

    def _point(self, x: Decimal, leeway: Decimal | None) -> Decimal:
        figures = max(_FEWEST, x.adjusted() + 1 + self.digits) if self.places else self.digits
        return _shorten(x, figures, self.rounding, leeway)


ANY_HABIT = Habit()


@cache
def habits(skipped: frozenset[Skipped]) -> tuple[Habit, ...]:
    """The habits that can differ on steps of these sorts."""
    levels = [0, *sorted(s.value for s in skipped)[:-1]]
    return tuple(
        Habit(digits, places, rounding, skips)
        for rounding in (ROUND_HALF_UP, ROUND_DOWN)
        for places in (False, True)
        for digits in (2, 3, 4)
        for skips in levels
    )


def _shorten(x: Decimal, figures: int, rounding: str, leeway: Decimal | None) -> Decimal:
    x = _CLEAN.plus(x)
    short = rounder(figures, rounding).plus(x)
    return short if leeway is None or abs(short - x) <= leeway else _shorten(x, figures + 1, rounding, leeway)
