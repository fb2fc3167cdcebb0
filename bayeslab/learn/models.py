from collections.abc import Iterable
from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from bayeslab.courses.models import Course
from classifier.engine.instance import Instance
from classifier.models import Question

MOST_TEXT = 40_000


class Lesson(models.Model):
    course = models.ForeignKey(Course, models.PROTECT, related_name="lessons")
    title = models.CharField(max_length=200)
    summary = models.CharField(max_length=200, blank=True)
    text = models.TextField(max_length=MOST_TEXT)
    figure = models.TextField(max_length=MOST_TEXT, blank=True)  # TOML, which `figures` reads
    published = models.BooleanField(default=False)
    order = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["order", "pk"]

    def __str__(self) -> str:
        return self.title

    def place_last(self) -> None:
        self.order = (self.course.lessons.aggregate(last=models.Max("order"))["last"] or 0) + 1

    def offer(self, questions: Iterable[Question]) -> None:
        """Make these the questions to practise after it."""
        self.offers.all().delete()
        Offer.objects.bulk_create(Offer(lesson=self, question=each) for each in dict.fromkeys(questions))


class Offer(models.Model):
    """A question that a lesson offers for practice."""

    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="offers")
    question = models.ForeignKey(Question, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.lesson}: {self.question}"


class Practice(models.Model):
    """One ungraded sheet. It keeps its own copy of the question, so that an edit cannot break it."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="practices")
    # Null in the built-in course.
    course = models.ForeignKey(Course, models.CASCADE, null=True, blank=True, related_name="+")
    exercise = models.CharField(max_length=200)
    aim = models.CharField("mistake aimed at", max_length=100, blank=True)
    problem_json = models.JSONField()
    content = models.JSONField()

    # Each is by slot: the text typed, the text when it was last checked, and the hints taken.
    answers = models.JSONField(default=dict)
    checked = models.JSONField(default=dict)
    hints = models.JSONField(default=dict)
    mistakes = models.JSONField(default=list)  # every one found, even if put right since
    solved = models.BooleanField(default=False)
    revealed = models.BooleanField("solution shown", default=False)
    started_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = "practice sheet"

    def __str__(self) -> str:
        return f"{self.user}: {self.exercise}"

    def get_absolute_url(self) -> str:
        return reverse("learn:practice", args=[*filter(None, [self.course_id]), self.pk])

    @cached_property
    def instance(self) -> Instance:
        return Instance.from_json(self.content)
