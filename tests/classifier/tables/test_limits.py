import subprocess
from unittest.mock import Mock

import pytest

from classifier.engine.refusal import Refusal
from classifier.tables import limits, read_grid, write_csv, write_xlsx
from tests.classifier.tables.builders import ods, ods_row, xlsx


@pytest.mark.parametrize(
    ("piece", "times", "cause"),
    [
        (b"x", limits.MAX_BYTES + 1, "50 MB"),
        (b"x,y\n", limits.MAX_ROWS + 2, "250,000 rows"),
        (b"x,", limits.MAX_COLUMNS + 1, "5,000 columns"),
        (b"x," * 999 + b"x\n", 11_000, "5,000,000 cells"),
    ],
    ids=["bytes", "rows", "columns", "cells"],
)
def test_a_file_past_a_stated_limit_is_refused(piece, times, cause):
    with pytest.raises(Refusal, match=cause):
        read_grid(piece * times)


def write_ods(rows):
    return ods("".join(ods_row(*row) for row in rows))


@pytest.mark.parametrize("write", [write_csv, write_xlsx, write_ods])
def test_a_table_at_the_limits_is_read_and_one_past_them_is_told_which(monkeypatch, write):
    for name, most in (("MAX_ROWS", 6), ("MAX_COLUMNS", 4), ("MAX_CELLS", 12)):
        monkeypatch.setattr(limits, name, most)

    def shape_read(rows, columns):
        grid = read_grid(write([[f"h{at}" for at in range(columns)], *[["x"] * columns] * rows]))
        return len(grid.rows), len(grid.header)

    assert (shape_read(6, 2), shape_read(3, 4)) == ((6, 2), (3, 4))
    for shape, cause in (
        ((7, 2), "6 rows"),
        ((2, 5), "4 columns"),
        ((4, 4), "12 cells"),
        ((6, 3), "12 cells"),
    ):
        with pytest.raises(Refusal, match=f"limit of {cause}"):
            shape_read(*shape)


def test_a_workbook_that_is_slow_to_open_is_not_called_too_large(monkeypatch):
    monkeypatch.setattr(subprocess, "run", Mock(side_effect=subprocess.TimeoutExpired("reading", 60)))
    with pytest.raises(Refusal, match="took more than a minute to open"):
        read_grid(ods(ods_row("a", "b")))


def test_a_workbook_that_unpacks_to_far_more_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 100_000)
    with pytest.raises(Refusal, match="unpacks to far more"):
        read_grid(ods(" " * 100_001))


@pytest.mark.parametrize(
    "make",
    [
        lambda: xlsx(Sheet={0: ["a", "b"], 1_000_000: [""] * 16_000 + ["far away"]}),
        lambda: ods(ods_row("x", down=9_000, across=10_000)),
    ],
    ids=["xlsx", "ods"],
)
def test_a_small_workbook_of_vast_extent_is_refused(make):
    with pytest.raises(Refusal, match=r"far more|limit"):
        read_grid(make())
