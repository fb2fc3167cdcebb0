from django.core.validators import MaxValueValidator
from django.db import models

from .assignment import Assignment
from .course import Enrolment


class Accommodation(models.Model):
    """One student's exceptions to an assignment's rules. Save it with `scheduling.accommodate`."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="accommodations")
    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="accommodations")
    due_at = models.DateTimeField("extension until", null=True, blank=True)
    # Null leaves the enrolment's extra time in force.
    extra_time = models.PositiveSmallIntegerField(
        "extra time (%)", null=True, blank=True, validators=[MaxValueValidator(400)]
    )
    excused = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["enrolment", "assignment"], name="one_accommodation_a_student")
        ]

    def __str__(self) -> str:
        return f"{self.enrolment} in {self.assignment}"


class Sitting(models.Model):
    """One student's time in an exam. Start and lengthen it through `scheduling`, which keeps `ends_at`."""

    assignment = models.ForeignKey(Assignment, models.PROTECT, related_name="sittings")
    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="sittings")
    started_at = models.DateTimeField()
    ends_at = models.DateTimeField()
    added_minutes = models.PositiveIntegerField(default=0)
    handed_in_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["enrolment", "assignment"], name="one_sitting_a_student")
        ]
        indexes = [
            models.Index(fields=["ends_at"], condition=models.Q(handed_in_at=None), name="running_sittings")
        ]

    def __str__(self) -> str:
        return f"{self.enrolment} sitting {self.assignment}"
