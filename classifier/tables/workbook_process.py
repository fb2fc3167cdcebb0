"""The script that `workbook` runs: a workbook goes in, and one sheet's cells come out as JSON."""

import contextlib
import datetime
import io
import json
import math
import re
import sys
import zipfile
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any
from xml.etree import ElementTree

from python_calamine import CalamineSheet, CalamineWorkbook, CellError, PasswordError

MEMORY = 1_200 * 2**20
_BUILT_IN = {"2": "0.00", "9": "0%", "10": "0.00%", "12": "# ?/?", "13": "# ??/??"}
_DIGITS = re.compile(r"(0+)(?:\.(0+))?( ?%)?")


def read(content: bytes, wanted: str | None, most_cells: int) -> dict[str, Any]:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    except PasswordError:
        return {"locked": True}
    worksheets = [s for s in book.sheets_metadata if s.typ == type(s.typ).WorkSheet]
    names = [s.name for s in sorted(worksheets, key=lambda s: s.visible != type(s.visible).Visible)]
    if wanted and wanted not in names:
        return {"sheets": names}
    sheet = _first_with_table(book, [wanted] if wanted else names)
    height, width = (last + 1 for last in sheet.end or (0, 0))
    if (height - 1) * width > most_cells:  # As in a text file, the heading does not count.
        return {"shape": [height - 1, width]}
    name, rows = sheet.name, sheet.to_python(skip_empty_area=False, preserve_errors=True)
    del book, sheet  # The largest table does not fit in MEMORY twice, so its cells also change in place.
    for at, column, pattern in _number_formats(content, name):
        if at < len(rows) and column < len(row := rows[at]) and type(row[column]) in (int, float):
            row[column] = _as_shown(_text(row[column]), pattern)
    for row in rows:
        row[:] = [cell if type(cell) is str else _text(cell) for cell in row]
    return {"rows": rows, "sheet": name, "sheets": names}


def _first_with_table(book: CalamineWorkbook, names: list[str]) -> CalamineSheet:
    """Passes over covers and notes: sheets with nothing, or with one column or row."""
    sheets = []
    for name in names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        if sheet.width > 1 and sheet.height > 1:
            return sheet
        sheets.append(sheet)
    return max(sheets, key=lambda sheet: sheet.height)


def _text(cell: object) -> str:
    match cell:
        case float():
            return f"{cell:.15g}"  # a spreadsheet's own precision, so that 0.1 + 0.2 is 0.3
        case bool():
            return str(cell).upper()
        case CellError():
            return cell.value
        # With the month's name, so that it can never be taken for a subtraction or a fraction.
        case datetime.datetime():
            return f"{cell.day} {cell:%b %Y %H:%M:%S}"
        case datetime.date():
            return f"{cell.day} {cell:%b %Y}"
    return str(cell)


@lru_cache(maxsize=2**16)
def _as_shown(number: str, pattern: str) -> str:
    """The number with the zeros, per cent sign or fraction bar that its cell shows, and every digit."""
    value = Decimal(number)
    if digits := _DIGITS.fullmatch(pattern):
        percent = "%" if digits[3] else ""
        whole, _, places = f"{abs(value * 100 if percent else value).normalize():f}".partition(".")
        places = places.ljust(len(digits[2] or ""), "0")
        return f"{'-' * (value < 0)}{whole.zfill(len(digits[1]))}{'.' * bool(places)}{places}{percent}"
    fraction = Fraction(value).limit_denominator(9999)
    return str(fraction) if math.isclose(fraction, float(value), rel_tol=1e-13) else number


def _number_formats(content: bytes, sheet: str) -> Iterator[tuple[int, int, str]]:
    """The cells of an xlsx sheet whose format says how they were typed, which calamine does not report."""
    with contextlib.suppress(zipfile.BadZipFile, KeyError), zipfile.ZipFile(io.BytesIO(content)) as archive:

        def elements(part: str, path: str) -> list[ElementTree.Element]:
            return ElementTree.fromstring(archive.read(f"xl/{part}")).findall(path)

        codes = _BUILT_IN | {
            e.attrib["numFmtId"]: e.attrib["formatCode"] for e in elements("styles.xml", "{*}numFmts/*")
        }
        styles = [codes.get(e.get("numFmtId", ""), "") for e in elements("styles.xml", "{*}cellXfs/*")]
        telling = {
            b"%d" % at: code for at, code in enumerate(styles) if _DIGITS.fullmatch(code) or "?/" in code
        }
        if not telling:
            return
        links = {e.get("Id"): e.attrib["Target"] for e in elements("_rels/workbook.xml.rels", "*")}
        entry = {e.get("name"): e for e in elements("workbook.xml", "{*}sheets/*")}[sheet]
        link = next(links[value] for key, value in entry.items() if key.endswith("}id"))
        cells = archive.read("xl/" + link.removeprefix("/xl/"))
        for found in re.finditer(rb'<(?:\w+:)?c r="([A-Z]+)(\d+)"[^>]*? s="(\d+)"', cells):
            if code := telling.get(found[3]):
                yield int(found[2]) - 1, _column_at(found[1]), code


@cache
def _column_at(letters: bytes) -> int:
    return sum((letter - 64) * 26**at for at, letter in enumerate(reversed(letters))) - 1


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with contextlib.suppress(ValueError):  # already held to less
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    found = read(sys.stdin.buffer.read(), *json.loads(sys.argv[1]))
    sys.stdout.buffer.write(json.dumps(found, ensure_ascii=False).encode(errors="replace"))
