"""A class's share of a whole, as a percentage."""

from decimal import Decimal
from fractions import Fraction

from classifier.engine import numbers
from classifier.engine.numbers import Number


def percent(share: Number | float) -> str:
    """Three figures, which never round a doubt into a certainty."""
    hundredths = numbers.multiply(Fraction(100), Decimal(share) if isinstance(share, float) else share)
    if 0 < hundredths < Decimal("0.001"):
        return "< 0.001%"
    text = numbers.figures(hundredths, 3)
    return "> 99.9%" if text == "100" and (share != 1 or not isinstance(share, Fraction)) else f"{text}%"
