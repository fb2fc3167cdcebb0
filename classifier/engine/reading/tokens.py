"""Splits respelt text into the numbers, names and signs that an answer may hold, and nothing else."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction

from classifier.engine.numbers import Number
from classifier.engine.reading.literals import DIGITS, E_NOTATION, read_digits, read_exponent, value_of
from classifier.engine.reading.spelling import VULGAR_FRACTIONS
from classifier.engine.refusal import Refusal

NUMBER = "number"
END = ""
MIXED_NUMBER = rf"(?P<units>\d+)? ?(?P<vulgar>[{VULGAR_FRACTIONS}])"

_TOKEN = re.compile(
    rf" ?(?:{MIXED_NUMBER}"
    rf"|(?P<digits>{DIGITS})(?:{E_NOTATION})?"
    r"|(?P<symbol>sqrt|exp|ln|log(?:10|2)(?= ?\()|pi|[-+*/÷^()%√πex]))"
)
_SYNONYMS = {"x": "*", "π": "pi", "√": "sqrt"}
_WORD = re.compile(r"[^\W\d_]+")

_TWO_READINGS = [
    (
        re.compile(r"(?<![\d.,/])\d+ \d+ ?/ ?\d"),
        "A whole number beside a fraction can be read two ways. Write 1 1/2 as 3/2 or 1.5.",
    ),
    (
        re.compile(r"[\d.]e\^(?:\([-+]?\d+\)|[-+]?\d+(?![\d.,]))"),
        "That could be a power of ten or a power of e. Write 2.3e-2 or 2.3×exp(-2).",
    ),
    (
        re.compile(r"[*x] ?10-\d+$"),
        "The power of ten needs a ^, as in 2.3×10^-2.",
    ),
    (
        re.compile(r"^\d+ ?/ ?\d+ ?%$"),
        "Give a fraction or a percentage, not both: 3/7 or 42.9%.",
    ),
]


@dataclass(frozen=True)
class Token:
    kind: str
    value: Number = Fraction(0)
    is_decimal: bool = False


def tokenise(text: str) -> list[Token]:
    """A slash with a space beside it becomes ÷, which binds less tightly: 3/7 / 2/7 divides two fractions."""
    for pattern, message in _TWO_READINGS:
        if pattern.search(text):
            raise Refusal(message)
    text = re.sub(" / ?|/ ", "÷", text)
    tokens, position = [], 0
    while position < len(text):
        found = _TOKEN.match(text, position)
        if not found:
            raise Refusal(_complaint(text, position + (text[position] == " ")))
        tokens.append(_token(found))
        position = found.end()
    return [*tokens, Token(END)]


def mixed_number(found: re.Match[str]) -> Fraction:
    above, below = unicodedata.normalize("NFKC", found["vulgar"]).split("⁄")
    return int(found["units"] or 0) + Fraction(int(above), int(below))


def _token(found: re.Match[str]) -> Token:
    if symbol := found["symbol"]:
        return Token(_SYNONYMS.get(symbol, symbol), is_decimal=symbol == "%")
    if found["vulgar"]:
        return Token(NUMBER, mixed_number(found))
    decimal = read_digits(found["digits"], read_exponent(found["e"]))
    return Token(NUMBER, value_of(decimal), is_decimal=not decimal.same_quantum(1))


def _complaint(text: str, position: int) -> str:
    character = text[position]
    if text.startswith("log", position):
        return "log could be to base e, 10 or 2. Write ln(…), log10(…) or log2(…)."
    if character in "=≈":
        return "Give one value, with no equals sign: either the working or its result."
    if character == ":":
        return "Write a fraction with a slash, as in 3/7."
    word = next((w[0] for w in _WORD.finditer(text) if w.start() <= position < w.end()), character)
    shown = f"“{word[:20]}”" if word.isprintable() else "a hidden character"
    return f"Could not read {shown}. Type a number such as 0.43, 3/7 or 2.3e-2."
