"""Text files as people save them give the same grid as a clean one, or a refusal that names the cause."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classifier.engine.refusal import Refusal
from classifier.tables import build_table, read_grid

CLEAN = "Town,Sky,Go\nZürich,clear,yes\nKöln,grey,no\nZürich,grey,yes\nSète,clear,no\n"
HEADER, *ROWS = [tuple(line.split(",")) for line in CLEAN.splitlines()]
PADDED = CLEAN.replace("\n", ",,\n")

SAVED = {
    "BOM": CLEAN.encode("utf-8-sig"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "UTF-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "UTF-16 with no BOM": CLEAN.encode("utf-16-le"),
    "decomposed accents": CLEAN.replace("ü", "u\u0308").encode(),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
    "semicolons": CLEAN.replace(",", ";"),
    "sep line": "sep=|\n" + CLEAN.replace(",", "|"),
    "spaces": CLEAN.replace(",", " ,\u00a0 "),
    "quoted after spaces": CLEAN.replace(",grey,", ', "grey" ,'),
    "title": "Outings\n\n" + CLEAN,
    "title with a comma": "Outings, spring\n" + CLEAN,
    "title with a comma above semicolons": "Outings, spring\n" + CLEAN.replace(",", ";"),
    "padded title": "Outings,,\n,,\n" + CLEAN,
    "details above": "Made by,Ada\nYear,2020\n\n" + CLEAN,
    "grouped headings": "Inputs,,Output\n" + CLEAN,
    "comment": "# saved on Monday, at noon, by hand\n" + CLEAN,
    "empty rows": CLEAN.replace("no\n", "no\n\n,,\n  \n"),
    "empty first column": "".join(f",{line}\n" for line in CLEAN.splitlines()),
    "empty column inside": CLEAN.replace(",", ",,"),
    "trailing commas": PADDED,
    "notes beside": PADDED.replace("Go,,", "Go,,Notes").replace("no,,", "no,,see me", 1) + ",,,,more\n",
    "note beside one row": CLEAN.replace("no\n", "no,,check this\n", 1),
    "a million empty rows": CLEAN + ",,\n" * 1_000_000,
}


@pytest.mark.parametrize("way", SAVED)
def test_a_messy_file_gives_the_clean_grid(way):
    grid = read_grid(SAVED[way])
    assert (grid.header, grid.rows) == (HEADER, ROWS)


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030", "utf-16"])
def test_chinese(encoding):
    text = "天气,温度,打球\n晴天,炎热,不去\n下雨,凉爽,可以\n多云,适中,可以\n"
    assert read_grid(text.encode(encoding)).column("天气") == ["晴天", "下雨", "多云"]


def test_a_lone_accent_is_western():
    assert read_grid("a,b\ncafé,£5\nthé,£3\n".encode("cp1252")).rows == [("café", "£5"), ("thé", "£3")]


def test_quotation_marks_in_tab_separated_text_are_text():
    texts = ['"Hi" she said', '"buy now', 'fine" he said']
    assert read_grid("text\tspam\n" + "".join(f"{text}\tno\n" for text in texts)).column("text") == texts


def test_the_encoding_can_be_chosen():
    assert read_grid("a,b\nŁódź,1\n".encode("cp1250"), encoding="cp1250").rows == [("Łódź", "1")]
    with pytest.raises(Refusal, match="not in the encoding UTF-8"):
        read_grid(CLEAN.encode("cp1252"), encoding="utf-8")


def test_cells_stay_as_typed():
    assert read_grid("id,p,q,r\n00123,0.50,3/7,NA\n").rows == [("00123", "0.50", "3/7", "NA")]


def test_rows_keep_their_numbers_and_what_is_left_out_is_said():
    grid = read_grid("Title\n\na,b,,\nx,1,,why\n\nx,2,,\nx,3,,\n")
    assert (grid.header_line, grid.lines) == (3, [4, 6, 7])
    assert grid.notes == ("Left out above the table: row 1.", "Left out beside the table: column D.")


@pytest.mark.parametrize(
    ("text", "header"),
    [
        ("name\nAda\nBo\n", ("name",)),
        ("Class list\nname,email\nAda,a@example.org\nBo,\n", ("name", "email")),
        (",a,b\n1,x,y\n2,x,z\n3,x,y\n", ("Column 1", "a", "b")),
        (",a,b\nAda,p,y\nBo,q,z\n", ("Column 1", "a", "b")),
        ('"a","b"\n"1","x","y"\n"2","x","z"\n', ("Column 1", "a", "b")),
        ("a,,b\nx,u,y\nx,v,z\nx,u,y\n", ("a", "Column 2", "b")),
        ("a,a,b\nx,u,y\n", ("a (1)", "a (2)", "b")),
        ("Author:,Ada\nYear:,2020\n\na,b\nx,y\nx,z\n", ("a", "b")),
        ("Outings, 2020\n\na,b\nx,y\nx,z\nw,z\n", ("a", "b")),
        ("a,b\nu,z\n\nw,z\nx,y\nx,y\n", ("a", "b")),
        ("Length, m;Mass, kg\n1,5;2,5\n1,7;3,5\n", ("Length, m", "Mass, kg")),
        ("student,p,q,r\ns1,,,\ns2,1,,\ns3,,,\n", ("student", "p", "q", "r")),
    ],
)
def test_finding_the_heading(text, header):
    assert read_grid(text).header == header


def test_a_missing_heading_is_detected_or_declared():
    text = "p,x,1\ne,x,2\ne,b,3\np,b,4\n"
    assert read_grid(text, header=None).header == read_grid(text, header=False).header == ("1", "2", "3")
    assert read_grid(CLEAN, header=None).header == HEADER
    assert len(read_grid("p,,1\n" + text, header=False).rows) == 5


def test_the_heading_row_can_be_chosen():
    assert read_grid("u,v,w\n" + CLEAN, header_line=2).header == HEADER


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"a,b\n", "no rows"),
        (b"a,b\nx,y\nx,1,5\nx,z\n", "Row 3 has 3 cells"),
        (b"a,b\n1,5,x\n7,5,y\n", "Row 2 has 3 cells"),
        (b'a,b\nx,y\n"x,y\nx,z\n', "Row 3 has a stray quotation mark"),
        (b'a,b\n"x,y\nx,z\n"x,y\n', "Row 2 has a stray quotation mark"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not text or a workbook"),
        (b"PK\x03\x04 cut short", "damaged"),
    ],
)
def test_refusals_name_the_cause(content, cause):
    with pytest.raises(Refusal, match=cause):
        read_grid(content)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.text('ab1.,,,"\n\n\n -#e', max_size=40), st.sampled_from([True, False, None]))
def test_any_text_gives_a_table_or_a_refusal(text, header):
    try:
        table = build_table(read_grid(text, header=header))
    except Refusal as refusal:
        assert str(refusal).endswith(".")
    else:
        assert {len(column.codes) for column in table.columns} == {table.size}
