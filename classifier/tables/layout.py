"""Finding the table on a sheet, among titles, empty rows and notes."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, groupby, zip_longest

from classifier.engine.refusal import Refusal
from classifier.engine.table import listing

from .grid import Grid, Source
from .writing import unguarded

type Row = list[str]
_SAMPLE = 200
_NUMBER = re.compile(r"[-+]?\d*[.,]?\d+")


def find_table(rows: list[Row], source: Source, header: bool | None, header_line: int | None) -> Grid:
    lines = [
        line for line, row in enumerate(rows, 1) if any(map(str.strip, row)) and line >= (header_line or 0)
    ]
    if not lines:
        raise Refusal(f"There is nothing from row {header_line} on." if header_line else "The file is empty.")
    rows = [rows[line - 1] for line in lines]
    sample = [[cell.strip() for cell in row] for row in rows[:_SAMPLE]]
    top = 0 if header_line else _top(sample, lines, header is not False)
    notes = [f"Left out above the table: {_rows(lines[0], lines[top - 1])}."] if top else []
    if header is None:
        header = not looks_like_data(sample[top], sample[top + 1 :])
    first = top + header
    if first == len(rows):
        raise Refusal("The file has a heading row but no rows below it.")
    names, rows, header_line, lines = sample[top], rows[first:], lines[top] * header, lines[first:]
    if header and _has_row_names(names, rows):
        names = ["", *names]
    _refuse_overflow(len(names), rows, lines)
    columns = _transposed(rows, max(len(names), *map(len, rows)))
    names = [" ".join(unguarded(name).split()) for name in names] + [""] * (len(columns) - len(names))
    kept, beside = _table_columns(names, columns, header)
    if beside:
        letters = listing([_letter(at) for at in beside])
        notes.append(f"Left out beside the table: column{'s' * (len(beside) > 1)} {letters}.")
    short = frozenset(line for line, row in zip(lines, rows, strict=True) if len(row) <= kept[-1])
    columns = [columns[at] for at in kept]
    if beside:
        filled = [at for at, row in enumerate(zip(*columns, strict=True)) if any(row)]
        columns, lines = [[column[at] for at in filled] for column in columns], [lines[at] for at in filled]
    if not lines:
        raise Refusal("The file has a heading row but no rows below it.")
    if len(source.sheets) > 1:
        notes.insert(0, f"Read the sheet “{source.sheet}”, one of {listing(source.sheets)}.")
    given = [names[at] if header else str(number) for number, at in enumerate(kept, 1)]
    headings = _distinct([name or f"Column {number}" for number, name in enumerate(given, 1)])
    unnamed = frozenset(heading for heading, name in zip(headings, given, strict=True) if not name)
    return Grid(headings, tuple(columns), lines, header_line, source, tuple(notes), short, unnamed)


def _top(sample: list[Row], lines: list[int], header: bool) -> int:
    """The table's first row: the first to fill the columns that most rows fill."""
    wide = [row for row in sample if sum(map(bool, row)) > 1]
    # In a list of one column, a row that happens to have a second cell is no heading.
    if not wide or (len(wide) == 1 and len(sample) > 3 and wide[0] is not sample[0]):
        return 0
    usual = [2 * sum(map(bool, column)) >= len(wide) for column in zip_longest(*wide, fillvalue="")]
    core = next((run for run in _runs(usual) if len(run) > 1), [at for at, full in enumerate(usual) if full])
    filled = [sum(at < len(row) and bool(row[at]) for at in core) for row in sample]
    top = filled.index(max(filled))
    above = [at for at in range(top) if 2 * filled[at] >= len(core) and not _is_remark(sample[at])]
    if not header:
        return next((at for at in above if filled[at] > 1), top)
    if top and not _is_heading(sample, top):
        # The heading then lacks a name, as R's does.
        partial = [at for at in above if filled[at] > 1 or not any(sample[at][: core[0] + 1])]
        return next((at for at in partial[::-1] if not any(_like_data(sample[at], sample[at + 1 :]))), top)
    for at in range(top + 1, min(top + 8, len(sample) - 2)):
        # Above a table of two columns, details such as `Author,Ada` are as wide as the heading.
        if len(core) > 2 or filled[at] < 2:
            break
        if lines[at] > lines[at - 1] + 1:
            alike, next_alike = (
                _like_data(sample[row], sample[:row] + sample[row + 1 :]) for row in (at, at + 1)
            )
            if any(next_alike) and not any(alike):
                return at
    while top + 2 < len(sample) and _is_remark(sample[top]) and filled[top + 1] >= filled[top]:
        top += 1
    return top


