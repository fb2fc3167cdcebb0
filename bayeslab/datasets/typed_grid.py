"""A grid of text boxes, as it is posted and grown."""

import csv
import io
from dataclasses import dataclass
from typing import Self

from django.http import QueryDict

from classifier.tables.delimited import without_invisibles

MOST_ROWS, MOST_COLUMNS = 200, 30


@dataclass(frozen=True)
class TypedGrid:
    rows: list[list[str]]
    focus: tuple[int, int] | None = None
    """The first of the cells just added."""

    @classmethod
    def from_post(cls, post: QueryDict, height: int, width: int) -> Self:
        """What was typed, in a grid of at least this size, with more room if a button asked for it."""
        typed = [post.getlist(f"row-{at}")[:MOST_COLUMNS] for at in range(MOST_ROWS) if f"row-{at}" in post]
        height, width = max(height, len(typed)), max([width, *map(len, typed)])
        focus = None
        if post.get("add") == "rows" and height < MOST_ROWS:
            focus, height = (height, 0), min(height + 5, MOST_ROWS)
        elif post.get("add") == "column" and width < MOST_COLUMNS:
            focus, width = (0, width), width + 1
        typed += [[]] * (height - len(typed))
        cleaned = [[" ".join(without_invisibles(cell).split()) for cell in row] for row in typed]
        return cls([row + [""] * (width - len(row)) for row in cleaned], focus)

    def as_text(self) -> str:
        out = io.StringIO()
        csv.writer(out, delimiter="\t").writerows(self.rows)
        return out.getvalue()
