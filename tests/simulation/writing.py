"""How people shorten a number, and the many ways in which they type it."""

import math
import re
from decimal import Decimal
from fractions import Fraction

SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
VULGAR = {"1/2": "½", "1/3": "⅓", "2/3": "⅔", "1/4": "¼", "3/4": "¾", "1/5": "⅕", "3/8": "⅜"}


def leading_place(value: Fraction) -> int:
    """The power of ten of the first figure."""
    return (Decimal(value.numerator) / value.denominator).adjusted()


def to_places(value: Fraction, places: int, cut_off: bool = False) -> Decimal:
    shown = abs(value) * (1 + Fraction(1, 10**13))  # A calculator shows √0.36 as 0.6, not 0.5999…
    size = math.floor(shown * Fraction(10) ** places + (0 if cut_off else Fraction(1, 2)))
    return Decimal(f"{-size if value < 0 else size}e{-places}")


def is_right(typed: Fraction, value: Fraction) -> bool:
    """Whether `typed` is `value` within 0.1%, or rounded or cut off at two or more figures."""
    if abs(typed - value) <= abs(value) / 1000:
        return True
    places = [figures - 1 - leading_place(value) for figures in (2, 3)]
    return any(typed == to_places(value, p, cut_off) for p in places for cut_off in (False, True))


def _plain(number):
    return f"{number:f}" if number.adjusted() > -6 else f"{number:e}"


def _with_comma(number):
    text = _plain(number).replace(".", ",")
    # Told that 2,975 is ambiguous, the student types it again with a point.
    return _plain(number) if re.match(r"-?[1-9]\d{0,2},\d{3}(?!\d)", text) else text


def _scientific(template, raised=False):
    def spell(number):
        mantissa, exponent = f"{number:e}".split("e")
        exponent = str(int(exponent))
        if exponent in ("-1", "0", "1"):
            return _plain(number)
        return template.format(mantissa, exponent.translate(SUPERSCRIPTS) if raised else exponent)

    return spell


DECIMAL_SPELLINGS = {
    "plain": _plain,
    "no leading zero": lambda number: re.sub(r"^(-?)0\.", r"\1.", _plain(number)),
    "comma": _with_comma,
    "percent": lambda number: f"{number.scaleb(2):f}%" if Decimal("0.0001") < number <= 1 else _plain(number),
    "e": _scientific("{}e{}"),
    "E": _scientific("{}E{}"),
    "times ten": _scientific("{}×10^{}"),
    "x ten": _scientific("{} x 10^({})"),
    "superscript": _scientific("{} × 10{}", raised=True),
    "pasted": lambda number: f"\u00a0{_scientific('{}e{}')(number)} ".replace("-", "−"),
    "full width": lambda number: _plain(number).translate(FULL_WIDTH),
    "about": lambda number: f"≈ {_plain(number)}",
}
FRACTION_SPELLINGS = {
    "plain": lambda text: text,
    "spaced": lambda text: text.replace("/", " / "),
    "obelus": lambda text: text.replace("/", "÷"),
    "vulgar": lambda text: VULGAR.get(text, text),
    "full width": lambda text: text.translate(FULL_WIDTH),
}
