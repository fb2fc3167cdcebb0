"""A new question: choosing its kind, then its page with settings that already work."""

import json

from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from bayeslab.courses import access
from bayeslab.courses.views.pages import number
from classifier.content.documents import Document
from classifier.content.settings import read_settings
from classifier.engine.fields import FieldType, Settings
from classifier.engine.kind import Kind
from classifier.engine.kinds import CODES, all_kinds, kind_named
from classifier.engine.problem import Problem
from classifier.models import Question
from classifier.storable import is_storable

from ..defaults import starting_problem
from .editing import question_page

FOR_A_DATASET = "naive-bayes"


def new(request: HttpRequest, course_id: int) -> HttpResponse:
    here = access.instructor(request, course_id)
    code = request.GET.get("kind") or (FOR_A_DATASET if "dataset" in request.GET else "")
    if not code:
        return render(request, "authoring/kinds.html", {"access": here, "kinds": all_kinds()})
    if code not in CODES:
        raise Http404
    kind, dataset = kind_named(code), None
    if kind.uses_dataset:
        datasets = here.course.bank.datasets.order_by("pk")
        dataset = datasets.filter(pk=number(request.GET.get("dataset", ""))).first() or datasets.last()
        if dataset is None:
            return render(request, "authoring/no_dataset.html", {"access": here, "kind": kind})
    problem = Problem(code)
    if request.method != "POST":
        said = request.GET.get("settings")
        problem = Problem(code, _from_the_address(kind, said)) if said else starting_problem(kind, dataset)
    title = f"{kind.title}: {dataset.name}"[:200] if dataset else kind.title
    question = Question(
        bank_id=here.course.bank_id, title=title, dataset=dataset, problem_json=problem.to_json()
    )
    return question_page(request, here, question)


def _from_the_address(kind: Kind, said: str) -> Settings:
    """Settings as JSON, as the lab sends them."""
    try:
        values = dict(json.loads(said, parse_float=str))
        if not is_storable(values):
            raise ValueError("They hold a character that cannot be stored.")
        values |= {
            f.name: dict(values[f.name])
            for f in kind.fields
            if f.type is FieldType.QUERY and f.name in values
        }
        return read_settings(kind, Document("The link", values))
    except (ValueError, TypeError, RecursionError) as error:
        raise BadRequest(f"The link's settings cannot be read. {error}") from None
