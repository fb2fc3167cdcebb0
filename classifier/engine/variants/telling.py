"""Where a known mistake would earn the marks of the right answer."""

from collections.abc import Callable, Collection, Iterator
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from functools import cache
from typing import NamedTuple

from ..formula import Formula, Value
from ..numbers import UNDEFINED, Undefined, real, rounder, within
from ..problem import Problem
from ..worksheet import Quantity, Step, Worksheet

_CLOSE = Decimal("0.001")


class Trap(NamedTuple):
    """An asked step that is meant to catch a mistake, and what the mistake gives there."""

    code: str
    slot: str
    value: Value
    catches: bool


def traps(worksheet: Worksheet, problem: Problem, codes: Collection[str], figures: int) -> Iterator[Trap]:
    """Each of these mistakes at each asked step where it is made, or which it reaches by hidden steps."""
    shown = {*problem.asked, *problem.given}

    @cache
    def formulas(slot: str) -> dict[str, list[Formula]]:
        found: dict[str, list[Formula]] = {}
        for misstep in worksheet.missteps(slot):
            if misstep.mistake.code in codes:
                found.setdefault(misstep.mistake.code, []).append(misstep.formula)
        return found

    @cache
    def reaching(slot: str) -> dict[str, None]:
        found = dict.fromkeys(formulas(slot))
        for ref in worksheet.steps[slot].formula.refs():
            if ref not in shown:
                found |= reaching(ref)
        return found

    @cache
    def habit(code: str) -> Callable[[str], Value]:
        """The working of a student who makes this mistake at every hidden step that allows it."""

        @cache
        def value(slot: str) -> Value:
            if slot in shown or code not in reaching(slot):
                return worksheet.key(slot)
            return formulas(slot).get(code, [worksheet.steps[slot].formula])[0].evaluate(value)

        return value

    for slot in problem.asked:
        step = worksheet.steps[slot]
        # A choice has too few answers to show up every mistake made on the way to it.
        for code in formulas(slot) if step.quantity.is_choice else reaching(slot):
            for formula in formulas(slot).get(code, [step.formula]):
                value = formula.evaluate(habit(code))
                yield Trap(code, slot, value, not _passes(value, worksheet.key(slot), step, figures))


def _passes(value: Value, key: Value, step: Step, figures: int) -> bool:
    """Whether this value, rounded or cut off as a student may, could be taken for the key."""
    if isinstance(value, frozenset) and isinstance(key, frozenset) and step.quantity is Quantity.CHOICE:
        return bool(value & key)
    if isinstance(value, frozenset | Undefined) or isinstance(key, frozenset) or key is UNDEFINED:
        return value == key
    if step.quantity is Quantity.COUNT:
        return value == key
    ways = [rounder(max(figures, step.figures), way).plus for way in (ROUND_HALF_UP, ROUND_DOWN)]
    wrong, right = real(value), real(key)
    return within(wrong, right, _CLOSE) or any(typed(wrong) == way(right) for typed in ways for way in ways)
