import datetime
from pathlib import Path

import pytest

from classifier.engine.refusal import Refusal
from classifier.tables import build_table, read_grid
from tests.classifier.tables.builders import ods, ods_row, xlsx


def test_cells_read_as_they_were_typed():
    typed = {
        "00123": (123, "00000"),
        "007": "007",
        "0.50": (0.5, "0.00"),
        "0.4286": (0.4286, "0.00"),
        "50%": (0.5, "0%"),
        "42.9%": (0.429, "0%"),
        "3/7": (3 / 7, "# ?/?"),
        "0.3": 0.1 + 0.2,
        "20": 20.0,
        "TRUE": True,
    }
    grid = read_grid(xlsx(Sheet=[[f"c{at}" for at in range(len(typed))], list(typed.values())]))
    assert grid.rows == [tuple(typed)]


def test_a_fraction_turned_into_a_date_is_refused_by_row_and_column():
    date = (datetime.date(2020, 3, 7), "d-mmm")
    grid = read_grid(xlsx(Sheet=[["who", "p"], ["s1", "1/16"], ["s2", date]]))
    grid.refuse_dates(["who"])
    with pytest.raises(Refusal, match="Row 3 of “p” holds the date or time 7 Mar 2020"):
        grid.refuse_dates(["p"])
    with pytest.raises(Refusal, match="Row 3 of “p” holds the date"):
        build_table(grid)


def test_a_cover_sheet_is_passed_over_and_any_sheet_can_be_chosen():
    content = xlsx(Cover=[["Read me"]], First=[["a", "b"], ["x", "y"]], Second=[["c", "d"], ["z", "w"]])
    assert read_grid(content).header == ("a", "b")
    assert read_grid(content, sheet="Second").rows == [("z", "w")]
    with pytest.raises(Refusal, match="The sheets are Cover, First, Second"):
        read_grid(content, sheet="Third")


def test_working_beside_the_table_is_left_out():
    rows = [["a", "b", "", "Priors", ""], ["x", "y", "", "P(y)", 0.5], ["x", "z", "", "P(z)", 0.5]]
    grid = read_grid(xlsx(Sheet=[*rows, ["", "", "", "sum", 1]]))
    assert (grid.header, grid.rows) == (("a", "b"), [("x", "y"), ("x", "z")])


def test_a_format_is_found_past_column_z():
    grid = read_grid(xlsx(Sheet=[[f"c{at}" for at in range(28)], [7] * 26 + [(7, "000"), 7]]))
    assert grid.rows[0][25:] == ("7", "007", "7")


def test_xls():
    grid = read_grid(Path(__file__).with_name("outings.xls").read_bytes())
    assert (grid.header, grid.header_line) == (("Town", "Warmth", "Go"), 3)
    assert grid.rows == [("Zürich", "21.5", "TRUE"), ("北京", "12", "FALSE"), ("Sète", "", "TRUE")]


def test_ods():
    assert read_grid(ods(ods_row("a", "b") + ods_row("x", "y", down=2))).rows == [("x", "y")] * 2
