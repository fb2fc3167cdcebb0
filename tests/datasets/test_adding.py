from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.utils import timezone

from bayeslab.datasets.models import Upload
from bayeslab.datasets.tasks import forget_unsaved_uploads
from classifier.models import Dataset
from classifier.tables.cells import MISSING_MARKS
from tests.classifier.tables.builders import xlsx
from tests.datasets.builders import OUTINGS

SAVE = {"save": "", "name": "Outings"}


@pytest.fixture
def upload(owner, url):
    def post(content=OUTINGS, name="spring_outings.csv"):
        content = content.encode() if isinstance(content, str) else content
        return owner.post(url("upload"), {"file": SimpleUploadedFile(name, content)})

    return post


def column(name, at=0, **said):
    return {f"c{at}-{key}": value for key, value in {"column": name, "missing": "NA, ?", **said}.items()}


def test_from_file_to_dataset_in_two_screens(owner, upload, url):
    preview = upload().url
    page = owner.get(preview).text
    for fact in ("7 rows", "it numbers the rows", "Clear read as clear", "1 missing (NA)", "spring outings"):
        assert fact in page
    response = owner.post(preview, SAVE)
    dataset = Dataset.objects.get()
    assert response.url == url("detail", dataset.pk)
    assert (dataset.target, dataset.data.names) == ("Go", ("Sky", "Warmth", "Go"))
    assert dataset.data.rows()[2:4] == [("clear", "25", "yes"), ("grey", None, "yes")]
    assert not Upload.objects.exists()
    assert owner.post(preview, SAVE).url == url("list")
    assert Dataset.objects.count() == 1


def test_a_file_is_read_once_unless_a_choice_changes(owner, upload, monkeypatch):
    reads, grid = [], Upload.grid
    monkeypatch.setattr(Upload, "grid", lambda self: reads.append(self) or grid(self))
    preview = upload(OUTINGS + "8,grey,3,no").url
    owner.get(preview)
    owner.post(preview, column("Sky", missing=", ".join(MISSING_MARKS)) | {"header": "", "sheet": ""})
    assert len(reads) == 1
    owner.post(preview, SAVE | column("Sky", type="ignored"))
    assert (len(reads), Dataset.objects.get().data.names) == (2, ("Warmth", "Go"))


def test_a_second_click_that_overlaps_the_first_leads_to_the_list(owner, upload, url, monkeypatch):
    preview, layout = upload().url, Upload.layout
    monkeypatch.setattr(Upload, "layout", lambda self: Upload.objects.all().delete() and layout(self))
    for choices in ({}, column("Sky", type="ignored")):
        with transaction.atomic():
            assert owner.post(preview, SAVE | choices).url == url("list")
            assert not Dataset.objects.exists()
            transaction.set_rollback(True)


def test_every_choice_reaches_the_dataset(owner, upload):
    sky = column("Sky", 1, merged="grey = dull", declared='"snow, light"', exact_spellings="on", missing="")
    choices = column("id", type="numeric") | sky | column("Warmth", 2, type="ignored")
    owner.post(upload().url, SAVE | choices | {"target": "Sky"})
    dataset = Dataset.objects.get()
    assert (dataset.target, dataset.data.names) == ("Sky", ("id", "Sky", "Go"))
    assert dataset.data.column("Sky").values == ("clear", "dull", "Clear", "?", "snow, light")


def test_choices_outlast_turning_to_further_columns(owner, upload):
    preview = upload("\n".join(",".join(f"{row}{at}" for at in range(40)) for row in "hvw")).url
    assert "Type of h39" in owner.post(preview, column("h0", type="ignored") | {"turn": 2}).text
    owner.post(preview, SAVE | column("h30", type="ignored") | {"page": 2})
    assert set(Dataset.objects.get().data.names) == {f"h{at}" for at in range(40)} - {"h0", "h30"}


def test_a_far_column_is_one_jump_away(owner, upload):
    preview = upload("\n".join(",".join(f"{row}{at}" for at in range(100)) for row in "hvw")).url
    assert "Columns 91 to 100" in owner.post(preview, {"turn": "jump", "jump": 4}).text
    assert "Columns 31 to 60" in owner.post(preview, {"turn": 2, "jump": 4}).text


def test_a_problem_stops_the_save_until_it_is_settled(owner, upload):
    preview = upload(OUTINGS.replace("9.5", "cold")).url
    refused = owner.post(preview, SAVE | {"description": "From a diary"})
    assert refused.status_code == 422
    assert "Row 6 of “Warmth” holds “cold”" in refused.text
    assert "From a diary" in refused.text
    assert "Write “cold” as" in owner.post(preview, SAVE | column("Warmth", 2, merged="cold")).text
    assert not Dataset.objects.exists()
    owner.post(preview, SAVE | column("Warmth", 2, missing="NA, cold"))
    assert Dataset.objects.get().data.column("Warmth").cells()[4] is None


