"""Functions of one number. Each rises with its argument."""

import math
from dataclasses import dataclass
from fractions import Fraction

from .. import numbers
from .core import Formula, Given, Number, Value

Pi = Given(numbers.PI, "π")


@dataclass(slots=True)
class Function(Formula):
    argument: Formula

    @property
    def parts(self) -> tuple[Formula, ...]:
        return (self.argument,)


class Sqrt(Function):
    __slots__ = ()

    def apply(self, *values: Number) -> Value:
        return numbers.sqrt(*values)


class Exp(Function):
    __slots__ = ()

    def apply(self, *values: Number) -> Value:
        return numbers.exp(*values)


@dataclass(slots=True)
class Log(Function):
    """The natural logarithm, unless a base is named."""

    base: int | None = None

    def apply(self, *values: Number) -> Value:
        natural = numbers.ln(*values)
        return numbers.divide(natural, numbers.ln(Fraction(self.base))) if self.base else natural


class NormalCdf(Function):
    """Φ(z): the area under the standard Gaussian to the left of z."""

    __slots__ = ()

    def apply(self, *values: Number) -> Value:
        return numbers.WIDE.create_decimal_from_float(math.erfc(-float(values[0]) / math.sqrt(2)) / 2)
