"""Single numbers: decimal marks, thousands groups and powers of ten."""

import re
from decimal import Decimal
from fractions import Fraction

from classifier.engine.numbers import Number
from classifier.engine.refusal import Refusal

# Far past any density or product that a question gives, and short of 9^9^9.
MAX_EXPONENT = 10**8
MAX_EXACT_EXPONENT = 1000

DIGITS = r"(?:\d|[.,]\d)(?:[\d.,']| (?=\d))*"
E_NOTATION = r" ?e ?(?P<e>[-+]? ?\d+)"

_UNGROUPED = re.compile(r"\d*[.,]?\d*")
_COMMA_OR_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")
_GROUPED = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?P<group>[., '])\d{3}(?:(?P=group)\d{3})*|\d+)"
    r"(?:(?!(?P=group))[.,](?P<part>\d*|(?:\d{3} )+\d{1,3}))?"
)


def read_digits(digits: str, exponent: int = 0) -> Decimal:
    """The number that `digits` spell, times a power of ten, with its typed zeros kept."""
    if abs(exponent) > MAX_EXPONENT:
        raise out_of_range()
    return Decimal(f"{_plain(digits)}e{exponent}")


def read_exponent(text: str | None) -> int:
    return int(text.replace(" ", "")) if text else 0


def value_of(decimal: Decimal) -> Number:
    if not decimal:
        return Fraction(0)
    return Fraction(decimal) if abs(decimal.adjusted()) <= MAX_EXACT_EXPONENT else decimal


def out_of_range() -> Refusal:
    return Refusal("That number is too large or too small to work with. Check its powers.")


def _plain(digits: str) -> str:
    if _COMMA_OR_THOUSANDS.fullmatch(digits):
        point, whole = digits.replace(",", "."), digits.replace(",", "")
        raise Refusal(f"{digits} could mean {point} or {whole}. Type the one that you mean.")
    if _UNGROUPED.fullmatch(digits):
        return digits.replace(",", ".")
    if grouped := _GROUPED.fullmatch(digits):
        return re.sub(r"[^\d.]", "", grouped["whole"].replace(".", "") + "." + (grouped["part"] or ""))
    if " " in digits:
        raise Refusal("There is a space between two numbers. Close it up, or put + or × between them.")
    raise Refusal(f"{digits} is not a number. Use one decimal point, as in 1234.5.")
