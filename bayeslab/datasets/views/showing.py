"""A course's saved datasets."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, ProtectedError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import slugify
from django.views.decorators.http import require_POST

from bayeslab.courses.access import Access, instructor
from bayeslab.courses.views.pages import attachment
from classifier.engine.table import Table
from classifier.models import Dataset, Question
from classifier.tables import CSV_TYPE, XLSX_TYPE, write_csv, write_xlsx

from .. import summaries
from ..downloads import rows_of
from ..forms import DatasetForm, FileForm
from ..overview import overview

_FEATURES_A_PAGE = 12
_ROWS_SHOWN = 50
_COLUMNS_SHOWN = 40


def dataset_list(request: HttpRequest, course_id: int) -> HttpResponse:
    access = instructor(request, course_id)
    datasets = Dataset.objects.filter(bank_id=access.course.bank_id).order_by("-pk")
    page = Paginator(datasets, 50).get_page(request.GET.get("page"))
    uses = Question.objects.filter(bank_id=access.course.bank_id).values_list("dataset").annotate(Count("pk"))
    context = {"access": access, "page": page, "uses": dict(uses), "form": FileForm()}
    return render(request, "datasets/list.html", context)


def detail(request: HttpRequest, course_id: int, dataset_id: int) -> HttpResponse:
    access, dataset = _fetch(request, course_id, dataset_id)
    data, targets = dataset.data, _targets(dataset)
    asked = (request.GET.get("target"), dataset.target)
    target = next((name for name in asked if name in targets), None) or summaries.likely_target(targets)
    features = [name for name in data.names if name != target]
    page = Paginator(features, _FEATURES_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "access": access,
        "dataset": dataset,
        "target": target,
        "targets": targets,
        "page": page,
        "overview": overview(data, target, list(page)),
        "top": Table(data.columns[:_COLUMNS_SHOWN]).take(range(min(data.size, _ROWS_SHOWN)))
        if isinstance(data, Table)
        else None,
    }
    return render(request, "datasets/detail.html", context)


def edit(request: HttpRequest, course_id: int, dataset_id: int) -> HttpResponse:
    access, dataset = _fetch(request, course_id, dataset_id)
    name, targets = dataset.name, _targets(dataset)
    dataset.target = dataset.target or summaries.likely_target(targets)
    form = DatasetForm(request.POST or None, instance=dataset, targets=targets)
    if form.is_valid():
        form.save()
        return redirect("datasets:detail", course_id, dataset_id)
    context = {"access": access, "dataset": dataset, "name": name, "form": form}
    return render(request, "datasets/edit.html", context, status=422 if form.errors else 200)


@require_POST
def share(request: HttpRequest, course_id: int, dataset_id: int) -> HttpResponse:
    access, dataset = _fetch(request, course_id, dataset_id)
    dataset.shared = request.POST.get("shared") == "yes"
    dataset.save(update_fields=["shared"])
    if request.headers.get("HX-Request"):
        return render(request, "datasets/share.html", {"access": access, "dataset": dataset})
    return redirect("datasets:detail", course_id, dataset_id)


def delete(request: HttpRequest, course_id: int, dataset_id: int) -> HttpResponse:
    access, dataset = _fetch(request, course_id, dataset_id)
    if request.method != "POST":
        return render(request, "datasets/delete.html", {"access": access, "dataset": dataset})
    try:
        dataset.discard()
    except ProtectedError:
        messages.error(
            request, "It was not deleted, because a question or a published version of one uses it."
        )
        return redirect("datasets:detail", course_id, dataset_id)
    messages.success(request, f"Deleted “{dataset.name}”.")
    return redirect("datasets:list", course_id)


def download(request: HttpRequest, course_id: int, dataset_id: int, format: str) -> HttpResponse:
    _, dataset = _fetch(request, course_id, dataset_id)
    if format not in ("csv", "xlsx"):
        raise Http404
    rows = rows_of(dataset.data)
    content, type = (write_csv(rows), CSV_TYPE) if format == "csv" else (write_xlsx(rows), XLSX_TYPE)
    name = f"{slugify(dataset.name, allow_unicode=True) or 'dataset'}.{format}"
    return attachment(content, type, name)


def _fetch(request: HttpRequest, course_id: int, dataset_id: int) -> tuple[Access, Dataset]:
    access = instructor(request, course_id)
    return access, get_object_or_404(Dataset, bank_id=access.course.bank_id, pk=dataset_id)


def _targets(dataset: Dataset) -> list[str]:
    data = dataset.data
    return summaries.possible_targets(data.columns) if isinstance(data, Table) else [data.target]
