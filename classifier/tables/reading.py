"""From a file's bytes to its grid."""

from . import delimited, layout, limits, weka, workbook
from .grid import Grid, Source


def read_grid(
    content: bytes | str,
    name: str = "",
    *,
    header: bool | None = True,
    header_line: int | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> Grid:
    """The table in a CSV, TSV, ARFF, xlsx, xls or ods file, or in pasted text.

    Without a `header` the columns are 1, 2, …; None decides by whether the first row looks like data.
    Whatever is left as None is found from the content, which also outranks the file's name.
    """
    limits.check_bytes(len(content))
    if isinstance(content, str):
        text, encoding = content, ""
    elif workbook.is_workbook(content):
        return layout.find_table(*workbook.read(content, sheet), header, header_line)
    else:
        text, encoding = delimited.decode(content, encoding)
    text = delimited.without_invisibles(text)
    if weka.is_arff(text, name):
        return weka.read(text, encoding)
    rows, delimiter = delimited.split(text)
    return layout.find_table(rows, Source(encoding, delimiter), header, header_line)
