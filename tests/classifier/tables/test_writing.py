import io
import zipfile

import pytest

from classifier.tables import build_table, read_grid, write_csv, write_xlsx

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
