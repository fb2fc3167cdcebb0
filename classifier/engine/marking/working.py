"""The values that a student may have carried into a step. Use it within the WIDE context."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import combinations, product

from ..formula import Difference, Formula, Product, Quotient, Span, Value
from ..numbers import real, terminates
from ..worksheet import Quantity, Skipped, Step, Worksheet
from .agreement import Window, hull, overlap, widened
from .habits import ANY_HABIT, Habit, habits

_MOST_CORNERS = 3
_MOST_MIXED = 5
_NEAR = Decimal("0.035")
type Swaps = Mapping[str, Formula]  # other formulas, at unwritten steps
_NO_SWAPS: Swaps = {}


@dataclass(frozen=True, slots=True)
class Reach:
    """What a formula rests on, looking through the steps that have no value on the sheet."""

    written: tuple[str, ...]
    unwritten: tuple[str, ...]


class Working:
    """One student's sheet: the values on it, and the working that they imply for the other steps."""

    def __init__(
        self,
        worksheet: Worksheet,
        written: Mapping[str, Value],
        decimals: Mapping[str, Window],
        fractions: Collection[str],
        behind: Callable[[str], Span | None],
    ) -> None:
        self.worksheet = worksheet
        self.written = written  # typed or given
        self.decimals = decimals  # typed as decimals, so with an unrounded value `behind` them
        self.behind = behind
        self.fractions = fractions
        self.as_typed = World(self, None, self._typed)
        self._widest = World(self, ANY_HABIT, self._window)
        self._own: dict[str, Value] = dict(written)
        self._reach: dict[str, Reach] = {}
        self._formulas: dict[int, tuple[Formula, Reach]] = {}
        self._leeway: dict[str, Decimal | None] = {}
        self._worlds: dict[Habit | None, World] = {}

    def close(self) -> None:
        """Let go of the worlds and the judge, which refer back here, so that all are freed at once."""
        vars(self).clear()

    def own(self, slot: str) -> Value:
        """The step's value going on from exactly what is written."""
        if slot not in self._own:
            self._own[slot] = self.worksheet.steps[slot].formula.evaluate(self.own)
        return self._own[slot]

    def reach(self, formula: Formula) -> Reach:
        # The formula is kept, so that no other can be given its id.
        if id(formula) not in self._formulas:
            self._formulas[id(formula)] = formula, self._find_reach(formula)
        return self._formulas[id(formula)][1]

    def _find_reach(self, formula: Formula) -> Reach:
        written: dict[str, None] = {}
        unwritten: dict[str, None] = {}
        for slot in formula.refs():
            if slot in self.written:
                written[slot] = None
            elif slot not in unwritten:
                further = self.reach_of(slot)
                written.update(dict.fromkeys(further.written))
                unwritten.update(dict.fromkeys((*further.unwritten, slot)))
        return Reach(tuple(written), tuple(unwritten))

    def reach_of(self, slot: str) -> Reach:
        if slot not in self._reach:
            step = self.worksheet.steps[slot]
            reach, detour = self.reach(step.formula), self.detour(step)
            if detour and slot not in self.written:
                more = self.reach(detour)
                reach = Reach(_union(reach.written, more.written), _union(reach.unwritten, more.unwritten))
            self._reach[slot] = reach
        return self._reach[slot]

    def detour(self, step: Step) -> Formula | None:
        """A right formula by way of a step that people often skip: the density from σ."""
        if step.others:
            direct = {slot for part in step.formula.parts for slot in part.refs()}
            for slot in step.others[0].refs():
                if slot not in direct and self.worksheet.steps[slot].skipped is Skipped.OFTEN:
                    return step.others[0]
        return None

    def leeway(self, step: Step) -> Decimal | None:
        if step.leeway and step.slot not in self._leeway:
            self._leeway[step.slot] = point(step.leeway.evaluate(self.worksheet.key))[0]
        return self._leeway.get(step.slot)

    def world(self, habit: Habit | None = None) -> World:
        """Each decimal stands for anything between it and the value behind it."""
        if habit not in self._worlds:
            self._worlds[habit] = World(self, habit, self._range)
        return self._worlds[habit]

    def could_give(self, formula: Formula, target: Window, swaps: Swaps = _NO_SWAPS) -> bool:
        """A quick test that spares the search of `values`: the range over every habit at once."""
        try:
            return bool(overlap(formula.span(self._widest.swapping(swaps).span), target.precise))
        except ArithmeticError:
            return True

    def values(self, formula: Formula, target: Window, swaps: Swaps = _NO_SWAPS) -> Iterator[Span]:
        """The values within `target` that the formula can give, by the plainest working first."""
        for habit, span in self._habits(formula, target, swaps):
            if found := self.world(habit).swapping(swaps).within(formula, span):
                yield found

    def corner_values(self, formula: Formula, target: Window) -> Iterator[Span]:
        """Like `values`, but each decimal is as typed or as unrounded, and never in between."""
        decimals = [slot for slot in self.reach(formula).written if slot in self.decimals]
        if _subtracts(formula):
            decimals = []  # Subtraction magnifies any range, so it goes on from the typed values alone.
        corners = list(product((False, True), repeat=min(len(decimals), _MOST_CORNERS)))
        for habit, span in self._habits(formula, target, _NO_SWAPS):
            for corner in corners:
                unrounded = {slot for at, slot in enumerate(decimals) if corner[at % _MOST_CORNERS]}
                if found := World(self, habit, self._unrounded(unrounded)).within(formula, span):
                    yield found

    def mixed_values(self, formula: Formula, target: Window) -> Iterator[Span]:
        """Like `values`, going on from some typed fractions as they stand and from others rounded."""
        fractions = [slot for slot in self.reach(formula).written if self._is_long_fraction(slot)]
        if not 1 < len(fractions) <= _MOST_MIXED or not self._is_near(formula, target, _NO_SWAPS):
            return
        for habit, span in self._habits(formula, target, _NO_SWAPS):
            if habit and not habit.kept:
                for size in range(1, len(fractions)):
                    for kept in combinations(fractions, size):
                        if found := self.world(habit._replace(kept=kept)).within(formula, span):
                            yield found

    def is_same_route(self, other: Formula, formula: Formula) -> bool:
        """Whether `other` only multiplies out what `formula` leaves to unwritten steps."""
        return (
            isinstance(other, Product)
            and set(self.reach(other).written) == set(self.reach(formula).written)
            and set(self.reach(other).unwritten) <= set(self.reach(formula).unwritten)
        )

    def is_unseen(self, formula: Formula) -> bool:
        """Whether it rests on steps that people write down, but that are not on the sheet."""
        steps = map(self.worksheet.steps.__getitem__, self.reach(formula).unwritten)
        return any(step.skipped is Skipped.NEVER and step.quantity is not Quantity.COUNT for step in steps)

    @cached_property
    def _rounds_up(self) -> bool:
        """Whether a value taken from the data is rounded up, so that the student does not cut off."""
        for slot, typed in self.decimals.items():
            key = self.worksheet.key(slot)
            if isinstance(key, Fraction | Decimal) and overlap(typed.rounded, point(key)):
                above = abs(self._typed(slot)[0]) > abs(real(key))
                if above and not self.reach_of(slot).written:
                    return True
        return False

    def _habits(self, formula: Formula, target: Window, swaps: Swaps) -> Iterator[tuple[Habit | None, Span]]:
        """No rounding, then each habit, with the values that the answer could stand for under it."""
        yield None, target.precise
        reach, steps = self.reach(formula), self.worksheet.steps
        loose = [
            steps[slot]
            for slot in (*reach.written, *reach.unwritten)
            if slot not in self.decimals and steps[slot].quantity is not Quantity.COUNT
        ]
        possible = habits(frozenset(step.skipped for step in loose)) if loose else ()
        if 0 < sum(step.slot in self.fractions for step in loose) < len(loose):
            kept = tuple(self.fractions)
            possible += tuple(habit._replace(kept=kept) for habit in possible)
        # Subtraction magnifies what is cut off at unwritten steps, until it passes for a known mistake.
        magnifies = _subtracts(formula) and any(step.slot in reach.unwritten for step in loose)
        if self._rounds_up or (magnifies and not self._is_near(formula, target, swaps)):
            possible = tuple(habit for habit in possible if not habit.cuts)
        if not self.is_unseen(formula):
            yield from ((habit, target.precise) for habit in possible)
            return
        # An unseen working can reach many values by chance. So far from the unrounded value, only
        # rounding to significant figures counts, and the answer must be rounded too.
        if self._is_near(formula, target, swaps):
            yield from ((habit, target.precise) for habit in possible)
        else:
            yield from ((habit, target.rounded) for habit in possible if not (habit.cuts or habit.places))

    def _is_near(self, formula: Formula, target: Window, swaps: Swaps) -> bool:
        return bool(self.world().swapping(swaps).within(formula, widened(target.precise, _NEAR)))

    def _is_long_fraction(self, slot: str) -> bool:
        value = self.written[slot]
        return (
            slot in self.fractions
            and slot not in self.decimals
            and isinstance(value, Fraction)
            and not terminates(value, 2)
        )

    def _window(self, slot: str) -> Span:
        return hull(self.decimals[slot].precise, self.decimals[slot].imprecise)

    def _typed(self, slot: str) -> Span:
        return point(self.written[slot])

    def _range(self, slot: str) -> Span:
        return hull(self._typed(slot), self.behind(slot))

    def _unrounded(self, slots: set[str]) -> Callable[[str], Span]:
        return lambda slot: (slot in slots and self.behind(slot)) or self._typed(slot)