def _is_heading(sample: list[Row], at: int) -> bool:
    alike = _like_data(sample[at], sample[at + 1 :])
    if any(alike):
        return 3 * sum(alike) < len(alike)
    corner, *names = sample[at - 1]
    names_rows = not corner and sum(map(bool, names)) == len(alike) - 1
    # Where no value repeats, only an empty corner tells a heading above row names from a title.
    return not names_rows or any(any(_like_data(row, sample[at + 1 :])) for row in sample[at + 1 : at + 2])


def _is_remark(row: Row) -> bool:
    """Such as `# exported 1 May, 10:00` or `Author:, Ada`."""
    cells = list(filter(None, row))
    return (cells[0].startswith("# ") and len(cells[0]) > 12) or (len(cells) == 2 and cells[0].endswith(":"))


def _like_data(row: Row, below: list[Row]) -> list[bool]:
    """For each filled cell, whether it is a number or stands again lower in its column."""
    below = [other for other in below if other != row]
    return [
        bool(_NUMBER.fullmatch(cell)) or any(other[at : at + 1] == [cell] for other in below)
        for at, cell in enumerate(row)
        if cell
    ]


def looks_like_data(row: Row, below: list[Row]) -> bool:
    alike = _like_data(row, below)
    return alike[-1] and sum(alike) >= 0.8 * len(alike)


def _has_row_names(names: Row, rows: list[Row]) -> bool:
    """R's write.table starts each row with a name of its own, and gives that column no heading at all."""
    longer = all(len(row) == len(names) + 1 for row in rows) and any(row[-1].strip() for row in rows)
    return longer and len(rows) > 1 and len(names) > 1 and _are_row_names([row[0] for row in rows], rows)


def _are_row_names(cells: list[str], rows: list[Row]) -> bool:
    if all(map(str.isdecimal, cells)):  # unless they are the whole parts of numbers with decimal commas
        return all(cell == str(number) for number, cell in enumerate(cells, 1))
    return len(set(cells)) == len(rows)


def _refuse_overflow(width: int, rows: list[Row], lines: list[int]) -> None:
    for line, row in zip(lines, rows, strict=True):
        if len(row) > width and row[width].strip():
            raise Refusal(
                f"Row {line} has {len(row)} cells, but the table has {width} column{'s' * (width > 1)}. "
                "Put quotation marks round any cell that holds the separator, such as a decimal comma."
            )


def _transposed(rows: list[Row], width: int) -> list[Row]:
    """Slices of one flat list, which is several times quicker than `zip` on a long table."""
    padded = (row if len(row) == width else row + [""] * (width - len(row)) for row in rows)
    cells = list(map(str.strip, chain.from_iterable(padded)))
    return [cells[at::width] for at in range(width)]


def _table_columns(names: Row, columns: list[Row], header: bool) -> tuple[list[int], list[int]]:
    """The positions of the table's columns, and of the notes beside it."""
    counts = [len(column) - column.count("") for column in columns]
    blocks = _runs([bool(name or count) for name, count in zip(names, counts, strict=True)])
    height = max(counts)
    main = next(block for block in blocks if 2 * max(counts[at] for at in block) >= height)
    height = max(counts[at] for at in main)
    kept = []
    for block in blocks:
        if block is main:
            kept += [at for at in block if (header and names[at]) or 2 * counts[at] >= height or not header]
        # Past an empty column, the table goes on only if every column is named and about as long.
        elif all(names[at] for at in block) and height / 2 < max(counts[at] for at in block):
            kept += block
    return kept, sorted({at for block in blocks for at in block}.difference(kept))


def _runs(flags: Sequence[bool]) -> list[list[int]]:
    return [list(run) for flag, run in groupby(range(len(flags)), flags.__getitem__) if flag]


def _distinct(names: Row) -> tuple[str, ...]:
    """Every repeated name is numbered, so that none of them is ever picked by chance."""
    counts, taken, distinct = Counter(names), set(names), []
    numbers: Counter[str] = Counter()
    for name in names:
        numbered = name
        while counts[name] > 1 and numbered in taken:
            numbers[name] += 1
            numbered = f"{name} ({numbers[name]})"
        taken.add(numbered)
        distinct.append(numbered)
    return tuple(distinct)


def _letter(at: int) -> str:
    return (_letter(at // 26 - 1) if at >= 26 else "") + chr(65 + at % 26)


def _rows(first: int, last: int) -> str:
    return f"row {first}" if first == last else f"rows {first} to {last}"
