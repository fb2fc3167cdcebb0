"""The course's questions: finding, duplicating and archiving them."""

from collections import defaultdict

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from bayeslab.courses import access, tabs
from bayeslab.courses.models import Assignment, Item
from classifier.engine.kinds import all_kinds
from classifier.models import Question

from .editing import find

PAGE = 50


def index(request: HttpRequest, course_id: int) -> HttpResponse:
    here = access.instructor(request, course_id)
    words, code, archived = (
        request.GET.get("q", "")[:200],
        request.GET.get("kind", ""),
        "archived" in request.GET,
    )
    kinds = {kind.code: kind.title for kind in all_kinds()}
    questions = Question.objects.filter(bank=here.course.bank_id, archived=archived)
    if code:
        questions = questions.filter(problem_json__kind=code)
    for word in words.split()[:10]:
        of_kind = [each for each, title in kinds.items() if word.casefold() in f"{title} {each}".casefold()]
        found = Q(title__icontains=word) | Q(prompt__icontains=word) | Q(dataset__name__icontains=word)
        for each in of_kind:
            found |= Q(problem_json__kind=each)
        questions = questions.filter(found)
    newest = questions.select_related("dataset").order_by("-updated_at", "-pk")
    page = Paginator(newest, PAGE).get_page(request.GET.get("page"))
    used: dict[int, list[Assignment]] = defaultdict(list)
    items = Item.objects.filter(version__question__in=[question.pk for question in page])
    for item in items.select_related("assignment", "version"):
        used[item.version.question_id].append(item.assignment)
    context = {"page": page, "used": used, "kinds": kinds, "words": words, "code": code, "archived": archived}
    return render(
        request, "authoring/bank.html", context | {"access": here, "starts": tabs.starts(course_id)}
    )


@require_POST
def duplicate(request: HttpRequest, course_id: int, question_id: int) -> HttpResponse:
    original = find(access.instructor(request, course_id), question_id)
    content = original.content() | {"title": f"{original.title[:193]} (copy)"}
    twin = Question.objects.create(bank_id=original.bank_id, **content)
    messages.success(request, f"This is a copy of “{original}”.")
    return redirect("authoring:edit", course_id, twin.pk)


@require_POST
def archive(request: HttpRequest, course_id: int, question_id: int) -> HttpResponse:
    question = find(access.instructor(request, course_id), question_id)
    question.archived = "restore" not in request.POST
    question.save(update_fields=["archived"])
    outcome = "is archived. Assignments that use it keep it" if question.archived else "is back in the bank"
    messages.success(request, f"“{question}” {outcome}.")
    return redirect("authoring:bank", course_id)
