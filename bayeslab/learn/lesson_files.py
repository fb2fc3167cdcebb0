"""Lessons into and out of a course: as content files, and in a copy of the course."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from bayeslab.authoring.exporting import numbered_name
from bayeslab.authoring.extensions import QuestionReader
from bayeslab.courses.models import Course
from classifier.content.documents import Document, written
from classifier.content.folders import Files
from classifier.models import Question

from .figures import check_figure, parse
from .models import MOST_TEXT, Lesson

_FIELDS = ("title", "summary", "published", "practice", "text", "figure")


@dataclass(frozen=True)
class LessonFile:
    fields: dict[str, Any]
    practice: list[str]

    def store(self, course: Course, questions: Mapping[str, Question], *, update: bool, publish: bool) -> str:
        old = course.lessons.filter(title=self.fields["title"]).first()
        if old and not update:
            return "left as it is, since the course has a lesson with this title"
        published = (self.fields["published"] and publish) or bool(old and old.published)
        lesson = Lesson(course=course, **self.fields | {"published": published})
        if old:
            lesson.pk, lesson.order = old.pk, old.order
        else:
            lesson.place_last()
        lesson.save()
        lesson.offer(questions[key] for key in self.practice)
        return "updated" if old else "added and published" if published else "added, unpublished"


def read_lesson(document: Document, read_question: QuestionReader) -> LessonFile:
    document.allow(_FIELDS)
    if "figure" in document.values:
        check_figure(document.table("figure"))
    fields = lesson_fields(document)
    for name, most in (("summary", 200), ("text", MOST_TEXT), ("figure", MOST_TEXT)):
        if len(fields[name]) > most:
            raise document.refusal(name, f"This is longer than the limit of {most:,} characters.")
    if "" in (practice := document.texts("practice")):
        raise document.refusal("practice", "Name each question's file, without .toml.")
    return LessonFile(fields, [read_question("practice", key) for key in practice])


def lesson_fields(document: Document) -> dict[str, Any]:
    figure = document.table("figure")
    return {
        "title": document.title("title"),
        "summary": document.get("summary", str, "").strip(),
        "text": document.get("text", str).strip(),
        "figure": written(_writable(figure)).decode().partition("\n")[2].strip() if figure.values else "",
        "published": document.get("published", bool, False),
    }


def _writable(figure: Document) -> dict[str, Any]:
    """TOML's decimals are read as Decimal, but can be written only from floats."""
    values = {name: value for name, value in figure.values.items() if name != "format"}
    return json.loads(json.dumps(values, default=float))


def write_lessons(course: Course, name_of: Callable[[Question], str]) -> Files:
    lessons = course.lessons.prefetch_related("offers__question")
    return {
        f"lessons/{numbered_name(lesson.title, number, len(lessons))}.toml": written(
            {
                "title": lesson.title,
                "summary": lesson.summary or None,
                "published": lesson.published,
                "practice": [name_of(offer.question) for offer in lesson.offers.all()],
                "text": f"{lesson.text}\n",
                "figure": _writable(parse(lesson.figure)) or None,
            }
        )
        for number, lesson in enumerate(lessons, 1)
    }


def copy_lessons(source: Course, course: Course, questions: Mapping[int, Question], **_: object) -> None:
    for lesson in source.lessons.prefetch_related("offers"):
        fields = {name: getattr(lesson, name) for name in (*_FIELDS, "order") if name != "practice"}
        course.lessons.create(**fields).offer(questions[offer.question_id] for offer in lesson.offers.all())