def test_an_ambiguous_number_is_asked_about_and_the_answer_is_used(owner, upload):
    preview = upload('Mass,Go\n"1,234",yes\n"2,500",no\n17,yes\n').url
    assert "could be 1234 or 1.234" in owner.get(preview).text
    assert owner.post(preview, SAVE).status_code == 422
    owner.post(preview, SAVE | column("Mass", decimal_mark=","))
    assert Dataset.objects.get().data.column("Mass").cells() == ["1.234", "2.500", "17"]


def test_the_widest_table_is_saved_and_one_column_more_is_refused(owner, upload):
    def table(width):
        return "\n".join([",".join(f"h{at}" for at in range(width)), *(",".join(c * width) for c in "vwv")])

    refused = upload(table(5001))
    assert (refused.status_code, "limit of 5,000 columns" in refused.text) == (422, True)
    assert not Upload.objects.exists()
    assert "3 rows · 5,000 columns" in owner.post(upload(table(5000)).url, SAVE, follow=True).text
    assert Dataset.objects.get().target == "h4999"


def test_the_encoding_and_heading_can_be_changed(owner, upload):
    owner.post(upload("a,b\nŁódź,x\n".encode("cp1250")).url, SAVE | {"encoding": "cp1250", "header": "no"})
    assert Dataset.objects.get().data.rows() == [("a", "b"), ("Łódź", "x")]


def test_another_sheet_can_be_chosen_when_the_first_has_no_table(owner, upload):
    content = xlsx(First=[["Title", ""], ["a", "b"]], Second=[["c", "d"], ["x", "y"]])
    preview = upload(content, "book.xlsx").url
    assert '<option value="Second">' in owner.get(preview).text
    owner.post(preview, SAVE | {"sheet": "Second"})
    assert Dataset.objects.get().data.names == ("c", "d")


def test_a_file_that_cannot_be_opened_is_refused_at_once(upload):
    response = upload(b"PK\x03\x04", "book.xlsx")
    assert (response.status_code, "damaged" in response.text, Upload.objects.count()) == (422, True, 0)


def test_pasting(owner, url):
    refused = owner.post(url("paste"), {"text": "a\tb\nx\ty\tz\nx\ty"})
    assert "Row 2 has 3 cells" in refused.text
    assert "x\ty\tz" in refused.text
    owner.post(owner.post(url("paste"), {"text": "a\tb\n1,5\tyes\n20\tno"}).url, SAVE)
    assert Dataset.objects.get().data.rows() == [("1.5", "yes"), ("20", "no")]


def test_typing(owner, url):
    typed = {"row-0": ["a", "b", ""], "row-1": ['5", or; so', "=1+1", ""], "row-2": ["", "", ""]}
    grown = owner.post(url("type"), typed | {"add": "column"}).text
    assert "Name of column 5" in grown
    assert 'value="=1+1"' in grown
    assert owner.post(url("type"), {"row-0": ["a", "b"]}).status_code == 422
    owner.post(owner.post(url("type"), typed).url, SAVE)
    assert Dataset.objects.get().data.rows() == [('5", or; so', "=1+1")]


def test_counts_only(owner, url):
    rows = [",,approve,reject", ",,,", "Job,true,4,2", ",false,1,x"]
    typed = {"name": "Loans", "target": "Decision"} | {
        f"row-{n}": row.split(",") for n, row in enumerate(rows)
    }
    assert "Row 2, under “reject”, is “x”" in owner.post(url("counts"), typed).text
    assert 'value="Loans"' in owner.post(url("counts"), typed | {"add": "rows"}).text
    owner.post(url("counts"), typed | {"row-3": ["", "false", "1", "3"]})
    tally = Dataset.objects.get().data
    assert (tally.sizes, tally.features[0].counts) == ((5, 5), ((4, 2), (1, 3)))


def test_an_upload_belongs_to_its_course(cast, client_for, upload):
    preview = upload().url.replace(f"/courses/{cast.course.pk}/", f"/courses/{cast.other_course.pk}/")
    client_for(cast.outsider).post(preview, SAVE)
    assert not Dataset.objects.exists()


def test_unsaved_uploads_are_forgotten_after_a_day(upload):
    upload(name="old.csv")
    Upload.objects.update(created_at=timezone.now() - timedelta(hours=25))
    upload(name="new.csv")
    forget_unsaved_uploads()
    assert [kept.file_name for kept in Upload.objects.all()] == ["new.csv"]
