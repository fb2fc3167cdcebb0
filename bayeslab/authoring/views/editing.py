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
    sound, is_htmx = None if form.errors else drafted, "HX-Request" in request.headers
    if "_warnings" in post:
        return render(request, "authoring/warnings.html", _warnings(sound))
    leaving = post.get("_leave")
    if leaving and sound:
        try:
            return _leave(request, here, sound, memory)
        except Refusal as refusal:
            form.refuse(refusal)
    shape = form.dataset.pk if form.dataset else None, form.target
    reshaped = RESIZE in post or shape != (memory.dataset, memory.target)
    memory.dataset, memory.target = shape
    # Warnings about variants are slow to find, so the page asks for them once it has its preview.
    later = bool(sound and question.problem.varies and (is_htmx or not post))
    context = {
        "access": here,
        "question": question,
        "kind": kind,
        "form": form,
        "draft": drafted,
        "sheet": drafted and preview(drafted, memory, post),
        "memory": memory,
        **_warnings(None if later else sound),
        "later": later,
        "here": request.path if question.pk else f"{request.path}?kind={kind.code}",
        "VIEWS": VIEWS,
    }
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


def _warnings(sound: Draft | None) -> dict[str, object]:
    return {"cautions": sound.cautions() if sound else (), "surveyed": sound.subject if sound else ""}


def _leave(request: HttpRequest, here: access.Access, drafted: Draft, memory: Memory) -> HttpResponse:
    question, destination = drafted.question, request.POST.get("_destination", "")
    if memory.saved_at != str(question.updated_at):
        memory.saved_at = str(question.updated_at)
        raise Refusal("This question was saved elsewhere after you opened it. Save again to replace that.")
    if request.POST["_leave"] != "publish":
        question.save()
        messages.success(request, f"“{question}” is saved in the bank. No assignment has changed.")
        return redirect("authoring:edit", here.course.pk, question.pk)
    shown, warned = request.POST.get("_surveyed") == drafted.subject, request.POST.getlist("_warned")
    if not shown and any(caution.code not in warned for caution in drafted.cautions()):
        raise Refusal("Read the warnings above the preview, then publish again if you accept them.")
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
