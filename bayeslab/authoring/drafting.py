"""The question as it stands on the page, saved or not."""

import json
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from hashlib import sha256

from django.http import QueryDict

from bayeslab.courses.views.pages import number
from classifier.content.settings import weight
from classifier.engine.instance import Instance
from classifier.engine.problem import Problem
from classifier.engine.refusal import Refusal
from classifier.engine.variants import Caution, Dealer, checked, survey_of
from classifier.engine.worksheet import Worksheet
from classifier.models import Question
from classifier.publishing import dealer_of
from classifier.sheets import roles_from

from .memory import Memory
from .question_form import QuestionForm

VIEWS = {"steps": "Steps and key", "try": "Try as a student", "solution": "Solution", "weights": "Weights"}
WEIGHT = "_weight-"


@dataclass(frozen=True)
class Draft:
    """A question that can be shown. It can be saved too, if its form has no errors."""

    question: Question
    worksheet: Worksheet  # of the sample on show

    def cautions(self) -> tuple[Caution, ...]:
        """For a question that can be saved. It is slow where many variants must be tried."""
        return _cautions(dealer_of(self.question))

    @property
    def subject(self) -> str:
        """Names what the cautions are about, so that they need not be found again to publish."""
        question = self.question
        about = [question.problem_json, question.scheme.figures, question.dataset_id]
        return sha256(json.dumps(about).encode()).hexdigest()


@lru_cache(maxsize=32)
def _cautions(dealer: Dealer) -> tuple[Caution, ...]:
    return survey_of(dealer).cautions


def draft(question: Question, form: QuestionForm, memory: Memory, post: QueryDict) -> Draft | None:
    """Put the page's values into the question and into `memory`, and whatever is wrong into the form."""
    _follow_buttons(form, memory, post)
    if set(form.errors) - {"title"}:
        return None
    problem, data = form.problem(), form.dataset.data if form.dataset else None
    try:
        worksheet = Instance.of(problem, data).worksheet
    except Refusal as refusal:
        form.refuse(refusal)
        return None
    problem = memory.steps_of(problem, worksheet)
    if "_preset" not in post:
        asked, given = roles_from(post, worksheet, problem)
        problem = replace(problem, asked=asked, given=given)
    memory.keep_steps(problem, worksheet)
    scheme = form.scheme(_weights(form, memory, problem, worksheet))
    for name in ("title", "prompt", "why"):
        setattr(question, name, form.cleaned_data.get(name, ""))
    question.dataset = form.dataset
    question.problem_json, question.scheme_json = problem.to_json(), scheme.to_json()
    try:
        checked(problem, scheme, data)
        dealer_of(question).require_variants()
    except Refusal as refusal:
        form.refuse(refusal)
        return Draft(question, worksheet)
    if problem.variation and memory.view != "weights":
        worksheet = dealer_of(question).sample(memory.sample).worksheet
    return Draft(question, worksheet)


def _follow_buttons(form: QuestionForm, memory: Memory, post: QueryDict) -> None:
    if (preset := post.get("_preset", "")) in form.kind.presets:
        memory.preset = preset
    if (view := post.get("_view", "")) in VIEWS:
        memory.view, memory.hints = view, {}
    if sample := number(post.get("_sample", "")):
        memory.sample, memory.hints = sample, {}
    for name in post:
        if name.startswith(WEIGHT):
            memory.weights[name.removeprefix(WEIGHT)] = post.get(name, "").strip()[:30]


def _weights(form: QuestionForm, memory: Memory, problem: Problem, sheet: Worksheet) -> dict[str, Fraction]:
    weights = {}
    for slot in problem.asked:
        try:
            if (typed := memory.weights.get(slot)) and (value := weight(typed)) != 1:
                weights[slot] = value
        except Refusal as refusal:
            form.add_error(None, f"{sheet.steps[slot].name}: {refusal}")
            memory.view = "weights"
    return weights
