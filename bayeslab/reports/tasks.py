import json
from collections.abc import Iterator, Sequence

from django.urls import reverse

from bayeslab.attempts.models import Sheet
from bayeslab.courses.models import Course, Item
from bayeslab.jobs.models import Job
from bayeslab.jobs.queue import Result, handler
from bayeslab.templating import plural
from classifier.tables import write_xlsx
from classifier.tables.writing import Cell

from . import matches
from .gradebook import gradebook


@handler("reports.workbook")
def write_workbook(job: Job, course_id: int, search: str, section: str) -> Result:
    book = gradebook(Course.objects.get(pk=course_id), search, section)

    def rows() -> Iterator[Sequence[Cell]]:
        for done, row in enumerate(book.table()):
            job.progress(done, len(book.rows))
            yield row

    return Result(
        f"The workbook has the grades of {plural(len(book.rows), 'student')}.",
        link_text="Back to the gradebook",
        filename=book.file_name("grades.xlsx"),
        content=write_xlsx(rows(), "Grades"),
    )


@handler(matches.JOB)
def compare_sheets(job: Job, course_id: int, assignment_id: int) -> Result:
    items = Item.objects.filter(assignment=assignment_id).select_related("version")
    sheets = Sheet.objects.filter(item__in=items).count()
    found = [
        match
        for item in items
        for match in matches.find_matches(item, lambda: job.progress(min(job.done + 1, sheets), sheets))
    ]
    return Result(
        f"Compared {plural(sheets, 'sheet')}. {plural(len(found), 'fits', 'fit')} another student’s numbers.",
        reverse("reports:matches", args=[course_id, assignment_id]),
        "See the result",
        content=json.dumps(found).encode(),
    )
