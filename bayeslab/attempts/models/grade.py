from django.conf import settings
from django.db import models
from django.utils import timezone

from bayeslab.courses.models import Assignment, Course, Enrolment

from .base import FractionField, Permanent, PermanentQuerySet


class Status(models.TextChoices):
    NOT_STARTED = "not-started", "Not started"
    STARTED = "started", "Nothing submitted"
    PENDING = "pending", "Awaiting marking"
    GRADED = "graded", "Graded"
    EXCUSED = "excused", "Excused"


class Grade(models.Model):
    """A student's grade for an assignment, kept by `grading`. With no row, they have not started."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="grades")
    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="grades", db_index=False)
    status = models.CharField(max_length=12, choices=Status, default=Status.NOT_STARTED)
    # Exact points, then the same rounded half up. Both are null unless the status is graded, or pending,
    # when they are what has been earned so far.
    earned = FractionField(null=True, blank=True)
    points = models.DecimalField(max_digits=10, decimal_places=2, null=True, blank=True)
    # Null when `points` is.
    possible = models.DecimalField(max_digits=10, decimal_places=2, null=True, blank=True)
    changed_at = models.DateTimeField(default=timezone.now)
    # Grows with every write that bears on the grade, so a submission can tell that what it read still holds.
    stamp = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["enrolment", "assignment"], name="one_grade_a_student")
        ]

    def __str__(self) -> str:
        if self.points is None or self.possible is None:
            return self.get_status_display()
        so_far = " so far" if self.status == Status.PENDING else ""
        return f"{self.points.normalize():f}/{self.possible.normalize():f}{so_far}"


class AuditEntry(Permanent):
    """One change to a grade, or one act of staff that bears on it."""

    course = models.ForeignKey(Course, models.PROTECT, related_name="audit_entries")
    assignment = models.ForeignKey(
        Assignment, models.SET_NULL, null=True, blank=True, related_name="audit_entries"
    )
    # Null in the entry that records an erasure.
    enrolment = models.ForeignKey(
        Enrolment, models.PROTECT, null=True, blank=True, related_name="audit_entries"
    )
    before = models.CharField(max_length=40, blank=True)
    after = models.CharField(max_length=40, blank=True)
    reason = models.TextField()
    # Null for the student's own submissions and for time running out.
    by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+", db_index=False
    )
    at = models.DateTimeField(default=timezone.now)

    objects = PermanentQuerySet["AuditEntry"].as_manager()

    class Meta:
        verbose_name_plural = "audit log"

    def __str__(self) -> str:
        return f"{self.before} → {self.after}: {self.reason}"
