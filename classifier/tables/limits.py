"""How large a table may be."""

from classifier.engine.refusal import Refusal

MEGABYTE = 2**20
MAX_BYTES = 50 * MEGABYTE
MAX_UNPACKED_BYTES = 250 * MEGABYTE
MAX_ROWS = 250_000
MAX_COLUMNS = 5_000
MAX_CELLS = 5_000_000


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal(f"The file is larger than the limit of {MAX_BYTES // MEGABYTE} MB. Use part of it.")


def check_rows(rows: list[list[str]]) -> None:
    below_heading, width = sum(map(any, rows)) - 1, max(map(len, rows), default=0)
    check_shape(below_heading, width, below_heading * width)


def check_shape(rows: int = 0, columns: int = 0, cells: int = 0) -> None:
    for count, limit, what in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (cells, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise Refusal(f"The table has more than the limit of {limit:,} {what}. Use part of it.")
