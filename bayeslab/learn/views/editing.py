"""An instructor's pages: copying the built-in course, and writing lessons."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from bayeslab.authoring.importing import import_content
from bayeslab.courses import access, editing
from bayeslab.courses.views.pages import number, posted, visitor
from bayeslab.templating import plural

from .. import library
from ..forms import LessonForm
from ..models import Lesson
from ..places import Place
from .pages import page


def _enter(request: HttpRequest, course_id: int) -> tuple[Place, access.Access]:
    here = access.instructor(request, course_id)
    return Place(visitor(request), here), here


def adopt(request: HttpRequest, course_id: int) -> HttpResponse:
    place, here = _enter(request, course_id)
    held = {lesson.title for lesson in place.lessons}
    wanted = set(map(number, request.POST.getlist("unit")))
    if chosen := [each.pk for each in library.lessons() if each.pk in wanted and each.title not in held]:
        import_content(here.course, library.files(), library.unit_files(chosen), publish=True, by=place.user)
        messages.success(
            request,
            f"Copied {plural(len(chosen), 'unit')}. Students can read the lessons and practise now. "
            "Each assignment stays hidden until you publish it.",
        )
        return redirect("courses:course", course_id)
    sizes = [len(file.values["questions"]) for file in library.documents("assignments").values()]
    units = list(zip(library.lessons(), sizes, strict=True))
    return page(request, place, "adopt", units=units, held=held, none_chosen=request.method == "POST")


def edit(request: HttpRequest, course_id: int, lesson_id: int | None = None) -> HttpResponse:
    place, here = _enter(request, course_id)
    lesson = get_object_or_404(here.course.lessons, pk=lesson_id) if lesson_id else Lesson(course=here.course)
    form = LessonForm(posted(request), lesson)
    if form.is_valid():
        with transaction.atomic():
            form.store()
        messages.success(request, "Lesson saved.")
        return redirect(place.url("lesson", lesson.pk))
    return page(request, place, "edit", form=form, lesson=lesson)


@require_POST
def move(request: HttpRequest, course_id: int, lesson_id: int) -> HttpResponse:
    place, here = _enter(request, course_id)
    editing.move(here.course.lessons.all(), place.lesson(lesson_id).pk, -1 if "up" in request.POST else 1)
    return redirect(f"{place.url('lessons')}#lesson-{lesson_id}")


@require_POST
def delete(request: HttpRequest, course_id: int, lesson_id: int) -> HttpResponse:
    place, _ = _enter(request, course_id)
    lesson = place.lesson(lesson_id)
    lesson.delete()
    messages.success(request, f"“{lesson}” was deleted.")
    return redirect(place.url("lessons"))
