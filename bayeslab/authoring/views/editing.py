"""The question page. One form holds the settings and the preview; htmx redraws as little of it as it can."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django_htmx.http import retarget

from bayeslab.courses import access
from bayeslab.courses.views.pages import posted, visitor
from classifier.engine.refusal import Refusal
from classifier.models import Question

from .. import placing
from ..drafting import VIEWS, Draft, draft
from ..memory import Memory
from ..previewing import preview
from ..question_form import MARKING, QuestionForm
from ..widgets import RESIZE


def find(here: access.Access, question_id: int) -> Question:
    return get_object_or_404(
        Question.objects.select_related("dataset"), bank=here.course.bank_id, pk=question_id
    )


def edit(request: HttpRequest, course_id: int, question_id: int) -> HttpResponse:
    here = access.instructor(request, course_id)
    return question_page(request, here, find(here, question_id))


def question_page(request: HttpRequest, here: access.Access, question: Question) -> HttpResponse:
    kind, title, post = question.problem.kind, question.title, posted(request) or QueryDict()
    datasets = list(here.course.bank.datasets.order_by("name", "pk")) if kind.uses_dataset else []
    if post:
        memory = Memory.read(post.get("_memory", ""))
        form = QuestionForm.posted(post, kind, datasets, memory.dataset)
    else:
        memory, form = Memory.of(question), QuestionForm.of(question, datasets)
    drafted = draft(question, form, memory, post)
    leaving = post.get("_leave")
    if leaving and drafted and not form.errors:
        try:
            return _leave(request, here, drafted, memory)
        except Refusal as refusal:
            form.refuse(refusal)
    shape = form.dataset.pk if form.dataset else None, form.target
    reshaped = RESIZE in post or shape != (memory.dataset, memory.target)
    memory.dataset, memory.target = shape
    memory.warned = [caution.code for caution in drafted.cautions] if drafted else []
    context = {
        "access": here,
        "question": question,
        "kind": kind,
        "form": form,
        "draft": drafted,
        "sheet": drafted and preview(drafted, memory, post),
        "memory": memory,
        "VIEWS": VIEWS,
    }
    is_htmx = bool(request.headers.get("HX-Request"))
    if is_htmx and not reshaped:
        return render(request, "authoring/preview.html", context)
    context |= {
        "title": title,
        "MARKING": MARKING,
        "leaving": leaving,
        "uses": placing.uses(question),
        "destinations": placing.destinations(here.course),
        "destination": post.get("_destination", ""),
    }
    if is_htmx:
        return retarget(render(request, "authoring/question_form.html", context), "#question")
    return render(request, "authoring/question.html", context)


def _leave(request: HttpRequest, here: access.Access, drafted: Draft, memory: Memory) -> HttpResponse:
    question, destination = drafted.question, request.POST.get("_destination", "")
    if memory.saved_at != str(question.updated_at):
        memory.saved_at = str(question.updated_at)
        raise Refusal("This question was saved elsewhere after you opened it. Save again to replace that.")
    if request.POST["_leave"] != "publish":
        question.save()
        messages.success(request, f"“{question}” is saved in the bank. No assignment has changed.")
        return redirect("authoring:edit", here.course.pk, question.pk)
    if any(caution.code not in memory.warned for caution in drafted.cautions):
        raise Refusal("There is a new warning in the preview. Read it, then publish again if you accept it.")
    if destination not in placing.destinations(here.course):
        raise Refusal("That assignment no longer exists. Choose another.")
    saved = question.pk, question.updated_at
    try:
        assignment, outcome = placing.place(here.course, question, destination, visitor(request))
    except Refusal:
        question.pk, question.updated_at = saved  # The save was rolled back.
        raise
    messages.success(request, outcome)
    return redirect(assignment)
