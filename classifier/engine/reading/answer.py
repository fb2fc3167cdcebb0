"""Reads one answer: a single number, a plain fraction, arithmetic, or the word "undefined"."""

import re
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from functools import lru_cache

from classifier.engine.numbers import UNDEFINED, Number, Undefined, figures
from classifier.engine.reading.arithmetic import divided_by_zero, evaluate
from classifier.engine.reading.literals import DIGITS, E_NOTATION, read_digits, read_exponent, value_of
from classifier.engine.reading.spelling import respell
from classifier.engine.reading.tokens import MIXED_NUMBER, mixed_number, tokenise
from classifier.engine.refusal import Refusal

MAX_LENGTH = 200
ECHO_FIGURES = 4

_PLAIN_DECIMAL = re.compile(r"-?[0-9]*\.?[0-9]+")
_FRACTION = re.compile(r"([-+]? ?[0-9]+) ?[/÷] ?([0-9]+)")
_SIGN = r"(?P<sign>[-+]?) ?"
_TEN_TO = r"10 ?\^ ?(?P<bracket>\( ?)?(?P<ten>[-+]? ?\d+)(?(bracket) ?\))"
_DECIMAL = re.compile(rf"{_SIGN}(?P<digits>{DIGITS})(?:{E_NOTATION}| ?[*x] ?{_TEN_TO})?(?P<percent> ?%)?")
_POWER_OF_TEN = re.compile(_SIGN + _TEN_TO)
_VULGAR = re.compile(_SIGN + MIXED_NUMBER)
_UNDEFINED = re.compile(
    r"(?:undefined|undef|not defined|indeterminate|does not exist|dne|zero (?:over|divided by) zero)\.?"
)


class Form(Enum):
    DECIMAL = "decimal"
    FRACTION = "fraction"
    EXPRESSION = "expression"
    UNDEFINED = "undefined"


@dataclass(frozen=True, slots=True)
class Reading:
    """`decimal` is a DECIMAL with its typed zeros kept; `rounded` says that an EXPRESSION holds a decimal."""

    value: Number | Undefined
    form: Form
    text: str
    decimal: Decimal | None = None
    rounded: bool = False

    @property
    def echo(self) -> str:
        """How the text was read: "3/7 ≈ 0.4286", "43% = 0.43"."""
        if isinstance(self.value, Undefined):
            return "undefined"
        typed = " ".join(self.text.split()).lstrip("=≈~ ")
        if self.decimal is not None:
            sign, shown = "=", _in_full(self.decimal)
        else:
            sign, shown = _in_brief(self.value)
        return shown if shown == typed else f"{typed} {sign} {shown}"


@lru_cache(maxsize=2048)  # A submission reads each blank three times, and a class types the same ratios.
def read_number(text: str, arithmetic: bool = True) -> Reading:
    """The value of `text`, or a Refusal that says how to put it right."""
    if len(text) > MAX_LENGTH:
        raise Refusal(f"That is longer than {MAX_LENGTH} characters. Work some of it out first.")
    if _PLAIN_DECIMAL.fullmatch(text):
        return _decimal(text, Decimal(text))
    if found := _FRACTION.fullmatch(text):
        return _fraction(text, found)
    spelt = respell(text)
    if single := _single_value(text, spelt):
        return single
    tokens = tokenise(spelt)
    if not arithmetic:
        raise Refusal("Work this out, and give a decimal or a fraction such as 0.43 or 3/7.")
    return Reading(evaluate(tokens), Form.EXPRESSION, text, rounded=any(t.is_decimal for t in tokens))


def _single_value(text: str, spelt: str) -> Reading | None:
    if found := _DECIMAL.fullmatch(spelt):
        exponent = read_exponent(found["e"] or found["ten"]) - (2 if found["percent"] else 0)
        return _decimal(text, read_digits(found["digits"], exponent), found["sign"])
    if found := _FRACTION.fullmatch(spelt):
        return _fraction(text, found)
    if found := _POWER_OF_TEN.fullmatch(spelt):
        return _decimal(text, read_digits("1", read_exponent(found["ten"])), found["sign"])
    if found := _VULGAR.fullmatch(spelt):
        size = mixed_number(found)
        return Reading(-size if found["sign"] == "-" else size, Form.FRACTION, text)
    if _UNDEFINED.fullmatch(spelt):
        return Reading(UNDEFINED, Form.UNDEFINED, text)
    return None


def _decimal(text: str, decimal: Decimal, sign: str = "") -> Reading:
    if sign == "-":
        decimal = decimal.copy_negate()
    return Reading(value_of(decimal), Form.DECIMAL, text, decimal)


def _fraction(text: str, found: re.Match[str]) -> Reading:
    above, below = int(found[1].replace(" ", "")), int(found[2])
    if not below:
        raise divided_by_zero()
    return Reading(Fraction(above, below), Form.FRACTION, text)


def _in_full(decimal: Decimal) -> str:
    return f"{decimal:f}" if -7 < decimal.adjusted() < 16 else f"{decimal:e}"


def _in_brief(value: Number) -> tuple[str, str]:
    shown = figures(value, ECHO_FIGURES)
    return "=" if isinstance(value, Fraction) and read_number(shown).value == value else "≈", shown
