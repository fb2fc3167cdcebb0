from decimal import Decimal
from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse

from classifier.models import QuestionVersion

from .course import Course


class Release(models.TextChoices):
    """When students see their marks, their feedback or the solutions."""

    AT_ONCE = "at-once", "As soon as they submit"
    CLOSED = "closed", "Once nobody can submit any more"
    MANUAL = "manual", "Only when I release them"


class Counted(models.TextChoices):
    BEST = "best", "The best attempt"
    LAST = "last", "The last attempt"


class AssignmentQuerySet(models.QuerySet["Assignment"]):
    def with_totals(self) -> models.QuerySet[Any]:
        """In order, each with the number of `questions` that count and their `points`."""
        counting = models.Q(items__voided=False)
        return self.annotate(
            questions=models.Count("items", filter=counting),
            points=models.Sum("items__points", filter=counting, default=0),
        ).order_by("order", "pk")


class Assignment(models.Model):
    """Questions with their dates and rules. What the settings mean for a student is in `rules`."""

    course = models.ForeignKey(Course, models.PROTECT, related_name="assignments")
    title = models.CharField(max_length=200)
    instructions = models.TextField(blank=True, max_length=20_000)
    published = models.BooleanField(default=False)
    order = models.PositiveIntegerField(default=0)

    # Null is no limit.
    max_attempts = models.PositiveSmallIntegerField(
        "attempts at each question",
        default=3,
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(100)],
    )
    attempt_penalty = models.PositiveSmallIntegerField(
        "penalty for each further attempt (%)", default=0, validators=[MaxValueValidator(100)]
    )
    fresh_variant = models.BooleanField("new numbers for each attempt", default=False)
    counted = models.CharField("which attempt counts", max_length=4, choices=Counted, default=Counted.BEST)

    opens_at = models.DateTimeField("opens", null=True, blank=True)
    due_at = models.DateTimeField("due", null=True, blank=True)
    closes_at = models.DateTimeField("closes", null=True, blank=True)
    late_credit = models.PositiveSmallIntegerField(
        "credit for late work (%)", default=50, validators=[MaxValueValidator(100)]
    )
    # The latest end that an extension, extra time or added minutes give anyone. `scheduling` keeps it, so
    # that asking what is released costs no query.
    extended_until = models.DateTimeField(null=True, editable=False)

    marks_release = models.CharField("marks", max_length=8, choices=Release, default=Release.AT_ONCE)
    feedback_release = models.CharField("feedback", max_length=8, choices=Release, default=Release.AT_ONCE)
    solutions_release = models.CharField(
        "solutions", max_length=8, choices=Release.choices[1:], default=Release.CLOSED
    )
    # Set by "Release now", which overrides the three settings above.
    marks_released_at = models.DateTimeField(null=True, editable=False)
    feedback_released_at = models.DateTimeField(null=True, editable=False)
    solutions_released_at = models.DateTimeField(null=True, editable=False)

    time_limit = models.PositiveSmallIntegerField(
        "time limit (minutes)",
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(10_080)],
    )
    room_code = models.CharField(max_length=40, blank=True)
    appeal_days = models.PositiveSmallIntegerField(
        "days to ask for another look", default=7, validators=[MaxValueValidator(365)]
    )
    created_at = models.DateTimeField(auto_now_add=True)

    objects = AssignmentQuerySet.as_manager()

    class Meta:
        ordering = ["order", "pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("courses:assignment", args=[self.course_id, self.pk])

    @property
    def is_exam(self) -> bool:
        return self.time_limit is not None


class Item(models.Model):
    """A question's place in an assignment. A voided item counts for nobody."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="items")
    version = models.ForeignKey(QuestionVersion, models.PROTECT, related_name="items")
    points = models.DecimalField(
        max_digits=6, decimal_places=2, default=Decimal(10), validators=[MinValueValidator(0)]
    )
    order = models.PositiveIntegerField(default=0)
    voided = models.BooleanField(default=False)

    class Meta:
        ordering = ["order", "pk"]

    def __str__(self) -> str:
        return self.version.title

    @property
    def full_title(self) -> str:
        """With its assignment's title, unless the assignment was named after it."""
        return str(self) if str(self) == self.assignment.title else f"{self.assignment}: {self}"
