"""The page that shows how a table was read, and lets its author change that before saving."""

from pathlib import PurePath
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from bayeslab.courses.access import Access, instructor
from classifier.engine.refusal import Refusal
from classifier.models import Dataset
from classifier.tables.columns import table_from
from classifier.tables.delimited import ENCODINGS
from classifier.tables.grid import Source

from .. import summaries
from ..forms import ColumnForm, DatasetForm, ReadingForm
from ..models import Upload
from ..readout import SAMPLE_ROWS, readout_of
from .entering import saved

COLUMNS_A_PAGE = 30
_DELIMITERS = {",": "commas", ";": "semicolons", "\t": "tabs"}


def preview(request: HttpRequest, course_id: int, upload_id: int) -> HttpResponse:
    access = instructor(request, course_id)
    uploads = Upload.objects.filter(bank_id=access.course.bank_id).defer("content")
    try:
        return _preview(request, access, uploads.get(pk=upload_id))
    except Upload.DoesNotExist:  # Now, or by the time that its content is wanted.
        messages.info(request, "That table has been saved already, or was left for over a day.")
        return redirect("datasets:list", course_id)


def _preview(request: HttpRequest, access: Access, upload: Upload) -> HttpResponse:
    post = request.POST
    reading = ReadingForm(post or None, initial=upload.options)
    invalid = _remember(upload, reading, post) if post else {}
    readout = readout_of(upload)
    readings, source = readout.columns, readout.source
    targets = summaries.possible_targets(r.column for r in readings if r.column)
    form = _dataset_form(upload, post, targets)
    if readout.grid and form.is_valid() and not (invalid or reading.errors):
        try:
            table = table_from(readings)
        except Refusal as refusal:
            form.add_error(None, f"Not saved. {refusal}")
        else:
            with transaction.atomic():
                if not upload.delete()[0]:  # a second click on Save
                    raise Upload.DoesNotExist
                dataset = Dataset.store(access.course.bank, data=table, **form.cleaned_data)
            return saved(request, access.course.pk, dataset)
    if form.is_bound and (invalid or reading.errors):
        form.add_error(None, "Not saved. Correct the settings marked below.")
    widget: Any = reading.fields["sheet"].widget
    widget.choices = [("", "Automatic"), *((name, name) for name in source.sheets)]
    turn = post.get("jump") if post.get("turn") == "jump" else post.get("turn")
    page = Paginator(readings, COLUMNS_A_PAGE).get_page(turn or post.get("page"))
    context = {
        "access": access,
        "upload": upload,
        "reading": reading,
        "form": form,
        "source": source,
        "found": _found(source),
        "problem": readout.problem,
        "grid": readout.grid,
        "faulty": [(at // COLUMNS_A_PAGE + 1, r) for at, r in enumerate(readings) if r.problem],
        "page": page,
        "columns": [(r, _column_form(upload, r.name, at, invalid)) for at, r in enumerate(page)],
        "sample": [
            r.column and r.column.take(range(min(SAMPLE_ROWS, len(r.column.codes)))).cells() for r in page
        ],
        "sample_rows": SAMPLE_ROWS,
        "summaries": summaries,
    }
    return render(request, "datasets/preview.html", context, status=422 if form.errors else 200)


def _remember(upload: Upload, reading: ReadingForm, post: QueryDict) -> dict[str, ColumnForm]:
    """Keep what the author has said, and give back the columns' forms that have errors."""
    if reading.is_valid():
        upload.options = reading.cleaned_data
    invalid = {}
    for at in range(COLUMNS_A_PAGE):
        form = ColumnForm(post, prefix=f"c{at}")
        if form.is_valid():
            upload.columns[form.cleaned_data["column"]] = form.cleaned_data
        elif "column" in form.cleaned_data:
            invalid[form.cleaned_data["column"]] = form
    Upload.objects.filter(pk=upload.pk).update(options=upload.options, columns=upload.columns)
    return invalid


def _dataset_form(upload: Upload, post: QueryDict, targets: list[str]) -> DatasetForm:
    said = {"name": PurePath(upload.file_name).stem.replace("_", " ")[:200], **post.dict()}
    if said.get("target") not in targets:
        said["target"] = summaries.likely_target(targets)
    return DatasetForm(said if "save" in post else None, initial=said, targets=targets)


def _column_form(upload: Upload, name: str, at: int, invalid: dict[str, ColumnForm]) -> ColumnForm:
    if name in invalid and invalid[name].prefix == f"c{at}":
        return invalid[name]
    return ColumnForm(initial=upload.columns.get(name, {"column": name}), prefix=f"c{at}")


def _found(source: Source) -> list[str]:
    """What was detected, in a few words each."""
    found = [ENCODINGS.get(source.encoding, source.encoding), source.sheet and f"sheet “{source.sheet}”"]
    if source.delimiter:
        found.append(f"separated by {_DELIMITERS.get(source.delimiter, source.delimiter)}")
    return list(filter(None, found))
