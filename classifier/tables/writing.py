"""Tables for download, in which users' text stays text when a spreadsheet opens them."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction

type Cell = str | int | Decimal | Fraction | float | None
type Rows = Iterable[Sequence[Cell]]

CSV_TYPE = "text/csv; charset=utf-8"
XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_FORMULA = re.compile(r"(?!-[\d.]+(?:[eE][-+]?\d+)?\Z|-\Z|\+\Z)\s*[-+=@]|[\t\r]")


def write_csv(rows: Rows, *, bom: bool = True) -> bytes:
    """UTF-8, with the byte-order mark for Excel. Text that would be a formula gets a leading apostrophe."""
    out = io.StringIO()
    csv.writer(out).writerows(map(_csv_cell, row) for row in rows)
    return out.getvalue().encode("utf-8-sig" if bom else "utf-8")


def _csv_cell(cell: Cell) -> Cell:
    if isinstance(cell, str):
        return f"'{cell}" if _FORMULA.match(cell) else cell
    return float(cell) if isinstance(cell, Fraction) else cell


def unguarded(cell: str) -> str:
    """The cell without the apostrophe that `write_csv` put before it."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell


def write_xlsx(rows: Rows, sheet: str = "Sheet1") -> bytes:
    """The first row is the heading. Strings stay strings, `00123` and `=1+1` among them."""
    import xlsxwriter

    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"constant_memory": True}) as book:
        page = book.add_worksheet(sheet)
        page.freeze_panes(1, 0)
        heading, text = (book.add_format({"num_format": "@", "bold": bold}) for bold in (True, False))
        for at, row in enumerate(rows):
            for column, cell in enumerate(row):
                if at == 0:
                    page.set_column(column, column, min(40, max(12, len(str(cell)) + 2)))
                if isinstance(cell, str):
                    page.write_string(at, column, cell, text if at else heading)
                elif cell is not None:
                    page.write_number(at, column, float(cell))
    return out.getvalue()
