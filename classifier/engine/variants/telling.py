"""Where a known mistake would earn the marks of the right answer."""

from collections.abc import Callable, Collection, Iterator
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal, localcontext
from functools import cache
from typing import NamedTuple

from ..formula import Formula, Span, Value
from ..marking.answers import is_among
from ..marking.working import Working
from ..numbers import WIDE, Undefined, real, rounder, within
from ..problem import Problem
from ..worksheet import Quantity, Skipped, Step, Worksheet

_CLOSE = Decimal("0.001")
_EDGE = Decimal("1e-9")
_DRIFT = Decimal("0.2")  # rounding at hidden steps moves an answer by less than this share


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
        """The working of a student who makes this mistake at the last hidden steps that allow it."""

        @cache
        def value(slot: str) -> Value:
            if slot in shown or code not in reaching(slot):
                return worksheet.key(slot)
            return next(outcomes(slot, code))

        return value

    def outcomes(slot: str, code: str) -> Iterator[Value]:
        if code in formulas(slot):
            return (formula.evaluate(worksheet.key) for formula in formulas(slot)[code])
        return iter([worksheet.steps[slot].formula.evaluate(habit(code))])

    near: list[tuple[Trap, Span]] = []
    spoilt = False
    for slot in problem.asked:
        step, key = worksheet.steps[slot], worksheet.key(slot)
        # A choice has too few answers to show up every mistake made on the way to it.
        for code in formulas(slot) if step.quantity.is_choice else reaching(slot):
            for value in outcomes(slot, code):
                passes = _passes(value, key, step, max(figures, step.figures))
                if isinstance(passes, bool):
                    spoilt |= passes and key != 0
                    yield Trap(code, slot, value, not passes)
                else:
                    near.append((Trap(code, slot, value, True), passes))
    # These are slow to settle, which is not worth it among variants once a mistake has passed outright.
    if spoilt and problem.variation:
        yield from (trap for trap, _ in near)
        return
    honest = Working(worksheet, {slot: worksheet.key(slot) for slot in shown}, frozenset())
    for trap, target in near:
        yield trap._replace(catches=not _rounding_reaches(honest, worksheet.steps[trap.slot], target))


def _passes(value: Value, key: Value, step: Step, figures: int) -> bool | Span:
    """Whether the value would be taken for the key; or, if it only comes near, what it is read as."""
    if isinstance(value, frozenset):
        return is_among(step, value, key)
    if isinstance(value, Undefined) or isinstance(key, frozenset | Undefined):
        return value == key
    if step.quantity is Quantity.COUNT or not value:
        return value == key
    wrong, right = real(value), real(key)
    if not within(wrong, right, _DRIFT):
        return False
    with localcontext(WIDE):
        low, high = _read_as(wrong, figures)
    return low <= right < high or (low, high)


def _read_as(value: Decimal, figures: int) -> Span:
    """The values that the marker takes this one for, once a student has rounded it or cut it off."""
    size = abs(value)
    cut, rounded = (rounder(figures, way).plus(size) for way in (ROUND_DOWN, ROUND_HALF_UP))
    below, above = (Decimal(1).scaleb(x.adjusted() - figures + 1) for x in (cut, rounded))
    low = min(cut - below / 2, cut * (1 - _CLOSE))
    high = max(rounded + above, rounded * (1 + _CLOSE))
    return (low, high) if value > 0 else (-high, -low)


def _rounding_reaches(honest: Working, step: Step, target: Span) -> bool:
    """Whether a student who only rounds on the way could get there, which the marker allows for."""
    steps, (low, high) = honest.worksheet.steps, target
    reach = honest.reach(step.formula)
    if all(steps[slot].quantity is Quantity.COUNT for slot in (*reach.written, *reach.unwritten)):
        return False

    def is_known(slot: str) -> bool:
        return slot in honest.written or steps[slot].skipped is not Skipped.NEVER

    routes = (step.formula, *(other for other in step.others if all(map(is_known, other.refs()))))
    with localcontext(WIDE):
        return any(any(honest.values(route, (low, high - abs(high) * _EDGE))) for route in routes)
