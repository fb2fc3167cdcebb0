"""Tables as plain text."""

from collections.abc import Sequence
from unicodedata import combining, east_asian_width

from .running import printable


def table(caption: str, rows: Sequence[Sequence[str]]) -> str:
    """The rows under their caption, in columns that line up."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    lines = (
        "   ".join(cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True))
        for row in cells
    )
    return section(caption, [line.rstrip() for line in lines])


def section(caption: str, lines: Sequence[str]) -> str:
    return "\n  ".join(map(printable, (caption, *lines)))


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if combining(c) else 2 if east_asian_width(c) in "WF" else 1 for c in text)
