"""Rows of a grid that are not observations: rules, comments, a repeated heading, units, totals, footnotes."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from classifier.engine.refusal import Refusal
from classifier.engine.table import listing

from .grid import Grid
from .numerals import parse
from .spelling import fold

_RULE = re.compile(r"[-=_:*]{3,}")
TOTAL = re.compile(r"(grand |sub)?totals?:?|sum:?|average:?|mean:?|summe|gesamt|合计|总计|總計")
_UNIT = re.compile(r"\(.*\)|\[.*\]")
_REMARK = re.compile(r"[ :]|^#")
_MOST_FOOTNOTES = 30


def observations(grid: Grid) -> Grid:
    """The grid as a dataset's rows. A row that ends early is refused, since its cells may have shifted."""
    if len(grid.header) < 2:
        raise Refusal(
            "Only one column was found, and a dataset needs a class and a feature. "
            "Separate the columns with commas, semicolons or tabs."
        )
    dropped = {*_interruptions(grid), *_units(grid), *_footnotes(grid)}
    lines = [line for at, line in enumerate(grid.lines) if at not in dropped] if dropped else grid.lines
    if short := grid.short_lines.intersection(lines):
        raise Refusal(
            f"Row {min(short)} has fewer cells than the table's {len(grid.header)} columns. "
            "Complete it, with an empty cell for each missing value."
        )
    if not lines:
        raise Refusal("The table has a heading row but no rows of data below it.")
    if not dropped:
        return grid
    left_out = listing([str(grid.lines[at]) for at in sorted(dropped)])
    return replace(
        grid,
        columns=tuple(
            [cell for at, cell in enumerate(column) if at not in dropped] for column in grid.columns
        ),
        lines=lines,
        notes=(*grid.notes, f"Left out as a note, total or repeated heading: row {left_out}."),
    )


def _row(grid: Grid, at: int) -> list[str]:
    return [column[at] for column in grid.columns]


def _interruptions(grid: Grid) -> Iterator[int]:
    first, second = grid.columns[:2]
    lone: dict[str, list[int]] = defaultdict(list)
    for at, (cell, beside) in enumerate(zip(first, second, strict=True)):
        if cell and (not beside or cell == grid.header[0] or cell[0] in "#-=_:*"):
            row = _row(grid, at)
            repeated = grid.header_line and tuple(row) == grid.header and not all(map(str.isdigit, row))
            comment = cell.startswith("#") and grid.lines[at] in grid.short_lines
            if repeated or comment or all(map(_RULE.fullmatch, filter(None, row))):
                yield at
            elif not any(row[1:]) and _REMARK.search(cell) and not parse(cell):
                lone[cell].append(at)
    # A phrase alone in its row is a caption, unless other rows have it as a value.
    counts = Counter(first) if lone else {}
    yield from (at for cell, rows in lone.items() if counts[cell] == len(rows) for at in rows)


def _units(grid: Grid) -> Iterator[int]:
    """A first row with nothing but words in brackets, or words above columns of numbers."""
    filled = [column for column in grid.columns if column[0]]
    if grid.header_line and len(grid.lines) > 2 and all(map(_starts_with_unit, filled)):
        yield 0


def _starts_with_unit(column: Sequence[str]) -> bool:
    top, below = column[0], column[1:20]
    return not parse(top) and top not in below and bool(_UNIT.fullmatch(top) or all(map(parse, below)))


def _footnotes(grid: Grid) -> Iterator[int]:
    last = len(grid.lines) - 1
    tail = range(last, max(1, last - _MOST_FOOTNOTES), -1)
    gap = min((at for at in tail if grid.lines[at] > grid.lines[at - 1] + 1), default=last + 1)
    for at in tail:
        filled = [(cell, column) for cell, column in zip(_row(grid, at), grid.columns, strict=True) if cell]
        label, column = filled[0]
        if column.count(label) > 1:
            return
        numbers = sum(parse(cell) is not None for cell, _ in filled[1:])
        total = TOTAL.fullmatch(fold(label)) and numbers == len(filled) - 1
        alone = len(filled) == 1 and _REMARK.search(label)
        working = any(parse(cell) and not any(map(parse, column[: min(gap, 50)])) for cell, column in filled)
        apart = at >= gap and (working or (2 * len(filled) <= len(grid.header) and not parse(label)))
        if not (total or alone or apart):
            return
        yield at
