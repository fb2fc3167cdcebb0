"""Files for an LMS to import. Each page first names the students who cannot be matched."""

from collections import Counter
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from bayeslab.courses import access
from bayeslab.courses.access import Access
from bayeslab.courses.views.pages import attachment, posted
from classifier.engine.refusal import Refusal
from classifier.tables import CSV_TYPE, write_csv

from ..blackboard import Download, read_download
from ..forms import DownloadForm, TargetsForm
from ..gradebook import Gradebook, gradebook
from ..lms_files import LmsFile, for_canvas, for_moodle
from .pages import page


def canvas(request: HttpRequest, course_id: int) -> HttpResponse:
    return _export(request, course_id, "canvas", for_canvas)


def moodle(request: HttpRequest, course_id: int) -> HttpResponse:
    return _export(request, course_id, "moodle", for_moodle)


def _export(
    request: HttpRequest, course_id: int, lms: str, write: Callable[[Gradebook], LmsFile]
) -> HttpResponse:
    here = access.instructor(request, course_id)
    book = gradebook(here.course)
    file = write(book)
    if "download" in request.GET:
        return attachment(write_csv(file.rows), CSV_TYPE, book.file_name(f"{lms}.csv"))
    return page(request, lms, here, book=book, file=file, ungraded=_ungraded(book))


def _ungraded(book: Gradebook) -> Counter[str]:
    return Counter(entry.label for row in book.rows for entry in row.entries if not entry.is_graded)


def blackboard(request: HttpRequest, course_id: int) -> HttpResponse:
    """The upload is not stored: its table goes to the page that chooses the columns, and comes back."""
    here = access.instructor(request, course_id)
    table = request.POST.get("table")
    form = DownloadForm(posted(request), request.FILES or None)
    try:
        if table:
            return _fill(request, here, read_download(here.course, table), chosen=True)
        if form.is_valid():
            file = form.cleaned_data["file"]
            return _fill(request, here, read_download(here.course, file.read(), file.name), chosen=False)
    except Refusal as refusal:
        form.add_error("file", str(refusal))
    return page(request, "blackboard", here, form=form)


def _fill(request: HttpRequest, here: Access, download: Download, chosen: bool) -> HttpResponse:
    book = gradebook(here.course)
    form = TargetsForm(book, download, request.POST if chosen else None)
    if form.is_valid():
        rows = download.filled(book, form.chosen())
        return attachment(write_csv(rows), CSV_TYPE, book.file_name("blackboard.csv"))
    return page(
        request,
        "blackboard_columns",
        here,
        form=form,
        book=book,
        download=download,
        table="sep=,\r\n" + write_csv(download.rows.values(), bom=False).decode(),
        ungraded=_ungraded(book),
    )
