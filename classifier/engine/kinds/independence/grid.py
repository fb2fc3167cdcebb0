"""The grid of outcomes, and its cells counted."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Self

from ...refusal import Refusal
from ...worksheet import Figure

EVENTS = "RBY"
LARGEST_SIDE = 10
type Cells = tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class OutcomeGrid(Figure):
    is_data: ClassVar[bool] = True
    cells: Cells


class Counts(NamedTuple):
    """The cells of some part of the grid: all of them, and those in R, in B and in both."""

    size: int
    r: int
    b: int
    both: int

    @classmethod
    def of(cls, cells: Iterable[str]) -> Self:
        cells = list(cells)
        return cls(len(cells), *(sum(event in cell for cell in cells) for event in ("R", "B", "RB")))

    def regions(self) -> dict[str, int]:
        """The four regions that do not overlap, each beside one that it shares an event with."""
        neither = self.size - self.r - self.b + self.both
        return {"": neither, "R": self.r - self.both, "RB": self.both, "B": self.b - self.both}


def read_grid(rows: Sequence[Sequence[str]]) -> Cells:
    """The cells, with their letters in the order of EVENTS."""
    if not 2 <= len(rows) <= LARGEST_SIDE or not 2 <= len(rows[0]) <= LARGEST_SIDE:
        raise Refusal(f"The grid needs from 2 to {LARGEST_SIDE} rows, and as many columns.", "grid")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise Refusal(f"Row {number} has {len(row)} cells, but row 1 has {len(rows[0])}.", "grid")
        if any(set(cell.strip().upper()) - set(EVENTS) for cell in row):
            raise Refusal(f"A cell in row {number} holds something other than R, B and Y.", "grid")
    cells = tuple(tuple("".join(e for e in EVENTS if e in cell.upper()) for cell in row) for row in rows)
    for event in EVENTS:
        if len({event in cell for row in cells for cell in row}) < 2:
            raise Refusal(f"Put some cells in {event}, and leave some out of it.", "grid")
    return cells
