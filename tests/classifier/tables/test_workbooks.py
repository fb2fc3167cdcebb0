import datetime
import io
import zipfile

import pytest
import xlsxwriter

from classifier.engine.refusal import Refusal
from classifier.tables import build_table, limits, read_grid, write_csv, write_xlsx


def xlsx(**sheets):
    """Each cell is a value, or a value and its number format."""
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for at, row in rows.items() if isinstance(rows, dict) else enumerate(rows):
                for column, cell in enumerate(row):
                    value, pattern = cell if isinstance(cell, tuple) else (cell, "General")
                    sheet.write(at, column, value, book.add_format({"num_format": pattern}))
    return out.getvalue()


def ods(rows_xml):
    spaces = " ".join(
        f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table")
    )
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:document-content {spaces}><office:body><office:spreadsheet><table:table table:name="S">'
            f"{rows_xml}</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    return out.getvalue()


def ods_row(*cells, down=1, across=1):
    cell = '<table:table-cell office:value-type="string" office:string-value="{}" '
    cell += 'table:number-columns-repeated="{}"/>'
    inside = "".join(cell.format(text, across) for text in cells)
    return f'<table:table-row table:number-rows-repeated="{down}">{inside}</table:table-row>'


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


def test_ods():
    assert read_grid(ods(ods_row("a", "b") + ods_row("x", "y", down=2))).rows == [("x", "y")] * 2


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


RISKY = ["=1+1", "+1+1", "-1+1", "@SUM(A1)", "<script>", "a|b=c", "00123"]


def test_downloads_keep_text_as_text():
    rows = [["=head", "n"], *([text, -1.5] for text in RISKY)]
    lines = write_csv(rows).decode("utf-8-sig").splitlines()
    assert lines[:5] == ["'=head,n", "'=1+1,-1.5", "'+1+1,-1.5", "'-1+1,-1.5", "'@SUM(A1),-1.5"]
    assert b"<f>" not in zipfile.ZipFile(io.BytesIO(write_xlsx(rows))).read("xl/worksheets/sheet1.xml")


@pytest.mark.parametrize("write", [write_csv, write_xlsx])
def test_a_download_reads_back_the_same(write):
    table = build_table(read_grid(write([["=head", "n"], *([text, -1.5] for text in RISKY * 2)])))
    assert (table.names, table.rows()) == (("=head", "n"), [(text, "-1.5") for text in RISKY * 2])
