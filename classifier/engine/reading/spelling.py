"""Brings the many characters that keyboards and documents use for one symbol down to one."""

import re
import unicodedata

from classifier.engine.refusal import Refusal

VULGAR_FRACTIONS = "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"

_SAME = {
    "-": "‐‑‒–—―−﹣ー",
    "*": "×✕✖⨯∗﹡",
    "·": "⋅∙•・",
    "/": "⁄∕",
    "^": "ˆ",
    ".": "。٫",
    ",": "、",
    "'": "’٬",
    "%": "٪﹪",
    "(": "[{",
    ")": "]}",
    "e": "ℯ𝑒",
    "π": "𝜋",
}
_SYMBOLS = {ord(other): symbol for symbol, others in _SAME.items() for other in others}
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_SMALL = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻₀₁₂₃₄₅₆₇₈₉", "0123456789+-0123456789")
_SMALL_FRACTION = re.compile("([⁰¹²³⁴-⁹]+)/([₀-₉]+)")
_SUPERSCRIPT = re.compile("[⁺⁻]?[⁰¹²³⁴-⁹]+")
_LOG_BASE = re.compile("log(?:₂|₁₀)")
_WORDS = {"**": "^", "per cent": "%", "percent": "%", " out of ": "/"}
_RAISED_POINT = re.compile(r"[-+]?0·\d+ ?%?")
_POINT_OR_TIMES = re.compile(r"^[-+]?\d+·\d+ ?%?$|(?<![\d.,/])0·\d")


def respell(text: str) -> str:
    """
    >>> respell("≈ ２.３ × 10⁻²")
    '2.3 * 10^(-2)'
    """
    if not text.isascii():
        text = "".join(map(_visible, text)).translate(_FULL_WIDTH)
    text = " ".join(text.translate(_SYMBOLS).lower().split()).lstrip("=≈≃≅~ ")
    for word, symbol in _WORDS.items():
        text = text.replace(word, symbol)
    return text if text.isascii() else _without_dots(_on_the_line(text))


def _visible(character: str) -> str:
    if character.isdecimal():
        return str(unicodedata.decimal(character))
    return "" if unicodedata.category(character) == "Cf" else character


def _on_the_line(text: str) -> str:
    # The space keeps 1³⁄₇ from becoming 13/7.
    text = _SMALL_FRACTION.sub(lambda found: " " + found[0].translate(_SMALL), text).strip()
    text = _LOG_BASE.sub(lambda found: found[0].translate(_SMALL), text)
    return _SUPERSCRIPT.sub(lambda found: f"^({found[0].translate(_SMALL)})", text)


def _without_dots(text: str) -> str:
    """A raised dot is multiplication, but in British print it is also the decimal point."""
    if _RAISED_POINT.fullmatch(text):
        return text.replace("·", ".")
    if _POINT_OR_TIMES.search(text):
        raise Refusal("That raised dot could be a decimal point or a times sign. Use . or ×.")
    return text.replace("·", "*")
