"""Small workbooks."""

import io
import zipfile

import xlsxwriter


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
