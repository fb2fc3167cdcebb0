"""Where a visitor is learning, and what they may read and practise there."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.utils import timezone

from bayeslab.accounts.models import User
from bayeslab.courses import access, rules
from bayeslab.courses.access import Access
from bayeslab.courses.models import Course, Item
from bayeslab.courses.views.pages import visitor
from bayeslab.templating import url
from classifier.models.question import QuestionContent
from classifier.publishing import dealer_of

from . import library
from .graded import choices_set, wording
from .models import Lesson, Offer
from .units import Exercise, Topic


@dataclass(frozen=True)
class Place:
    """A course, or with no `access` the built-in one."""

    user: User
    access: Access | None = None

    @property
    def course(self) -> Course | None:
        return self.access.course if self.access else None

    @property
    def may_edit(self) -> bool:
        return bool(self.access and self.access.is_instructor)

    def url(self, name: str, *ids: int) -> str:
        return url(f"learn:{name}", *([self.course.pk] if self.course else []), *ids)

    @cached_property
    def lessons(self) -> list[Lesson]:
        if not self.access:
            return library.lessons()
        lessons = self.access.course.lessons.all()
        return list(lessons if self.access.is_staff else lessons.filter(published=True))

    def lesson(self, lesson_id: int) -> Lesson:
        for lesson in self.lessons:
            if lesson.pk == lesson_id:
                return lesson
        raise Http404

    @cached_property
    def topics(self) -> list[Topic]:
        """Without any copy of a graded choice question, such as the built-in one that it came from."""
        topics = _course_topics(self.access, self.lessons) if self.access else library.topics()
        graded = cache(partial(choices_set, self.user))

        def is_free(exercise: Exercise) -> bool:
            return exercise.problem.kind_code != "choice" or wording(exercise.problem) not in graded()

        return [replace(topic, exercises=tuple(filter(is_free, topic.exercises))) for topic in topics]

    @cached_property
    def exercises(self) -> dict[str, Exercise]:
        return {exercise.key: exercise for topic in self.topics for exercise in topic.exercises}


def enter(request: HttpRequest, course_id: int | None) -> Place:
    place = Place(visitor(request), None if course_id is None else access.enter(request, course_id))
    if sitting := rules.current_sitting(place.user.pk, timezone.now()):
        raise PermissionDenied(f"Lessons and practice are closed until you finish “{sitting.assignment}”.")
    return place


def _course_topics(here: Access, lessons: list[Lesson]) -> list[Topic]:
    """What each lesson offers, then the other questions of each assignment that has opened."""
    items = Item.objects.filter(assignment__course=here.course).select_related(
        "assignment", "version__dataset"
    )
    items = items.order_by("assignment__order", "assignment", "order")
    withheld = {item.version.question_id for item in items if _would_leak(item)}
    offered = defaultdict(list)
    offers = Offer.objects.filter(lesson__in=lessons, question__archived=False).exclude(question__in=withheld)
    for offer in offers.select_related("question__dataset"):
        offered[offer.lesson_id].append(_exercise(offer.question_id, offer.question))
    topics = [Topic(lesson.title, tuple(offered[lesson.pk]), lesson.pk) for lesson in lessons]
    if here.enrolment and not rules.may_open_graded_work(here.course, here.enrolment):
        return topics

    taken = {*map(str, withheld), *(exercise.key for topic in topics for exercise in topic.exercises)}
    assigned, now = defaultdict(list), timezone.now()
    for item in items:
        assignment, version = item.assignment, item.version
        is_out = assignment.published and (assignment.opens_at or now) <= now and not item.voided
        if is_out and str(version.question_id) not in taken:
            taken.add(str(version.question_id))
            assigned[assignment].append(_exercise(version.question_id, version))
    return topics + [Topic(assignment.title, tuple(found)) for assignment, found in assigned.items()]


def _would_leak(item: Item) -> bool:
    """An exam's questions are secret, and every variant of a choice question has the same answer."""
    return item.assignment.is_exam or item.version.problem_json["kind"] == "choice"


def _exercise(question_id: int, content: QuestionContent) -> Exercise:
    dealer = partial(dealer_of, content)
    return Exercise(str(question_id), content.title, content.prompt, content.problem, content.scheme, dealer)
