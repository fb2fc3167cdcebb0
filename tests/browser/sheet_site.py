"""A site of one page, which does with a sheet the least that a caller must."""

from dataclasses import replace

from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse
from django.template import engines
from django.urls import path
from markupsafe import Markup

from bayeslab import urls
from classifier import sheets
from classifier.engine.marking import mark
from tests.classifier.sheets.builders import bayes_sheet

FORM = '<form method="post" hx-post="" hx-swap="outerHTML">{{ csrf_input }}{{ body }}</form>'
PAGE = (
    '{% extends "base.html" %}{% block head %}{% include "sheets/head.html" %}{% endblock %}'
    "{% block content %}<h1>Walks</h1>" + FORM + "{% endblock %}"
)


@login_not_required
def page(request, mode):
    sheet = bayes_sheet()
    sheet = replace(sheet, answers=sheets.answers_from(request.POST, sheet))
    if slot := request.POST.get(sheets.HINT):
        sheet = replace(sheet, hints={slot: 3}, latest=slot)
    elif request.POST:
        sheet = replace(sheet, marks=mark(sheet.worksheet, sheet.problem, sheet.scheme, sheet.answers))
    if mode == "student":
        body = sheets.student_html(sheet, hints=True, footer=Markup("<button>Submit</button>"))
    else:
        body = getattr(sheets, f"{mode}_html")(sheet)
    template = engines["jinja2"].from_string(FORM if "HX-Request" in request.headers else PAGE)
    return HttpResponse(template.render({"body": body}, request))


urlpatterns = [path("sheet/<mode>/", page), *urls.urlpatterns]
