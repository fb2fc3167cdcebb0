"""Choosing what a new question is about."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from bayeslab.courses import access
from classifier.engine.kinds import all_kinds


def choose(request: HttpRequest, course_id: int) -> HttpResponse:
    here = access.instructor(request, course_id)
    return render(request, "authoring/kinds.html", {"access": here, "kinds": all_kinds()})
