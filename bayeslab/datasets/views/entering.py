"""The four ways to bring in a table."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from bayeslab.courses.access import Access, instructor
from classifier.engine.refusal import Refusal
from classifier.models import Dataset
from classifier.tables import limits
from classifier.tables.frequencies import build_tally

from ..forms import CountsForm, FileForm, PasteForm
from ..models import Upload
from ..readout import readout_of
from ..typed_grid import MOST_COLUMNS, MOST_ROWS, TypedGrid


def upload(request: HttpRequest, course_id: int) -> HttpResponse:
    access = instructor(request, course_id)
    form = FileForm(request.POST, request.FILES) if request.method == "POST" else FileForm()
    if form.is_valid():
        file = form.cleaned_data["file"]
        try:
            limits.check_bytes(file.size)
            given = Upload(bank_id=access.course.bank_id, file_name=file.name, content=file.read())
            return _to_preview(access, given)
        except Refusal as refusal:
            form.add_error("file", str(refusal))
    return _page(request, access, "upload", form)


def paste(request: HttpRequest, course_id: int) -> HttpResponse:
    access = instructor(request, course_id)
    form = PasteForm(request.POST or None)
    if form.is_valid():
        try:
            return _preview_text(access, form.cleaned_data["text"])
        except Refusal as refusal:
            form.add_error("text", str(refusal))
    return _page(request, access, "paste", form)


def type_in(request: HttpRequest, course_id: int) -> HttpResponse:
    access = instructor(request, course_id)
    form, grid = forms.Form(request.POST or None), TypedGrid.from_post(request.POST, height=9, width=4)
    if form.is_valid() and "add" not in request.POST:
        try:
            if not (any(grid.rows[0]) and any(map(any, grid.rows[1:]))):
                raise Refusal("Type the columns' names in the first row, and an example in each row below.")
            return _preview_text(access, grid.as_text(), header="yes", header_line=1)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return _page(request, access, "type", form, grid)


def counts(request: HttpRequest, course_id: int) -> HttpResponse:
    access = instructor(request, course_id)
    grid = TypedGrid.from_post(request.POST, height=10, width=4)
    saving = request.method == "POST" and "add" not in request.POST
    form = CountsForm(request.POST) if saving else CountsForm(initial=request.POST.dict())
    if form.is_valid():
        classes, sizes, *rows = grid.rows
        try:
            tally = build_tally(" ".join(form.cleaned_data["target"].split()), classes[2:], sizes[2:], rows)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            return saved(
                request, course_id, Dataset.store(access.course.bank, form.cleaned_data["name"], tally)
            )
    return _page(request, access, "counts", form, grid)


def saved(request: HttpRequest, course_id: int, dataset: Dataset) -> HttpResponse:
    messages.success(request, f"Saved “{dataset.name}”.")
    return redirect("datasets:detail", course_id, dataset.pk)


def _preview_text(access: Access, text: str, **options: object) -> HttpResponse:
    given = Upload(bank_id=access.course.bank_id, content=text.encode(), options=options)
    return _to_preview(access, given)


def _to_preview(access: Access, given: Upload) -> HttpResponse:
    """Raises what the preview cannot mend, and any fault in typed rows, which can be corrected in place."""
    given.save()
    readout = readout_of(given)
    if readout.fatal or (readout.problem and not given.file_name):
        given.delete()
        raise Refusal(readout.problem)
    return redirect("datasets:preview", access.course.pk, given.pk)


def _page(
    request: HttpRequest, access: Access, way: str, form: forms.Form, grid: TypedGrid | None = None
) -> HttpResponse:
    context = {"access": access, "way": way, "form": form, "grid": grid, "limits": limits}
    context |= {"most_rows": MOST_ROWS, "most_columns": MOST_COLUMNS}
    return render(request, f"datasets/{way}.html", context, status=422 if form.errors else 200)
