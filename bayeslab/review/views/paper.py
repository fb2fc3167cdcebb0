"""Entering the answers from a paper exam, one paper at a time or from a table."""

import json
from dataclasses import replace
from io import BytesIO

from django.contrib import messages
from django.core import signing
from django.core.exceptions import BadRequest
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.text import slugify
from django.views.decorators.http import require_POST

from bayeslab.attempts.models import WHY
from bayeslab.attempts.submitting import filled_in, mark_answers, typed_in
from bayeslab.attempts.wording import number
from bayeslab.courses import access
from bayeslab.courses.access import Access
from bayeslab.courses.models import Item
from bayeslab.courses.views.pages import visitor
from bayeslab.jobs.queue import enqueue
from classifier import prose
from classifier.engine.refusal import Refusal
from classifier.publishing import worksheet_of
from classifier.sheets import Sheet, answers_from, student_html
from classifier.tables import read_grid, write_xlsx
from classifier.tables.limits import check_bytes

from .. import papers
from ..forms import PaperUploadForm, WhosePaperForm
from .pages import page

SALT = "review.papers.{}"


def start(request: HttpRequest, course_id: int, assignment_id: int) -> HttpResponse:
    here = access.staff(request, course_id)
    assignment = here.assignment(assignment_id)
    items = {item.pk: item for item in assignment.items.select_related("version")}
    sent = (request.POST, request.FILES) if request.method == "POST" else ()
    form = PaperUploadForm(list(items.values()), *sent)
    if form.is_valid():
        item, file = items[form.cleaned_data["item"]], form.cleaned_data["file"]
        try:
            check_bytes(file.size)
            return _preview(request, here, item, papers.read_papers(item, read_grid(file.read(), file.name)))
        except Refusal as refusal:
            form.add_error("file", str(refusal))
    return page(request, "paper", here, assignment=assignment, items=items.values(), form=form)


def _preview(request: HttpRequest, here: Access, item: Item, batch: papers.Batch) -> HttpResponse:
    read = batch.papers
    earlier = papers.entered(item, [paper.enrolment for paper in read])
    new = [paper for paper in read if not paper.repeats(earlier.get(paper.enrolment.pk))]
    rows = [(paper.enrolment.pk, paper.variant.pk, paper.typed) for paper in new]
    return page(
        request,
        "paper_preview",
        here,
        assignment=item.assignment,
        item=item,
        marked=[(paper, mark_answers(paper.typed, paper.variant, item.version)) for paper in new],
        earlier=earlier,
        repeats=len(read) - len(new),
        faults=batch.faults,
        notes=batch.notes,
        signed=signing.dumps([item.pk, rows], salt=SALT.format(item.assignment_id), compress=True),
    )


@require_POST
def store(request: HttpRequest, course_id: int, assignment_id: int) -> HttpResponse:
    assignment = access.staff(request, course_id).assignment(assignment_id)
    try:
        item_id, rows = signing.loads(request.POST.get("papers", ""), salt=SALT.format(assignment_id))
    except signing.BadSignature:
        raise BadRequest("That preview is not this assignment’s. Upload the table again.") from None
    item = get_object_or_404(assignment.items, pk=item_id)
    job = enqueue(
        "review.papers",
        owner=visitor(request),
        title=f"Storing paper answers to {item}",
        back=reverse("review:paper", args=[course_id, assignment_id]),
        upload=json.dumps(rows).encode(),
        item_id=item_id,
    )
    return redirect(job)


def blank_table(request: HttpRequest, course_id: int, assignment_id: int, item_id: int) -> FileResponse:
    item = get_object_or_404(access.staff(request, course_id).assignment(assignment_id).items, pk=item_id)
    table = BytesIO(write_xlsx(papers.blank_table(item), "Answers"))
    return FileResponse(table, as_attachment=True, filename=f"{slugify(str(item)) or 'paper'}-answers.xlsx")


def type_in(request: HttpRequest, course_id: int, assignment_id: int, item_id: int) -> HttpResponse:
    here = access.staff(request, course_id)
    item = get_object_or_404(here.assignment(assignment_id).items, pk=item_id)
    version, register = item.version, papers.Register(course_id)
    form = WhosePaperForm(request.GET or None)
    context: dict[str, object] = {"assignment": item.assignment, "item": item}
    try:
        if form.is_valid():
            student = register.student(form.cleaned_data["student"])
            variant = papers.variant_for(version, form.cleaned_data["variant"])
    except Refusal as refusal:
        form.add_error(refusal.field or None, str(refusal))
    if not form.is_valid():
        return page(request, "paper_whose", here, form=form, register=register, **context)

    earlier = papers.entered(item, [student]).get(student.pk)
    typed = typed_in(earlier) if earlier else {}
    sheet = Sheet(worksheet_of(variant, version), version.problem, version.scheme)
    if request.method == "POST":
        why = request.POST.get(WHY, "").strip()
        typed = filled_in(version, answers_from(request.POST, sheet) | {WHY: why})
        submission, _ = papers.enter(item, papers.Paper(student, variant, typed), visitor(request))
        score = submission.markings.latest("pk").score
        messages.success(request, f"Stored {student}’s paper. Its steps earn {number(score * 100)}%.")
        return redirect(request.path)
    html = student_html(replace(sheet, answers=typed, prompt=prose.render(version.prompt)))
    context |= {"student": student, "variant": variant, "earlier": earlier, "why": typed.get(WHY, "")}
    return page(request, "paper_type", here, html=html, prose=prose.render, **context)
