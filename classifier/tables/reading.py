"""From a file's bytes to its grid."""

from classifier.engine.refusal import Refusal

from . import delimited, layout, limits, weka, workbook
from .grid import Grid, NoTable, Source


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
    if isinstance(content, bytes) and workbook.is_workbook(content):
        rows, source = workbook.read(content, sheet)
    else:
        text, encoding = (content, "") if isinstance(content, str) else delimited.decode(content, encoding)
        text = delimited.without_invisibles(text)
        if weka.is_arff(text, name):
            return weka.read(text, encoding)
        rows, delimiter = delimited.split(delimited.unfenced(text))
        source = Source(encoding, delimiter)
    limits.check_rows(rows)
    try:
        return layout.find_table(rows, source, header, header_line)
    except Refusal as refusal:
        raise NoTable(str(refusal), source) from None
