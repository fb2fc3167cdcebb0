from django.conf import settings
from django.db import models
from django.utils import timezone

from bayeslab.attempts.models import Submission


class Appeal(models.Model):
    """A student's request for another look at a step. A mark that it changes is an `Override`."""

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="appeals", db_index=False)
    slot = models.CharField(max_length=200)
    step_name = models.TextField()
    reason = models.TextField()
    asked_at = models.DateTimeField(default=timezone.now)

    ruled_at = models.DateTimeField(null=True, blank=True)
    ruled_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    changed = models.BooleanField(default=False)
    reply = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["submission", "slot"], name="one_appeal_a_step")]

    def __str__(self) -> str:
        return f"{self.submission}: {self.step_name}"

    @property
    def state(self) -> str:
        return "Waiting" if not self.ruled_at else "Mark changed" if self.changed else "Mark stands"
