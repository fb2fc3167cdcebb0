"""Where a known mistake would earn the marks of the right answer."""

from collections.abc import Collection, Iterator
from contextlib import closing
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction
from functools import cache, partial
from typing import NamedTuple

from ..formula import Formula, Number, Value
from ..marking import accepts
from ..marking.agreement import overlap, window
from ..marking.answers import is_among
from ..marking.working import Working, point
from ..numbers import WIDE, Undefined, real, rounder, within
from ..problem import Problem
from ..reading import read_number
from ..refusal import Refusal
from ..worksheet import Quantity, Step, Worksheet

_DRIFT = Decimal("0.2")  # rounding on the way moves an answer by less than this share


class Trap(NamedTuple):
    """An asked step that is meant to catch a mistake, and what the mistake gives there."""

    code: str
    slot: str
    value: Value
    catches: bool


class _Errors:
    """What some mistakes give on a worksheet. As closures these would form a cycle that kept it alive."""

    def __init__(self, worksheet: Worksheet, shown: Collection[str], codes: Collection[str]) -> None:
        self.worksheet, self.shown, self.codes = worksheet, shown, codes
        self._formulas: dict[str, dict[str, list[Formula]]] = {}
        self._reaching: dict[str, dict[str, None]] = {}
        self._values: dict[tuple[str, str], Value] = {}

    def formulas(self, slot: str) -> dict[str, list[Formula]]:
        if slot not in self._formulas:
            found = self._formulas[slot] = {}
            for misstep in self.worksheet.missteps(slot):
                if misstep.mistake.code in self.codes:
                    found.setdefault(misstep.mistake.code, []).append(misstep.formula)
        return self._formulas[slot]

    def reaching(self, slot: str) -> dict[str, None]:
        if slot not in self._reaching:
            found = self._reaching[slot] = dict.fromkeys(self.formulas(slot))
            for ref in self.worksheet.steps[slot].formula.refs():
                if ref not in self.shown:
                    found |= self.reaching(ref)
        return self._reaching[slot]

    def outcomes(self, slot: str, code: str) -> Iterator[Value]:
        if code in self.formulas(slot):
            return (formula.evaluate(self.worksheet.key) for formula in self.formulas(slot)[code])
        return iter([self.worksheet.steps[slot].formula.evaluate(partial(self._habit, code))])

    def _habit(self, code: str, slot: str) -> Value:
        """The working of a student who makes this mistake at the last hidden steps that allow it."""
        if slot in self.shown or code not in self.reaching(slot):
            return self.worksheet.key(slot)
        if (code, slot) not in self._values:
            self._values[code, slot] = next(self.outcomes(slot, code))
        return self._values[code, slot]


def traps(worksheet: Worksheet, problem: Problem, codes: Collection[str], figures: int) -> Iterator[Trap]:
    """Each of these mistakes at each asked step where it is made, or which it reaches by hidden steps."""
    shown = {*problem.asked, *problem.given}
    errors = _Errors(worksheet, shown, codes)
    near: list[Trap] = []
    spoilt = False
    for slot in problem.asked:
        step, key = worksheet.steps[slot], worksheet.key(slot)
        # A choice has too few answers to show up every mistake made on the way to it.
        for code in errors.formulas(slot) if step.quantity.is_choice else errors.reaching(slot):
            for value in errors.outcomes(slot, code):
                passes = _passes(value, key, step, figures)
                if passes is None:
                    near.append(Trap(code, slot, value, True))
                else:
                    spoilt |= passes and key != 0
                    yield Trap(code, slot, value, not passes)

    keys = {slot: worksheet.key(slot) for slot in shown} if near else {}
    exact = {slot for slot, key in keys.items() if isinstance(key, Fraction)}
    working = Working(worksheet, keys, {}, exact, lambda slot: None)

    @cache
    def is_accepted(slot: str, text: str) -> bool:
        try:
            reached = _is_reached(working, worksheet.steps[slot], text, figures)
            # Among variants, one that is in doubt is cheaper to replace than to ask the marker about.
            return reached and (bool(problem.variation) or accepts(worksheet, shown, figures, slot, text))
        except Refusal:  # Too small or too large to be typed.
            return False

    with closing(working):
        for trap in near:
            # Looking closer is slow, and not worth it among variants once a mistake has passed outright.
            if not (spoilt and problem.variation) and isinstance(trap.value, Fraction | Decimal):
                texts = (f"{x:e}" for x in _shortened(trap.value, worksheet.steps[trap.slot], figures))
                yield trap._replace(catches=not any(is_accepted(trap.slot, text) for text in texts))
            else:
                yield trap


def _is_reached(working: Working, step: Step, text: str, figures: int) -> bool:
    """Whether any right route, rounded in any way, comes to this answer. The marker accepts no other.

    One `working` serves every answer tried, where the marker would redo it for each.
    """
    reading, key = read_number(text), working.worksheet.key(step.slot)
    if isinstance(reading.value, Undefined):
        return False
    with localcontext(WIDE):
        target = window(reading, reading.value, step, working.worksheet, max(figures, step.figures))
        return bool(overlap(point(key), target.precise)) or any(
            working.could_give(route, target) and any(working.values(route, target))
            for route in (step.formula, *step.others)
        )


def _passes(value: Value, key: Value, step: Step, figures: int) -> bool | None:
    """Whether the value is taken for the key. None if it is so near that rounding on the way may reach it."""
    if isinstance(value, frozenset):
        return is_among(step, value, key)
    if isinstance(value, Undefined) or isinstance(key, frozenset | Undefined):
        return value == key
    if step.quantity is Quantity.COUNT or not value:
        return value == key
    if not within(real(value), real(key), _DRIFT):
        return False
    return not set(_shortened(value, step, figures)).isdisjoint(_shortened(key, step, figures)) or None


def _shortened(value: Number, step: Step, figures: int) -> list[Decimal]:
    """Rounded, and cut off, to the fewest figures allowed, with any zeros that they end in."""
    count = max(figures, step.figures)
    short = (rounder(count, way).plus(real(value)) for way in (ROUND_HALF_UP, ROUND_DOWN))
    return [Decimal(f"{x:.{count - 1}e}") for x in short]
