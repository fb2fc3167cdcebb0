"""What every formula does, the leaves, and the four operations.

Nodes are never changed once built. They are not frozen only because thousands are made for each
worksheet, and freezing triples the cost of making one.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, reduce
from typing import Any

from .. import numbers
from ..numbers import UNDEFINED, WIDE, Undefined, real
from ..numbers import Number as Number

Choices = frozenset[str]
type Value = Number | Undefined | Choices
type Lookup = Callable[[str], Value]
type Span = tuple[Decimal, Decimal]
type Spans = Callable[[str], Span]
type Operation = Callable[[Decimal, Decimal], Decimal]


class Formula:
    __slots__ = ("_refs",)
    _refs: tuple[str, ...]

    @property
    def parts(self) -> tuple[Formula, ...]:
        return ()

    def apply(self, *values: Any) -> Value:
        """The value, from the values of the parts."""
        raise NotImplementedError

    def evaluate(self, lookup: Lookup) -> Value:
        """The value when each step referred to has the value that `lookup` gives it."""
        values = [part.evaluate(lookup) for part in self.parts]
        for value in values:
            if value is UNDEFINED:
                return UNDEFINED
        try:
            return self.apply(*values)
        except ArithmeticError:
            return UNDEFINED

    def bound(self, *spans: Span) -> Span:
        """The range, from the ranges of the parts. This suits a function that rises with each part."""
        lows, highs = zip(*spans, strict=True)
        low = _real(self.apply(*lows))
        return low, low if lows == highs else _real(self.apply(*highs))

    def span(self, spans: Spans) -> Span:
        """The least and greatest value as each step referred to moves over its range.

        Raises ArithmeticError where there is no such range. It is tight when no step appears twice.
        """
        return self.bound(*[part.span(spans) for part in self.parts])

    def expand(self) -> Formula:
        """The formula as it is written down, where that differs from how it is computed."""
        return self

    def refs(self) -> tuple[str, ...]:
        if not hasattr(self, "_refs"):
            self._refs = tuple([slot for part in self.parts for slot in part.refs()])
        return self._refs

    def __add__(self, other: Operand) -> Formula:
        return Sum.of((self, other))

    def __radd__(self, other: Operand) -> Formula:
        return Sum.of((other, self))

    def __sub__(self, other: Operand) -> Formula:
        return Difference(self, formula(other))

    def __rsub__(self, other: Operand) -> Formula:
        return Difference(formula(other), self)

    def __neg__(self) -> Formula:
        return Difference(None, self)

    def __mul__(self, other: Operand) -> Formula:
        return Product.of((self, other))

    def __rmul__(self, other: Operand) -> Formula:
        return Product.of((other, self))

    def __truediv__(self, other: Operand) -> Formula:
        return Quotient(self, formula(other))

    def __rtruediv__(self, other: Operand) -> Formula:
        return Quotient(formula(other), self)

    def __pow__(self, exponent: int) -> Formula:
        return self if exponent == 1 else Power(self, exponent)


type Operand = Formula | int | Fraction | Decimal


def formula(operand: Operand) -> Formula:
    return operand if isinstance(operand, Formula) else Given(operand)


def _real(value: Value) -> Decimal:
    if isinstance(value, Fraction | Decimal):
        return real(value)
    raise ArithmeticError


_whole = lru_cache(maxsize=1024)(Fraction)


class Given(Formula):
    """A number from the question or its data. In symbols it is written as `label`, if it has one."""

    __slots__ = ("label", "value")

    def __init__(self, value: int | Number, label: str = "") -> None:
        self.value = _whole(value) if isinstance(value, int) else value
        self.label = label

    def evaluate(self, lookup: Lookup) -> Value:
        return self.value

    def span(self, spans: Spans) -> Span:
        point = real(self.value)
        return point, point

    def refs(self) -> tuple[str, ...]:
        return ()


@dataclass(slots=True, unsafe_hash=True)
class Ref(Formula):
    """The value of an earlier step."""

    slot: str

    def evaluate(self, lookup: Lookup) -> Value:
        return lookup(self.slot)

    def span(self, spans: Spans) -> Span:
        return spans(self.slot)

    def refs(self) -> tuple[str, ...]:
        return (self.slot,)


@dataclass(slots=True)
class Chain(Formula):
    """An operation on any number of operands."""

    operands: tuple[Formula, ...]

    @classmethod
    def join(cls, operands: Iterable[Operand], empty: int) -> Formula:
        flat: list[Formula] = []
        for operand in operands:
            if type(operand) is cls:
                flat += operand.operands
            else:
                flat.append(formula(operand))
        if len(flat) > 1:
            return cls(tuple(flat))
        return flat[0] if flat else Given(empty)

    @property
    def parts(self) -> tuple[Formula, ...]:
        return self.operands

    def _fold(self, operation: Operation, spans: Spans) -> Span:
        so_far = self.operands[0].span(spans)
        for operand in self.operands[1:]:
            so_far = corners(operation, so_far, operand.span(spans))
        return so_far


class Sum(Chain):
    __slots__ = ()

    @classmethod
    def of(cls, terms: Iterable[Operand]) -> Formula:
        return cls.join(terms, 0)

    def apply(self, *values: Number) -> Value:
        return reduce(numbers.add, values)

    def span(self, spans: Spans) -> Span:
        return self._fold(WIDE.add, spans)


class Product(Chain):
    __slots__ = ()

    @classmethod
    def of(cls, factors: Iterable[Operand]) -> Formula:
        return cls.join(factors, 1)

    def apply(self, *values: Number) -> Value:
        return numbers.product(values)

    def span(self, spans: Spans) -> Span:
        return self._fold(WIDE.multiply, spans)


@dataclass(slots=True)
class Difference(Formula):
    """left − right; with no left, the negative of right."""

    left: Formula | None
    right: Formula

    @property
    def parts(self) -> tuple[Formula, ...]:
        return self.left or Given(0), self.right

    def apply(self, *values: Number) -> Value:
        return numbers.subtract(*values)

    def bound(self, *spans: Span) -> Span:
        return corners(WIDE.subtract, *spans)


@dataclass(slots=True)
class Quotient(Formula):
    above: Formula
    below: Formula

    @property
    def parts(self) -> tuple[Formula, ...]:
        return self.above, self.below

    def apply(self, *values: Number) -> Value:
        return numbers.divide(*values)

    def span(self, spans: Spans) -> Span:
        above, below = self.above.span(spans), self.below.span(spans)
        if below[0] <= 0 <= below[1]:
            raise ZeroDivisionError
        return corners(WIDE.divide, above, below)


@dataclass(slots=True)
class Power(Formula):
    base: Formula
    exponent: int

    @property
    def parts(self) -> tuple[Formula, ...]:
        return (self.base,)

    def apply(self, *values: Number) -> Value:
        return numbers.power(values[0], Fraction(self.exponent))

    def bound(self, *spans: Span) -> Span:
        low, high = spans[0]
        ends = [_real(self.apply(end)) for end in (low, high, *([Decimal(0)] if low < 0 < high else []))]
        return min(ends), max(ends)


def corners(operation: Operation, a: Span, b: Span) -> Span:
    if a[0] is a[1] and b[0] is b[1]:
        point = operation(a[0], b[0])
        return point, point
    results = operation(a[0], b[0]), operation(a[0], b[1]), operation(a[1], b[0]), operation(a[1], b[1])
    return min(results), max(results)
