"""The gradebook on the page and as a spreadsheet. Each keeps to the search and the section."""

from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from bayeslab.courses import access
from bayeslab.courses.views.pages import attachment, visitor
from bayeslab.jobs.queue import enqueue
from classifier.tables import CSV_TYPE, XLSX_TYPE, write_csv, write_xlsx

from ..gradebook import gradebook
from .pages import page

PAGE = 100
# A larger workbook is written in the background.
MOST_CELLS_AT_ONCE = 8_000


def _filters(request: HttpRequest) -> dict[str, str]:
    return {name: request.GET.get(name, "") for name in ("search", "section")}


def show(request: HttpRequest, course_id: int) -> HttpResponse:
    here, filters = access.staff(request, course_id), _filters(request)
    book = gradebook(here.course, **filters)
    return page(
        request,
        "gradebook",
        here,
        book=book,
        rows=Paginator(book.rows, PAGE).get_page(request.GET.get("page")),
        sections=here.course.enrolments.students().sections(),
        query=f"?{urlencode(filters)}" if any(filters.values()) else "",
        **filters,
    )


def as_csv(request: HttpRequest, course_id: int) -> HttpResponse:
    book = gradebook(access.staff(request, course_id).course, **_filters(request))
    return attachment(write_csv(book.table()), CSV_TYPE, book.file_name("grades.csv"))


def as_xlsx(request: HttpRequest, course_id: int) -> HttpResponse:
    book = gradebook(access.staff(request, course_id).course, **_filters(request))
    if len(book.rows) * len(next(book.table())) <= MOST_CELLS_AT_ONCE:
        return attachment(write_xlsx(book.table(), "Grades"), XLSX_TYPE, book.file_name("grades.xlsx"))
    filters = _filters(request)
    job = enqueue(
        "reports.workbook",
        owner=visitor(request),
        title="Writing the gradebook",
        back=reverse("reports:gradebook", args=[course_id]),
        course_id=course_id,
        search=filters["search"],
        section=filters["section"],
    )
    return redirect(job)
