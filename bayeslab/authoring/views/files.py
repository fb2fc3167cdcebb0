"""Content files, in and out."""

from collections.abc import Callable

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from bayeslab.courses import access
from bayeslab.courses.views.pages import attachment, posted, visitor
from classifier.content import folders
from classifier.engine.refusal import Refusal

from .. import exporting
from ..importing import import_content
from .editing import find


class ImportForm(forms.Form):
    file = forms.FileField(
        label="Content file",
        help_text="A zip of a content folder, or one question’s .toml file.",
        widget=forms.FileInput({"accept": ".zip,.toml"}),
    )
    update = forms.BooleanField(
        label="Replace questions and assignments that have the same title",
        help_text="Their wording, settings and dates here are lost. Work already begun keeps its version.",
        required=False,
    )
    publish = forms.BooleanField(
        label="Publish the assignments that the files mark as published",
        help_text="Check their dates first: one that has closed may show its solutions.",
        required=False,
    )


def in_and_out(request: HttpRequest, course_id: int) -> HttpResponse:
    here = access.instructor(request, course_id)
    form, report = ImportForm(posted(request), request.FILES or None), []
    if form.is_valid():
        upload = form.cleaned_data.pop("file")
        try:
            files = folders.unpack(upload.name, upload.read())
            report = import_content(here.course, files, by=visitor(request), **form.cleaned_data).report
        except Refusal as refusal:
            form.add_error("file", f"{refusal} Nothing was imported.")
    return render(request, "authoring/files.html", {"access": here, "form": form, "report": report})


def export_course(request: HttpRequest, course_id: int) -> HttpResponse:
    course = access.instructor(request, course_id).course
    return _download(request, course_id, str(course), lambda: exporting.export_course(course))


def export_assignment(request: HttpRequest, course_id: int, assignment_id: int) -> HttpResponse:
    assignment = access.instructor(request, course_id).assignment(assignment_id)
    return _download(request, course_id, assignment.title, lambda: exporting.export_assignment(assignment))


def export_question(request: HttpRequest, course_id: int, question_id: int) -> HttpResponse:
    question = find(access.instructor(request, course_id), question_id)
    return _download(request, course_id, question.title, lambda: exporting.export_question(question))


def _download(
    request: HttpRequest, course_id: int, title: str, export: Callable[[], folders.Files]
) -> HttpResponse:
    try:
        content = folders.zipped(export())
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("authoring:files", course_id)
    return attachment(content, "application/zip", f"{exporting.file_name(title)}.zip")
