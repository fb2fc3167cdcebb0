import io
import zipfile

import pytest

from bayeslab.authoring.exporting import export_course
from bayeslab.authoring.importing import import_content
from classifier.content import folders
from classifier.engine.refusal import Refusal
from classifier.engine.table import Column, ColumnType, Table
from classifier.models import Dataset

CSV = b"Wind;Temp;Play\nweak;21,5;yes\nstrong;NA;no\nweak;-3;Yes\n"
COUNTS = b'target = "Default"\nclasses = { yes = 3, no = 7 }\n[counts.Home]\nyes = [0, 3]\nno = [3, 4]'


def imported(course, toml, **files):
    more = {f"datasets/{name}.csv": content for name, content in files.items()}
    return import_content(course, {"datasets/d.toml": toml} | more).datasets["d"]


def through_a_zip(cast):
    files = folders.unpack("course.zip", folders.zipped(export_course(cast.course)))
    return files, next(iter(import_content(cast.other_course, files).datasets.values()))


def test_a_table_file_is_read_as_an_upload_is_with_declared_values_first(cast):
    toml = b'[columns]\nTemp = "numeric"\nWind = { values = ["calm", "strong", "weak"] }'
    data = imported(cast.course, toml, d=CSV).data
    assert data.rows() == [("weak", "21.5", "yes"), ("strong", None, "no"), ("weak", "-3", "yes")]
    assert data.column("Wind").values == ("calm", "strong", "weak")
    files, twin = through_a_zip(cast)
    assert files["datasets/d.csv"] == b"Wind,Temp,Play\nweak,21.5,yes\nstrong,,no\nweak,-3,yes\n"
    assert twin.data.to_json() == data.to_json()


def test_counts(cast):
    data = imported(cast.course, COUNTS).data
    assert (data.sizes, data.features[0].counts) == ((3, 7), ((0, 3), (3, 4)))
    assert through_a_zip(cast)[1].data == data


@pytest.mark.parametrize(
    "cells",
    [["<script>", "$x$", "a|b=c", "=1+1"], ["NA", "Yes", "yes", " a\r\n'''\\"], ["中", "é", None, '"']],
)
def test_any_text_comes_back(cast, cells):
    columns = [Column.from_cells(name, ColumnType.CATEGORICAL, cells, ["unseen"]) for name in cells[:2]]
    about = "Line\\one\n'''two'\n"
    dataset = Dataset.store(cast.course.bank, "../<b>", Table(tuple(columns)), description=about, shared=True)
    files, twin = through_a_zip(cast)
    assert twin.data.to_json() == dataset.data.to_json()
    assert (twin.name, twin.description, twin.shared) == ("../<b>", about, True)
    assert b",=1+1" not in files.get("datasets/b.csv", b"")


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        (b"name = ", "datasets/d.toml is not valid TOML"),
        (b'name = "\xe9"', "datasets/d.toml is not UTF-8"),
        (b'name = "\\u0000"', "null character"),
        (b"format = 2", "d.toml, format: A newer"),
        (b"nmae = 'x'", "d.toml, nmae: There is no such field"),
        (b"shared = 'yes'", "d.toml, shared: This must be true or false"),
        (b"file = '../x.csv'", "d.toml, file: There is no"),
        (b"target = 'Paly'", "d.toml, target: There is no column “Paly”"),
        (b"columns = { Wind = 'numeric' }", "datasets/d.csv: .*Wind"),
        (b"columns = { Wind = 'number' }", "d.toml, columns.Wind: The type"),
        (b"rows = [['a', 'b'], [1]]", "d.toml, rows: Row 2 has 1"),
        (b"rows = [['a'], [nan]]", "d.toml, rows: Row 2 of “a”"),
        (COUNTS + b"\nmaybe = [1]", "d.toml, counts.Home.maybe: Give a count"),
    ],
)
def test_a_bad_file_names_the_field(cast, toml, message):
    with pytest.raises(Refusal, match=message):
        imported(cast.course, toml, d=CSV)
    assert not Dataset.objects.exists()


def zip_of(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return out.getvalue()


def test_a_zip_may_hold_the_folder_itself_and_clutter():
    members = {"ml/datasets/d.toml": COUNTS, "__MACOSX/ml/datasets/._d.toml": b"\0", "ml/README.md": b""}
    assert folders.unpack("ml.zip", zip_of(members)) == {"datasets/d.toml": COUNTS}
    assert list(folders.unpack("ml.zip", zip_of({"questions\\nai\u0308ve.toml": b""}))) == [
        "questions/naïve.toml"
    ]


def test_zip_limits(monkeypatch):
    monkeypatch.setattr(folders, "MAX_BYTES", 2**20)
    for members in ({"datasets/d.csv": bytes(2**21)}, {f"questions/{n}.toml": b"" for n in range(2001)}):
        with pytest.raises(Refusal, match="past the limit"):
            folders.unpack("big.zip", zip_of(members))
    with pytest.raises(Refusal, match="cannot be opened"):
        folders.unpack("notes.zip", b"not a zip")
