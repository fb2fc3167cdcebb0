"""The table of data beside the working, and the rows of it that a step looks at."""

import zlib
from functools import lru_cache
from html import escape

import numpy as np
from markupsafe import Markup
from numpy.typing import NDArray

from classifier.engine.table import Column, ColumnType, Table
from classifier.engine.worksheet import Rows

from .layout import colour_of

_MISSING = '<td class="muted">missing</td>'
_ALIGNED = {ColumnType.NUMERIC: ' class="number"', ColumnType.TEXT: ' class="words"'}


@lru_cache(maxsize=64)
def data_table(table: Table, classes: tuple[str, ...], keep_ticks: bool) -> Markup:
    target = next((column for column in reversed(table.columns) if set(column.values) == set(classes)), None)
    head = "".join(f'<th scope="col"{_ALIGNED.get(c.type, "")}>{escape(c.name)}</th>' for c in table.columns)
    columns = [_cells(column, classes if column is target else ()) for column in table.columns]
    body = "".join(
        f"<tr><th>{number}</th>{''.join(cells)}</tr>"
        for number, cells in enumerate(zip(*columns, strict=True), 1)
    )
    # The id changes with the content, so that htmx keeps ticks only while the rows are the same.
    kept = f' id="data-{zlib.crc32((head + body).encode()):x}" hx-preserve' if keep_ticks else ""
    return Markup(
        f'<table class="dense data-rows"{kept}>'
        f'<thead><tr><th scope="col">Row</th>{head}</tr></thead><tbody>{body}</tbody></table>'
    )


def _cells(column: Column, classes: tuple[str, ...]) -> list[str]:
    aligned = _ALIGNED.get(column.type, "")
    written = [
        f'<td class="{colour_of(value, classes)}">{escape(value)}</td>'
        if classes
        else f"<td{aligned}>{escape(value)}</td>"
        for value in column.values
    ]
    return list(map([*written, _MISSING].__getitem__, column.codes.tolist()))


def rows_of(table: Table, rows: Rows) -> tuple[list[int], list[int]]:
    """The numbers of the rows looked at, and of those among them that are counted or read."""
    among = _holding(table, rows.among)
    for name in filter(None, (rows.column, *(name for name, _ in rows.matching))):
        among &= table.column(name).codes >= 0
    counted = among & _holding(table, rows.matching)
    return (np.flatnonzero(among) + 1).tolist(), (np.flatnonzero(counted) + 1).tolist()


def _holding(table: Table, conditions: tuple[tuple[str, str], ...]) -> NDArray[np.bool_]:
    holds = np.ones(table.size, bool)
    for name, value in conditions:
        column = table.column(name)
        holds &= column.codes == column.values.index(value) if value in column.values else False
    return holds
