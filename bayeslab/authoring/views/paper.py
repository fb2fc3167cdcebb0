"""Making papers, and the pages to print."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from bayeslab.courses import access
from bayeslab.courses.models import Assignment
from bayeslab.courses.views.pages import posted, visitor
from bayeslab.jobs.queue import enqueue
from classifier import prose
from classifier.engine.refusal import Refusal
from classifier.models import Question

from .. import printing
from ..models import PrintRun
from .editing import find

DEALT_AT_ONCE = 60  # variants; more go to a background job


class PaperForm(forms.Form):
    count = forms.IntegerField(
        label="Number of papers",
        help_text="A varied question has different numbers on each. Any other is the same on all.",
        min_value=1,
        max_value=printing.MOST_PAPERS,
        initial=4,
    )


def of_assignment(request: HttpRequest, course_id: int, assignment_id: int) -> HttpResponse:
    here = access.instructor(request, course_id)
    return _make(request, here, "assignment", here.assignment(assignment_id))


def of_question(request: HttpRequest, course_id: int, question_id: int) -> HttpResponse:
    here = access.instructor(request, course_id)
    return _make(request, here, "question", find(here, question_id))


def _make(
    request: HttpRequest, here: access.Access, what: str, source: Assignment | Question
) -> HttpResponse:
    form = PaperForm(posted(request))
    if form.is_valid():
        try:
            run = printing.start_run(here.course, source, form.cleaned_data["count"])
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            if run.count * len(run.parts) > DEALT_AT_ONCE:
                owner, title = visitor(request), "Making the papers"
                return redirect(
                    enqueue(
                        "authoring.deal_papers", owner=owner, title=title, back=request.path, run_id=run.pk
                    )
                )
            printing.deal_papers(run)
            return redirect(run)
    about: dict[str, Any] = {what: source}
    runs = PrintRun.objects.filter(**about).exclude(papers=[]).defer("papers").order_by("-pk")
    return render(
        request, f"authoring/{what}_paper.html", about | {"access": here, "form": form, "runs": runs}
    )


def papers(request: HttpRequest, course_id: int, run_id: int) -> HttpResponse:
    here = access.instructor(request, course_id)
    run, with_key = get_object_or_404(PrintRun, course=here.course, pk=run_id), "keys" in request.GET
    context = {"access": here, "run": run, "with_key": with_key, "papers": printing.papers(run, with_key)}
    return render(
        request, "authoring/papers.html", context | {"instructions": prose.render(run.instructions)}
    )
