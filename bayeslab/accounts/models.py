from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    """An account. Email and password are optional; a role in a course belongs to the enrolment."""

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    name = models.CharField(max_length=200, blank=True)
    is_instructor = models.BooleanField("may create courses", default=False)
    self_registered = models.BooleanField(
        default=False, help_text="Nobody has checked this account's name or email address."
    )

    def __str__(self) -> str:
        return self.name or self.username

    def get_full_name(self) -> str:
        return str(self)

    def get_short_name(self) -> str:
        return str(self)


class Counter(models.Model):
    """How often something throttled has happened lately. In the database, so that servers share it."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField(default=0)
    expires = models.DateTimeField()
