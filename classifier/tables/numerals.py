"""Numbers as people write them in tables: decimal commas, grouped thousands, pasted minus signs, units."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

_PLAIN = r"-?(?:0|[1-9][0-9]{0,29}+)(?:\.[0-9]{1,40}+)?+(?:[eE][-+]?[0-9]{1,2}+)?+"
_ALL_PLAIN = re.compile(rf"(?:{_PLAIN}\n)*+")
_WRITTEN = re.compile(
    r"(?P<sign>[-+]?) ?(?P<before>[$€£¥₹]?) ?(?P<late>-?)(?P<digits>[.,]?[0-9](?:[0-9.,' ]*[0-9.])?)"
    r"(?:[eE](?P<power>[-+]?[0-9]{1,3}))?"
    r"(?P<unit> ?(?:[%$€£¥]|°[CF]?|[kKM]|[kmc]m|[km]?g|lbs?|m|ms|s|ft)| [^\W\d]{1,8}(?:/\w+)?)?"
)
_FORMS = {
    mark: re.compile(rf"(\d*|[1-9]\d{{0,2}}([{group} '])(?:\d{{2,3}}\2)*\d{{3}})(?:[{mark}](\d*))?")
    for mark, group in (".,", ",.")
}
_SIGNS = str.maketrans("−–’", "--'")
_LARGEST_POWER = 250


@dataclass(frozen=True, slots=True)
class Numeral:
    """What the text means if the decimal mark is a point, and if it is a comma."""

    with_point: str | None
    with_comma: str | None
    unit: str

    @property
    def ambiguous(self) -> bool:
        return None is not self.with_point != self.with_comma is not None

    @property
    def mark(self) -> str:
        """The decimal mark that it proves, if any."""
        return "." if self.with_comma is None else "," if self.with_point is None else ""

    def value(self, mark: str) -> str:
        first, second = (
            (self.with_comma, self.with_point) if mark == "," else (self.with_point, self.with_comma)
        )
        return first or second or ""


def parse(text: str) -> Numeral | None:
    if len(text) > 60:
        return None
    if not text.isascii():
        if any(unicodedata.category(character) == "No" for character in text):  # 10² is not 102
            return None
        text = unicodedata.normalize("NFKC", text).translate(_SIGNS)
    if text.startswith("(") and text.endswith(")"):
        text = "-" + text[1:-1]
    written = _WRITTEN.fullmatch(text)
    if (
        not written
        or (written["sign"] and written["late"])
        or abs(int(written["power"] or 0)) > _LARGEST_POWER
    ):
        return None
    sign = "-" if "-" in (written["sign"], written["late"]) else ""
    power = f"e{written['power']}" if written["power"] else ""
    point, comma = (_decimal(written["digits"], mark) for mark in ".,")
    if point is None and comma is None:
        return None
    unit = written["before"] + (written["unit"] or "").strip()
    return Numeral(point and sign + point + power, comma and sign + comma + power, unit)


def _decimal(digits: str, mark: str) -> str | None:
    if not (form := _FORMS[mark].fullmatch(digits)):
        return None
    whole = form[1].replace(form[2], "") if form[2] else form[1]
    return (whole.lstrip("0") or "0") + (f".{form[3]}" if form[3] else "")


def plain(cells: Sequence[str]) -> tuple[list[str], str] | None:
    """The cells as Python writes numbers, and their decimal mark, if that is all that there is to change.

    It is one match for a whole column, and far quicker than `parse`.
    """
    joined = "\n".join(cells) + "\n"
    marks = [mark for mark in ".," if mark in joined]
    joined = joined.replace(",", ".")
    if len(marks) > 1 or not _ALL_PLAIN.fullmatch(joined) or joined.count("\n") != len(cells):
        return None
    return joined.split() if marks == [","] else list(cells), "".join(marks)


def proven_mark(numerals: Iterable[Numeral | None]) -> str:
    """The decimal mark that these numbers show, or "" if they show neither or both."""
    marks = {numeral.mark for numeral in numerals if numeral} - {""}
    return marks.pop() if len(marks) == 1 else ""
