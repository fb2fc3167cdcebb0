"""Rows from text that is separated by commas, semicolons or tabs."""

import csv
import io
import re
import unicodedata
from typing import Any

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
# A few lone accents are too little to tell any other encoding from Windows-1252, so it must then be chosen.
_WESTERN = ("utf-8-sig", "utf-8", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_OTHER_SCRIPTS = ("gb18030", "big5hkscs", "cp932", "cp949", "cp1251")
_SAMPLE = 20_000
_SEP_LINE = re.compile(r'"?sep=([^\r\n"])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_FENCE = re.compile(r"^```\w*[ \t,;]*(?=\r?$)", re.MULTILINE)
_INVISIBLES = "\0\x1a\u200b\u200e\u200f\u2060\ufeff"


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

    likely = _WESTERN + (_OTHER_SCRIPTS if re.search(rb"[\x80-\xff]{2}", content) else ())
    found = chardet.detect(content, max_bytes=len(content), include_encodings=likely, compat_names=False)
    if found["encoding"] is None:
        raise Refusal("The file is not text or a workbook. Use CSV, TSV, xlsx, xls, ods or ARFF.")
    return found["encoding"]


def without_invisibles(text: str) -> str:
    for character in _INVISIBLES:
        text = text.replace(character, "")
    return unicodedata.normalize("NFC", text)


def unfenced(text: str) -> str:
    """A table copied from Markdown comes between fences. Their lines stay, so rows keep their numbers."""
    return _FENCE.sub("", text) if "```" in text else text


def split(text: str) -> tuple[list[list[str]], str]:
    """Every row, empty ones too, and the delimiter."""
    if declared := _SEP_LINE.match(text):
        delimiter, text = declared[1], text[declared.end() :]
    else:
        delimiter = _sniff(text.lstrip()[:_SAMPLE])
    text = _without_empty_end(text, delimiter)
    # Generous, since some lines are empty and some delimiters are only commas in quoted text.
    limits.check_shape(rows=max(map(text.count, "\r\n")) // 3, cells=text.count(delimiter) // 2)
    try:
        return _rows(text, delimiter, strict=True), delimiter
    except Refusal:
        if delimiter == "\t":  # true TSV has no quoting, and its texts may start with a quotation mark
            return _rows(text, delimiter, quoting=csv.QUOTE_NONE), delimiter
        rows = _rows(text, delimiter)
        if any("\n" in cell for row in rows for cell in row):  # a stray mark has swallowed rows
            raise
        return rows, delimiter


def _rows(text: str, delimiter: str, **dialect: Any) -> list[list[str]]:
    reader = csv.reader(
        io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True, **dialect
    )
    rows: list[list[str]] = []
    try:
        rows.extend(reader)
    except csv.Error as error:
        if "limit" in str(error):
            raise Refusal(f"Row {len(rows) + 1} has a very long cell, or a stray quotation mark.") from None
        raise Refusal(f"Row {len(rows) + 1} has a stray quotation mark. Close or remove it.") from None
    return rows


def _sniff(sample: str) -> str:
    present = [delimiter for delimiter in "\t;," if delimiter in sample]
    if len(present) < 2:
        return (present or [","])[0]
    # Decimal commas can be as regular as the semicolons between them, and the sniffer then prefers commas.
    counts = [line.count(present[0]) for line in sample.splitlines()[:50] if line.strip()]
    if len(set(counts)) == 1:
        return present[0]
    import clevercsv

    dialect = clevercsv.Detector().detect(sample, delimiters=present)
    if dialect is None or not dialect.delimiter:
        raise Refusal("It is unclear what separates the columns. Put a first line such as sep=; in the file.")
    return dialect.delimiter


def _without_empty_end(text: str, delimiter: str) -> str:
    """A spreadsheet may save a million empty rows below the table."""
    end = text.find("\n", len(text.rstrip(delimiter + " \r\n")))
    return text if end < 0 else text[:end]
