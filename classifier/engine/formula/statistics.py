"""Formulas that use an input twice, and so need their own rule to give a tight range."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import reduce

from ..numbers import ONE, PI, WIDE, divide, exp, real, total
from ..tally import Sums
from .arithmetic import Exp, Pi, Sqrt
from .core import Formula, Given, Number, Span, Sum, Value

_TWO_PI = WIDE.multiply(2, PI)


@dataclass(slots=True)
class Share(Formula):
    """One of several non-negative terms as a share of their sum. `whole` is that sum's step, if any."""

    terms: tuple[Formula, ...]
    index: int
    whole: Formula | None = None

    @property
    def parts(self) -> tuple[Formula, ...]:
        return self.terms

    def apply(self, *values: Number) -> Value:
        if values[self.index] and sum(map(bool, values)) == 1:
            return ONE
        return divide(values[self.index], total(values))

    def bound(self, *spans: Span) -> Span:
        def end(own: int) -> Decimal:
            terms = [span[own if at == self.index else 1 - own] for at, span in enumerate(spans)]
            return WIDE.divide(terms[self.index], reduce(WIDE.add, terms))

        low, high = sorted((end(0), end(1)))
        return low, high

    def expand(self) -> Formula:
        return self.terms[self.index] / (self.whole or Sum(self.terms))

    def refs(self) -> tuple[str, ...]:
        return Formula.refs(self) + (self.whole.refs() if self.whole else ())


@dataclass(slots=True)
class Gaussian(Formula):
    """The normal density at x."""

    x: Formula
    mean: Formula
    variance: Formula

    @property
    def parts(self) -> tuple[Formula, ...]:
        return self.x, self.mean, self.variance

    def apply(self, *values: Number) -> Value:
        x, mean, variance = map(real, values)
        return _density(WIDE.subtract(x, mean), variance)

    def bound(self, *spans: Span) -> Span:
        x, mean, (narrow, wide) = spans
        near, far = _distances(x, mean)
        if near == far and narrow == wide:
            point = _density(near, narrow)
            return point, point
        # For a given distance the density is highest where σ equals it.
        best = min(max(WIDE.multiply(near, near), narrow), wide)
        return min(_density(far, narrow), _density(far, wide)), _density(near, best)

    def expand(self) -> Formula:
        return self.constant() * Exp(-self.exponent())

    def constant(self) -> Formula:
        return 1 / Sqrt(2 * Pi * self.variance)

    def exponent(self) -> Formula:
        return (self.x - self.mean) ** 2 / (2 * self.variance)


@dataclass(slots=True)
class SquaredDeviations(Formula):
    """Σ(x − mean)² from a class's sums. `values` are the xs, where they are few enough to write out."""

    sums: Sums
    mean: Formula
    values: tuple[Fraction, ...] = ()

    @property
    def parts(self) -> tuple[Formula, ...]:
        return (self.mean,)

    def apply(self, *values: Number) -> Value:
        mean = values[0]
        if isinstance(mean, Decimal):
            return self.bound((mean, mean))[0]
        return self.sums.squares - mean * (2 * self.sums.total - self.sums.size * mean)

    def bound(self, *spans: Span) -> Span:
        centre, least = self.sums.least_squares
        near, far = (
            WIDE.fma(WIDE.multiply(d, d), self.sums.size, least)
            for d in _distances(spans[0], (centre, centre))
        )
        return near, far

    def expand(self) -> Formula:
        if self.values:
            return Sum.of((Given(x) - self.mean) ** 2 for x in self.values)
        return self.shortcut()

    def shortcut(self) -> Formula:
        return Given(self.sums.squares, "Σx²") - Given(self.sums.size, "n") * self.mean**2


def _density(distance: Decimal, variance: Decimal) -> Decimal:
    exponent = WIDE.divide(WIDE.multiply(distance, distance), WIDE.multiply(-2, variance))
    return WIDE.divide(real(exp(exponent)), WIDE.sqrt(WIDE.multiply(_TWO_PI, variance)))


def _distances(a: Span, b: Span) -> Span:
    """The least and greatest distance between a point of each range."""
    left, right = WIDE.subtract(a[0], b[1]), WIDE.subtract(a[1], b[0])
    near, far = sorted((left.copy_abs(), right.copy_abs()))
    return Decimal(0) if left <= 0 <= right else near, far
