"""Rows from xlsx, xls and ods workbooks.

A workbook of a few kilobytes can ask for gigabytes, and the library then aborts its process.
So it runs in a process of its own.
"""

import io
import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path

from classifier.engine.refusal import Refusal
from classifier.engine.table import listing

from . import limits
from .delimited import without_invisibles
from .grid import Source

_ZIP, _COMPOUND = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SECONDS = 60
_DAMAGED = "The file is damaged, too large, or not a workbook. Save the table again as xlsx or CSV."
_TOO_LARGE = "The workbook unpacks to far more than a table may hold. Copy the table alone to a new file."
_TOO_SLOW = "The workbook took more than a minute to open. Try again, or save the table as CSV."


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _COMPOUND))


def read(content: bytes, sheet: str | None) -> tuple[list[list[str]], Source]:
    if content.startswith(_ZIP) and _unpacked_size(content) > limits.MAX_UNPACKED_BYTES:
        raise Refusal(_TOO_LARGE)
    script = Path(__file__).with_name("workbook_process.py")
    command = [sys.executable, "-P", str(script), json.dumps([sheet, limits.MAX_CELLS])]
    try:
        finished = subprocess.run(command, input=content, capture_output=True, timeout=_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        raise Refusal(_TOO_SLOW) from None
    if finished.returncode:
        raise Refusal(_TOO_LARGE if re.search(rb"[Mm]emory|limit exceeded", finished.stderr) else _DAMAGED)
    # In JSON a NUL is an escape. The first group keeps an escaped backslash whole.
    text = re.sub(r"(\\\\)|\\u0000", r"\1", finished.stdout.decode())
    found = json.loads(without_invisibles(text))
    match found:
        case {"locked": True}:
            raise Refusal("The workbook has a password. Save a copy without one.")
        case {"rows": rows, "sheet": chosen, "sheets": sheets}:
            return rows, Source(sheet=chosen, sheets=tuple(sheets))
        case {"shape": [height, width]}:
            limits.check_shape(height, width, height * width)
    raise Refusal(f"There is no sheet “{sheet}”. The sheets are {listing(found['sheets'])}.", "sheet")


def _unpacked_size(content: bytes) -> int:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return sum(member.file_size for member in archive.infolist())
    except zipfile.BadZipFile, ValueError, NotImplementedError:
        raise Refusal(_DAMAGED) from None