class World:
    """The working redone in one way. A step has a range only where a typed decimal before it has."""

    def __init__(self, working: Working, habit: Habit | None, decimal: Callable[[str], Span]) -> None:
        self.working, self.habit, self.decimal = working, habit, decimal
        self._spans: dict[str, Span] = {}

    def span(self, slot: str) -> Span:
        span = self._spans.get(slot)
        if span is None:
            span = self._spans[slot] = self._find(slot)
        return span

    def within(self, formula: Formula, target: Span) -> Span | None:
        try:
            return overlap(formula.span(self.span), target)
        except ArithmeticError:
            return None

    def swapping(self, swaps: Swaps) -> World:
        return _Swapped(self, swaps) if swaps else self

    def _find(self, slot: str) -> Span:
        working = self.working
        if slot in working.decimals:
            return self.decimal(slot)
        step = working.worksheet.steps[slot]
        if slot not in working.written:
            return self.shortened(step, self._work(step))
        span = point(working.written[slot])
        return span if self.habit and slot in self.habit.kept else self.shortened(step, span)

    def _work(self, step: Step) -> Span:
        detour = self.working.detour(step) if self.habit else None
        if detour is None or self.habit is None or not self.habit.rounds(Skipped.OFTEN):
            return step.formula.span(self.span)
        span = detour.span(self.span)
        return hull(span, step.formula.span(self.span)) if self.habit is ANY_HABIT else span

    def shortened(self, step: Step, span: Span) -> Span:
        if self.habit and step.quantity is not Quantity.COUNT and self.habit.rounds(step.skipped):
            return self.habit.shorten(span, self.working.leeway(step))
        return span


class _Swapped(World):
    """A world with mistakes at some unwritten steps. It reuses whatever they do not touch."""

    def __init__(self, base: World, swaps: Swaps) -> None:
        super().__init__(base.working, base.habit, base.decimal)
        self.base, self.swaps = base, swaps

    def _find(self, slot: str) -> Span:
        if slot in self.swaps:
            return self.shortened(self.working.worksheet.steps[slot], self.swaps[slot].span(self.base.span))
        if slot in self.working.written or self.swaps.keys().isdisjoint(
            self.working.reach_of(slot).unwritten
        ):
            return self.base.span(slot)
        return super()._find(slot)


def point(value: Value) -> Span:
    if not isinstance(value, Fraction | Decimal):
        raise ArithmeticError
    x = real(value)
    return x, x


def _subtracts(formula: Formula) -> bool:
    return isinstance(formula.above if isinstance(formula, Quotient) else formula, Difference)


def _union(a: tuple[str, ...], b: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*a, *b)))
