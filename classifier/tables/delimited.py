"""Rows from text that is separated by commas, semicolons or tabs."""

import csv
import io
import re
import unicodedata
from itertools import chain, islice

from classifier.engine.refusal import Refusal

from . import limits

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16, little-endian",
    "utf-16-be": "UTF-16, big-endian",
    "cp1252": "Western European (Windows-1252)",
    "gb18030": "Simplified Chinese (GB18030)",
    "big5hkscs": "Traditional Chinese (Big5)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean (Windows-949)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1250": "Central European (Windows-1250)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "mac-roman": "Western European (Macintosh)",
}
# The rest can only be chosen: a few accents are too little to tell them from Windows-1252.
_DETECTED = ("utf-8-sig", *list(ENCODINGS)[:10])
_SAMPLE = 20_000
_SEP_LINE = re.compile(r'"?sep=([^\r\n"])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_INVISIBLES = "\0\x1a\u200b\u200e\u200f\u2060\ufeff"
_END = "\0"


def decode(content: bytes, encoding: str | None) -> tuple[str, str]:
    encoding = encoding or _detect(content)
    try:
        return content.decode(encoding), encoding.removesuffix("-sig")
    except UnicodeError:
        name = ENCODINGS.get(encoding, encoding)
        raise Refusal(f"The file is not in the encoding {name}. Save it as UTF-8.", "encoding") from None


def _detect(content: bytes) -> str:
    if content.isascii() and b"\0" not in content:
        return "utf-8"
    import chardet

    found = chardet.detect(content, max_bytes=len(content), include_encodings=_DETECTED, compat_names=False)
    if found["encoding"] is None:
        raise Refusal("The file is not text or a workbook. Use CSV, TSV, xlsx, xls, ods or ARFF.")
    return found["encoding"]


def without_invisibles(text: str) -> str:
    for character in _INVISIBLES:
        text = text.replace(character, "")
    return unicodedata.normalize("NFC", text)


def split(text: str) -> tuple[list[list[str]], str]:
    """Every row, empty ones too, and the delimiter."""
    if declared := _SEP_LINE.match(text):
        delimiter, text = declared[1], text[declared.end() :]
    else:
        delimiter = _sniff(text.lstrip()[:_SAMPLE])
    text = _without_empty_end(text, delimiter)
    # Halved, since some delimiters are only commas in quoted text.
    limits.check_shape(cells=text.count(delimiter) // 2)
    lines = chain(io.StringIO(text, newline=None), [_END])
    rows: list[list[str]] = []
    try:
        # Doubled line ends put an empty row after each real one.
        rows.extend(
            islice(csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 3 * limits.MAX_ROWS)
        )
    except csv.Error:
        raise Refusal(
            f"Row {len(rows) + 1} has a very long cell, or a quotation mark never closed."
        ) from None
    if rows[-1] != [_END]:
        limits.check_shape(rows=len(rows))
        raise Refusal(f"Row {len(rows)} opens a quotation mark that is never closed. Close or remove it.")
    return rows[:-1], delimiter


def _sniff(sample: str) -> str:
    present = [delimiter for delimiter in ",;\t" if delimiter in sample]
    if len(present) < 2:
        return (present or [","])[0]
    import clevercsv

    dialect = clevercsv.Detector().detect(sample, delimiters=present)
    if dialect is None or not dialect.delimiter:
        raise Refusal("It is unclear what separates the columns. Put a first line such as sep=; in the file.")
    return dialect.delimiter


def _without_empty_end(text: str, delimiter: str) -> str:
    """A spreadsheet may save a million empty rows below the table."""
    end = text.find("\n", len(text.rstrip(delimiter + " \r\n")))
    return text if end < 0 else text[:end]
