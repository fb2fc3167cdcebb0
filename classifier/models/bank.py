from django.db import models


class Bank(models.Model):
    """The datasets and questions of one course."""

    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Bank {self.pk}"
