"""What a column most likely is, when the author has not said."""

import re
from collections.abc import Sequence
from decimal import Decimal

from classifier.engine.table import ColumnType

from .grid import DATE

_ID_NAME = re.compile(
    r"(?i:(?:.*[\W_])?(?:id|name|no\.?|nr\.?|#)|idx|index|rid|row|key|day|example|instance|record|sample|case"
    r"|student|person|doc|document|unnamed: 0|\.\.\.1|编号|序号|姓名)|.*[a-z](?:Id|ID|Name)"
)
_TEXT_NAME = re.compile(r"text|body|message|review|words|sentence|subject|tweet|sms|e-?mail", re.IGNORECASE)
_SAMPLE = 200
MANY_CATEGORIES = 50


def are_codes(numbers: Sequence[str], filled: int) -> bool:
    """Whether these distinct numbers stand for categories: 0 and 1, small whole numbers, a few years."""
    if len(numbers) > 24:
        return False
    values = set(map(Decimal, numbers))
    if any(value != value.to_integral_value() for value in values):
        return False
    small = min(values) >= -1 and max(values) <= 9 and filled >= 2 * len(values)
    consecutive = max(values) - min(values) < len(values) <= 4 and filled >= 10 * len(values)
    return values <= {-1, 0, 1} or small or consecutive


def are_words(name: str, values: Sequence[str], filled: int) -> bool:
    sample = values[:_SAMPLE]
    length = sum(len(value.split()) for value in sample) / len(sample)
    return 2 * len(values) > filled and length >= (1.5 if _TEXT_NAME.fullmatch(name) else 3)


def reason_to_ignore(name: str, type: ColumnType, values: Sequence[str], filled: int, *, leads: bool) -> str:
    """Why a column tells nothing about the class, or "". `leads` says that it is the first."""
    unique = filled > 2 and len(values) >= 0.9 * filled
    named = bool(_ID_NAME.fullmatch(name))
    if type is ColumnType.NUMERIC:
        whole = unique and all(value.removesuffix(".0").isdigit() for value in values)
        counts = whole and leads and filled >= 8 and _count_up(values)
        return "it numbers the rows" if counts or (whole and named) else ""
    if unique and named:
        return "it names the rows"
    if type is ColumnType.TEXT:
        return ""
    if 2 * len(values) > filled > 4 and all(map(DATE.fullmatch, values[:_SAMPLE])):
        return "it holds dates"
    if (unique and filled >= (5 if leads else 8)) or len(values) > max(MANY_CATEGORIES, filled / 2):
        return "most of its cells are different"
    return ""


def _count_up(values: Sequence[str]) -> bool:
    numbers = [int(value.removesuffix(".0")) for value in values]
    return numbers[0] <= 1 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
