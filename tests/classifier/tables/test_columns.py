"""From cells to typed columns."""

import pytest

from classifier.engine.refusal import Refusal
from classifier.engine.table import ColumnType
from classifier.tables import Choice, Survey, build_table, read_grid


def reading(cells, name="x", delimiter="\t", **choice):
    lines = [
        f"{name}{delimiter}class",
        *(f'"{cell}"{delimiter}{"pq"[at % 2]}' for at, cell in enumerate(cells)),
    ]
    return Survey(read_grid("\n".join(lines)), {name: Choice(**choice)}).read(name)


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        ("1.5|20|-3e-2", "1.5|20|-3e-2"),
        ("1,5|20|−3,25", "1.5|20|-3.25"),
        ("1,5|20|3,250", "1.5|20|3.250"),
        ("1.5|2,25|30", "1.5|2.25|30"),
        ("1,234.5|2,000|3", "1234.5|2000|3"),
        ("1.234,5|2.000|3", "1234.5|2000|3"),
        ("1 234|12'000|1,234,567", "1234|12000|1234567"),
        ("１２|+.5|(7)", "12|0.5|-7"),
        ("12 kg|13.5kg|20", "12|13.5|20"),
        ("$12|-$3|$40", "12|-3|40"),
        ("1.234|2.345|3.456", "1.234|2.345|3.456"),
    ],
)
def test_numbers_as_people_write_them(cells, numbers):
    column = reading(cells.split("|")).column
    assert (column.type, column.cells()) == ("numeric", numbers.split("|"))


def test_an_ambiguous_comma_is_asked_about_unless_the_file_settles_it():
    cells = ["1,234", "2,500", "17"]
    assert "Row 2 of “x” holds 1,234, which could be 1234 or 1.234" in str(reading(cells).problem)
    assert reading(cells, decimal_mark=".").column.cells() == ["1234", "2500", "17"]
    assert reading(cells, delimiter=";").column.cells() == ["1.234", "2.500", "17"]
    assert reading(["1.234", "2.500", "17"], delimiter=";").problem
    assert build_table(read_grid("a;b\n3.750;1,5\n4.100;2,5\n")).rows() == [("3750", "1.5"), ("4100", "2.5")]


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ("12|15|abc|17|30", "Row 4 of “x” holds “abc”, which is not a number"),
        ("12|15|inf|17|30", "“inf”"),
        ("12|15|1e999|17|30", "“1e999”"),
        ("12|15|10²|17|30", "“10²”"),
        ("12 kg|15 lb|17 kg", "mixes units"),
        ("50%|0.4|30%", "mixes units"),
        ("a|#REF!|a|b", "Row 3 of “x” holds the error #REF!"),
        ("10-19|5-Sep|10-19|0-4", "Row 3 of “x” holds the date"),
    ],
)
def test_a_stray_cell_is_named(cells, cause):
    assert cause in str(reading(cells.split("|")).problem)


@pytest.mark.parametrize(
    ("name", "cells", "expected"),
    [
        ("x", "0|1|1", "categorical"),
        ("x", "1|2|3|1|2|3", "categorical"),
        ("x", "2|3|4|5more|2|3|4|5more", "categorical"),
        ("x", "6|8|7|9|12|11", "numeric"),
        ("x", "1|2|3|4|5|6", "numeric"),
        ("x", "win a prize now|see you at noon|lunch at one today", "text"),
        ("x", "1|2|3|4|5|6|7|8", "ignored"),
        ("PassengerId", "14|3|99", "ignored"),
        ("Day", "D1|D2|D3", "ignored"),
        ("Day", "Mon|Tue|Mon|Tue", "categorical"),
        ("Name", "Ada King of Lovelace|Bo van der Berg|Cy de la Cruz", "ignored"),
        ("x", "|NA|?", "ignored"),
    ],
)
def test_detection(name, cells, expected):
    found = reading(cells.split("|"), name)
    assert ("ignored" if found.ignored_because else found.type) == expected


def test_the_author_outranks_detection():
    assert reading(["0", "1", "1"], type=ColumnType.NUMERIC).column.type == "numeric"
    assert reading(["D1", "D2", "D3"], "Day", ignored=False).column.values == ("D1", "D2", "D3")
    assert reading(["a", "b", "a"], ignored=True).column is None


def test_row_names_from_r_are_ignored():
    assert build_table(read_grid('"","a","b"\n"3","x","y"\n"7","x","z"\n')).names == ("a", "b")


def test_missing_cells():
    cells = ["", "NA", "?", "none", "unknown", "none"]
    assert reading(cells).column.cells() == [None, None, None, "none", "unknown", "none"]
    assert reading(cells).missing == {"": 1, "NA": 1, "?": 1}
    assert reading(cells, missing=("none",)).column.cells() == [None, "NA", "?", None, "unknown", None]
    assert reading(["12.5", "-", "NaN", "30"]).column.cells() == ["12.5", None, None, "30"]


def test_spellings_merge_into_the_commonest():
    found = reading(["YES", "yes", "no", "yes", "Yes.", "n"], merged={"N": "no"})
    assert found.column.cells() == ["yes", "yes", "no", "yes", "yes", "no"]
    assert found.merged == {"yes": ["YES", "Yes."], "no": ["n"]}
    assert reading(["1.0", "1", "0,0", "0"]).column.values == ("0", "1")
    assert reading(["AA", "Aa", "aa", "aa"], exact_spellings=True).column.values == ("AA", "Aa", "aa")


def test_declared_values_follow_those_seen():
    assert reading(["b", "a", "b"], declared=("c", "a")).column.values == ("b", "a", "c")


def test_a_typed_value_is_matched_as_a_cell_would_be():
    assert reading(["Very hot", "cold", "cold"]).value(" very  HOT") == "Very hot"
    assert reading(["1", "0", "1"]).value("1,0") == "1"
    assert reading(["12", "15.5"]).value("20,5") == "20.5"
    with pytest.raises(Refusal, match=r"write 1,234 as 1234 or 1\.234"):
        reading(["12", "15"]).value("1,234")


BODY = "x,12,p\ny,15.5,q\nx,30,p\n"


@pytest.mark.parametrize(
    "text",
    [
        BODY + "Total,57.5,\n",
        BODY + "\nSource: a survey\n",
        BODY + "\nmean,19.2,\n",
        BODY + "\nP(x),0.5,0.25\n",
        ",(kg),\n" + BODY,
        ",kg,\n" + BODY,
        "---,---,---\n" + BODY,
        BODY.replace("y,", "a,n,c\ny,"),
        BODY.replace("y,", "# checked\ny,"),
        BODY.replace("y,", "Second batch,,\ny,"),
    ],
)
def test_rows_that_are_not_observations_are_left_out_and_named(text):
    survey = Survey(read_grid("a,n,c\n" + text))
    assert survey.table().rows() == [("x", "12", "p"), ("y", "15.5", "q"), ("x", "30", "p")]
    assert "Left out" in survey.grid.notes[-1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("a,n,c\nx,12,p\ny,q\nx,30,p\n", "Row 3 has fewer cells"), ("a n c\nx 12 p\n", "Only one column")],
)
def test_shapes_that_cannot_be_a_dataset(text, cause):
    with pytest.raises(Refusal, match=cause):
        build_table(read_grid(text))
