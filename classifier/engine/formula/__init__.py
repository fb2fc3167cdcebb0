"""Formulas: small expression trees that can be evaluated, bounded over ranges, and written out.

Build them with operators: `Ref("a") / (Ref("b") + 1)`, `Product.of(factors)`, `Gaussian(x, mean, variance)`.
"""

from .arithmetic import Exp, Log, NormalCdf, Pi, Sqrt
from .choices import Choose, Equal, Fixed, Largest, Smallest
from .core import (
    Choices,
    Difference,
    Formula,
    Given,
    Lookup,
    Number,
    Operand,
    Power,
    Product,
    Quotient,
    Ref,
    Span,
    Sum,
    Value,
    formula,
)
from .statistics import Gaussian, Share, SquaredDeviations

__all__ = [
    "Choices",
    "Choose",
    "Difference",
    "Equal",
    "Exp",
    "Fixed",
    "Formula",
    "Gaussian",
    "Given",
    "Largest",
    "Log",
    "Lookup",
    "NormalCdf",
    "Number",
    "Operand",
    "Pi",
    "Power",
    "Product",
    "Quotient",
    "Ref",
    "Share",
    "Smallest",
    "Span",
    "Sqrt",
    "SquaredDeviations",
    "Sum",
    "Value",
    "formula",
]
