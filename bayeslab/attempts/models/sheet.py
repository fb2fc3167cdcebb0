from django.conf import settings
from django.db import models
from django.utils import timezone

from bayeslab.courses.models import Enrolment, Item
from classifier.models import Variant

from .base import FractionField, Permanent, PermanentQuerySet


class Sheet(models.Model):
    """One student's work on one item. It is made when they first open the question."""

    enrolment = models.ForeignKey(Enrolment, models.PROTECT, related_name="sheets", db_index=False)
    item = models.ForeignKey(Item, models.PROTECT, related_name="sheets")
    # The variant that the next attempt is made on. Each submission names its own.
    variant = models.ForeignKey(Variant, models.PROTECT, related_name="sheets")
    attempts_when_dealt = models.PositiveIntegerField(default=0)
    # Empty while staff have dealt the numbers and the student has not seen them.
    opened_at = models.DateTimeField(default=timezone.now, null=True, blank=True)

    # {slot: text}, with the written answer under `WHY`. The revision grows with each save.
    draft = models.JSONField(default=dict)
    revision = models.PositiveIntegerField(default=0)
    saved_at = models.DateTimeField(null=True, blank=True)
    # {slot: how many have been taken}
    hints = models.JSONField(default=dict)

    submitted = models.PositiveIntegerField("submissions", default=0)
    # Only what the student submits themselves spends an attempt.
    attempts_used = models.PositiveIntegerField(default=0)
    extra_attempts = models.PositiveIntegerField(default=0)
    overridden = models.BooleanField(default=False)

    # Kept by `grading`: the share of the item's points, the number of the submission that it rests on,
    # whether it waits for staff to mark a written answer, and each `scoring.Terms` that applies.
    score = FractionField(null=True, blank=True)
    counted = models.PositiveIntegerField(null=True, blank=True)
    pending = models.BooleanField(default=False)
    terms = models.JSONField(default=list)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["enrolment", "item"], name="one_sheet_a_student")]
        indexes = [
            models.Index(fields=["enrolment"], condition=models.Q(pending=True), name="pending_sheets")
        ]

    def __str__(self) -> str:
        return f"{self.enrolment}: {self.item}"


class Source(models.TextChoices):
    ONLINE = "online", "Submitted"
    HAND_IN = "hand-in", "Handed in with the exam"
    TIME_OUT = "time-out", "Taken from the draft when time ran out"
    PAPER = "paper", "Entered from paper"


class Submission(Permanent):
    """Answers as they were typed. Sending the same key twice stores them once."""

    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="submissions", db_index=False)
    number = models.PositiveIntegerField()
    variant = models.ForeignKey(Variant, models.PROTECT, related_name="submissions")
    # {slot: text}, without the blanks.
    answers = models.JSONField()
    why = models.TextField("written answer", blank=True)
    hints = models.JSONField(default=dict)
    key = models.CharField(max_length=64)
    source = models.CharField(max_length=8, choices=Source, default=Source.ONLINE)
    submitted_at = models.DateTimeField()
    entered_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+", db_index=False
    )

    objects = PermanentQuerySet["Submission"].as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["sheet", "number"], name="one_submission_a_number"),
            models.UniqueConstraint(fields=["sheet", "key"], name="one_submission_a_key"),
        ]

    def __str__(self) -> str:
        return f"{self.sheet}, attempt {self.number}"
