from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone


class Job(models.Model):
    """A piece of long work: what was asked for, how far it has got, and what came of it."""

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    name = models.CharField(max_length=100)
    arguments = models.JSONField(default=dict)
    upload = models.BinaryField(default=b"")
    title = models.TextField()
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    created = models.DateTimeField(default=timezone.now)

    state = models.CharField(max_length=10, choices=State, default=State.QUEUED)
    # No worker may take the job before this. A live worker keeps moving it on; a dead one cannot.
    held_until = models.DateTimeField(default=timezone.now)
    starts = models.PositiveIntegerField(default=0)
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)

    message = models.TextField(blank=True)
    link = models.TextField(blank=True)
    link_text = models.TextField(default="Continue")
    filename = models.TextField(blank=True)
    content = models.BinaryField(default=b"")

    class Meta:
        indexes = [models.Index(fields=["state", "held_until"])]

    def get_absolute_url(self) -> str:
        return reverse("jobs:progress", args=[self.pk])

    @property
    def finished(self) -> bool:
        return self.state in (self.State.DONE, self.State.FAILED)

    def progress(self, done: int, total: int) -> None:
        """Say how far the work has got. It costs no query: the worker writes it out as it goes."""
        self.done, self.total = done, total


class Schedule(models.Model):
    """When a periodic task may next be run, by whichever server gets there first."""

    name = models.CharField(max_length=200, primary_key=True)
    held_until = models.DateTimeField(default=timezone.now)
