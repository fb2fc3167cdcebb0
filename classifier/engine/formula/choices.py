"""Formulas whose value is a set of a step's options."""

from dataclasses import dataclass

from ..numbers import same
from .core import Choices, Formula, Lookup, Number, Spans, Value


class Choose(Formula):
    __slots__ = ()

    def possible(self, spans: Spans) -> Choices:
        """Every option that some values within these ranges would give."""
        raise NotImplementedError


@dataclass(slots=True)
class Fixed(Choose):
    """Options that are right whatever the working."""

    options: Choices

    def evaluate(self, lookup: Lookup) -> Value:
        return self.options

    def possible(self, spans: Spans) -> Choices:
        return self.options


@dataclass(slots=True)
class Largest(Choose):
    """The options whose terms are largest: in a tie, all of those."""

    options: tuple[str, ...]
    terms: tuple[Formula, ...]

    @property
    def parts(self) -> tuple[Formula, ...]:
        return self.terms

    def apply(self, *values: Number) -> Value:
        return self.equal_to(max(values), values)

    def equal_to(self, best: Number, values: tuple[Number, ...]) -> Choices:
        return frozenset(option for option, x in zip(self.options, values, strict=True) if same(x, best))

    def possible(self, spans: Spans) -> Choices:
        ranges = [term.span(spans) for term in self.terms]
        floor = max(low for low, _ in ranges)
        return frozenset(o for o, (_, high) in zip(self.options, ranges, strict=True) if high >= floor)


class Smallest(Largest):
    __slots__ = ()

    def apply(self, *values: Number) -> Value:
        return self.equal_to(min(values), values)

    def possible(self, spans: Spans) -> Choices:
        return Largest(self.options, tuple(-term for term in self.terms)).possible(spans)


@dataclass(slots=True)
class Equal(Choose):
    """`yes` when the two sides of every pair are equal, else `no`."""

    pairs: tuple[tuple[Formula, Formula], ...]
    yes: str = "yes"
    no: str = "no"

    @property
    def parts(self) -> tuple[Formula, ...]:
        return tuple(side for pair in self.pairs for side in pair)

    def apply(self, *values: Number) -> Value:
        return frozenset({self.yes if all(map(same, values[::2], values[1::2], strict=True)) else self.no})

    def possible(self, spans: Spans) -> Choices:
        """Ranges can allow an equality, but rounded values cannot disprove one that they allow."""
        ranges = [(left.span(spans), right.span(spans)) for left, right in self.pairs]
        return frozenset({self.yes} if all(a[0] <= b[1] and b[0] <= a[1] for a, b in ranges) else ())
