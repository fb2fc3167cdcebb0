"""From rows to a tally: counts and exact sums for each class."""

import re
import unicodedata
from collections import Counter
from decimal import MAX_PREC, Decimal, localcontext
from fractions import Fraction
from math import sumprod
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from .refusal import Refusal
from .table import MISSING, Column, ColumnType, Table
from .tally import Feature, Frequencies, Measurements, Sums, Tally, Words

MOST_CLASSES = 200
_FLOAT_DIGITS = 15
_LETTERS = re.compile(r"[^\W_]+")
# Splitting texts is slow, so their counts by each target are kept for as long as both columns are.
_COUNTED: WeakKeyDictionary[Column, WeakKeyDictionary[Column, Words]] = WeakKeyDictionary()


def tally(table: Table, target: str) -> Tally:
    """A row with no class is left out; a missing cell is left out of its own feature only."""
    labels = table.column(target)
    if len(labels.values) > MOST_CLASSES:
        raise Refusal(
            f"“{target}” has {len(labels.values):,} different values; a target can have {MOST_CLASSES}.",
            "target",
        )
    sizes = np.bincount(labels.codes[labels.codes != MISSING], minlength=len(labels.values))
    features = tuple(_feature(column, labels) for column in table.columns if column is not labels)
    return Tally(target, labels.values, tuple(sizes.tolist()), features)


def words_of(text: str) -> list[str]:
    """Split on spaces and punctuation. Accents and vowel signs stay with their letters."""
    if text.isascii():
        return _LETTERS.findall(text)
    composed = unicodedata.normalize("NFC", text)
    return "".join(c if unicodedata.category(c)[0] in "LNM" else " " for c in composed).split()


def _feature(column: Column, labels: Column) -> Feature:
    if column.type is ColumnType.TEXT:
        counted = _COUNTED.setdefault(column, WeakKeyDictionary())
        if labels not in counted:
            counted[labels] = _words(column, _cross(column, labels))
        return counted[labels]
    counts = _cross(column, labels)
    if column.type is ColumnType.NUMERIC:
        return Measurements(column.name, _sums(column, counts))
    return Frequencies(column.name, column.values, tuple(map(tuple, counts.tolist())))


def _cross(column: Column, labels: Column) -> NDArray[np.intp]:
    """How many rows hold each value (down) with each class (across)."""
    down, across = len(column.values) + 1, len(labels.values) + 1
    cells = (column.codes.astype(np.intp) - MISSING) * across + (labels.codes - MISSING)
    return np.bincount(cells, minlength=down * across).reshape(down, across)[1:, 1:]


def _sums(column: Column, counts: NDArray[np.intp]) -> tuple[Sums, ...]:
    values, scale = _exactly(column.values)
    sums = []
    with localcontext(prec=MAX_PREC):
        for times in counts.T:
            xs = np.repeat(values, times).tolist()
            sums.append(Sums(len(xs), Fraction(sum(xs)) / scale, Fraction(sumprod(xs, xs)) / scale**2))
    return tuple(sums)


def _exactly(values: tuple[str, ...]) -> tuple[NDArray[np.int64 | np.object_], int]:
    """The numbers times a scale: as whole numbers, which are far quicker, where floats lose no digit."""
    if max(map(len, values), default=0) <= _FLOAT_DIGITS and "e" not in "".join(values):
        floats = np.fromiter(map(float, values), np.float64, len(values))
        for scale in (10**places for places in range(_FLOAT_DIGITS)):
            whole = np.rint(floats * scale)
            if (whole / scale == floats).all() and (abs(whole) < 10**_FLOAT_DIGITS).all():
                return whole.astype(np.int64), scale
    return np.array(list(map(Decimal, values)), object), 1


def _words(column: Column, counts: NDArray[np.intp]) -> Words:
    """Words are compared without case, and shown as first written."""
    spelling: dict[str, str] = {}
    uses: list[Counter[str]] = [Counter() for _ in counts.T]
    documents: list[Counter[str]] = [Counter() for _ in counts.T]
    for text, rows in zip(column.values, counts.tolist(), strict=True):
        if any(rows):
            words = [spelling.setdefault(word.casefold(), word) for word in words_of(text)]
            for c, times in enumerate(rows):
                for _ in range(times):
                    uses[c].update(words)
                    documents[c].update(set(words))
    vocabulary = tuple(spelling.values())
    return Words(
        column.name,
        vocabulary,
        tuple(tuple(each[word] for each in uses) for word in vocabulary),
        tuple(tuple(each[word] for each in documents) for word in vocabulary),
        tuple(counts.sum(axis=0).tolist()),
    )
