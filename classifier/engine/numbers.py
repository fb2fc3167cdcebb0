"""Numbers: a Fraction while the mathematics is rational, otherwise a Decimal.

A Decimal keeps its exponent apart from its digits, as a logarithm does, so a density of 1e-217147
neither underflows nor loses figures.
"""

import math
from collections.abc import Iterable, Sequence
from decimal import MAX_EMAX, MIN_EMIN, ROUND_HALF_UP, Context, Decimal, DivisionByZero, InvalidOperation
from decimal import Overflow as DecimalOverflow
from decimal import Underflow as DecimalUnderflow
from enum import Enum
from fractions import Fraction
from functools import cache, lru_cache, reduce

Number = Fraction | Decimal  # Not a `type` statement, which `isinstance` refuses.


class Undefined(Enum):
    """The value of 0/0, such as a posterior when every score is zero."""

    UNDEFINED = "undefined"


UNDEFINED = Undefined.UNDEFINED
ZERO, ONE = Fraction(0), Fraction(1)
PI = Decimal("3.141592653589793238462643383")
WIDE = Context(
    prec=28,
    Emin=MIN_EMIN,
    Emax=MAX_EMAX,
    traps=[InvalidOperation, DivisionByZero, DecimalOverflow, DecimalUnderflow],
)
_FLOAT_EXPONENT = 30
_SAME = Decimal("1e-13")
_ln = lru_cache(maxsize=2048)(WIDE.ln)  # It is slow, and small tables give the same ratios again and again.


def real(x: Number) -> Decimal:
    return x if isinstance(x, Decimal) else WIDE.divide(*x.as_integer_ratio())


def add(a: Number, b: Number) -> Number:
    if type(a) is Fraction and type(b) is Fraction:
        return a + b
    return WIDE.add(real(a), real(b))


def subtract(a: Number, b: Number) -> Number:
    if type(a) is Fraction and type(b) is Fraction:
        return a - b
    return WIDE.subtract(real(a), real(b))


def multiply(a: Number, b: Number) -> Number:
    if type(a) is Fraction and type(b) is Fraction:
        return a * b
    return WIDE.multiply(real(a), real(b)) if a and b else ZERO


def divide(a: Number, b: Number) -> Number:
    if not b:
        raise ZeroDivisionError
    if type(a) is Fraction and type(b) is Fraction:
        return a / b
    return WIDE.divide(real(a), real(b)) if a else ZERO


def total(terms: Iterable[Number]) -> Number:
    start: Number = ZERO
    return reduce(add, terms, start)


def product(factors: Iterable[Number]) -> Number:
    """Multiplies the fractions as whole numbers first, so that a long product reduces once."""
    above, below, reals = 1, 1, []
    for factor in factors:
        if isinstance(factor, Decimal):
            reals.append(factor)
        else:
            above *= factor.numerator
            below *= factor.denominator
    if not reals or not above:
        return Fraction(above, below)
    return reduce(WIDE.multiply, reals, WIDE.divide(above, below))


def normalised(terms: Sequence[Number]) -> tuple[Number, ...]:
    """Each term over the sum of all: exactly 1 if the others are 0, and none if all are."""
    whole, alone = total(terms), sum(map(bool, terms)) == 1
    return tuple(ONE if alone and term else divide(term, whole) for term in terms) if whole else ()


def power(base: Number, exponent: Number) -> Number:
    if type(base) is Fraction and type(exponent) is Fraction and exponent.denominator == 1:
        return base**exponent.numerator
    return WIDE.power(real(base), real(exponent)) if exponent else ONE


def sqrt(x: Number) -> Number:
    if type(x) is Fraction and x >= 0:
        above, below = math.isqrt(x.numerator), math.isqrt(x.denominator)
        if above * above == x.numerator and below * below == x.denominator:
            return Fraction(above, below)
    return WIDE.sqrt(real(x))


def exp(x: Number) -> Number:
    if not x:
        return ONE
    x = real(x)
    # Floats are ten times faster, and good to 14 figures here.
    if -_FLOAT_EXPONENT < x < _FLOAT_EXPONENT:
        return WIDE.create_decimal_from_float(math.exp(x))
    return WIDE.exp(x)


def ln(x: Number) -> Number:
    if x <= 0:
        raise InvalidOperation
    return ZERO if x == 1 else _ln(real(x))


def same(a: Number, b: Number) -> bool:
    """Equal, allowing a Decimal the error of its last digits."""
    if type(a) is Fraction and type(b) is Fraction:
        return a == b
    return within(real(a), real(b), _SAME)


def within(a: Decimal, b: Decimal, share: Decimal) -> bool:
    """Whether a differs from b by no more than this share of b."""
    return WIDE.subtract(a, b).copy_abs() <= WIDE.multiply(share, b.copy_abs())


@cache
def rounder(count: int, rounding: str = ROUND_HALF_UP) -> Context:
    return Context(prec=count, rounding=rounding, Emin=MIN_EMIN, Emax=MAX_EMAX)


def figures(x: Number, count: int = 4) -> str:
    """x to so many significant figures, rounded half up; a whole number of usual size stays whole."""
    if not x:
        return "0"
    unrounded = real(x)
    if count <= unrounded.adjusted() < 12:
        count = unrounded.adjusted() + 1
    rounded = rounder(count).plus(unrounded)
    if rounded == unrounded:
        rounded = rounded.normalize(WIDE)
    return f"{rounded:f}" if -5 < rounded.adjusted() < 12 else f"{rounded:e}".replace("e+", "e")


def terminates(x: Number, most: int = 12) -> bool:
    """Whether x is a decimal of at most so many figures."""
    return type(x) is Fraction and rounder(most).plus(real(x)) == x


def exact(x: Number, digits: int = 100) -> str | None:
    """x as a fraction, unless it is irrational or longer than so many digits."""
    if type(x) is not Fraction or x.numerator.bit_length() + x.denominator.bit_length() > 4 * digits:
        return None
    text = str(x)
    return text if sum(map(str.isdigit, text)) <= digits else None


def written(x: Number) -> str:
    """x as a person would write it down: a short decimal, else a short fraction, else four figures."""
    if terminates(x, 8):
        return figures(x, 8)
    return exact(x, 7) or figures(x)
