from django.db import models

from .bank import Bank


class Dataset(models.Model):
    """A table, or its counts. The content never changes once stored."""

    bank = models.ForeignKey(Bank, models.PROTECT, related_name="datasets")
    name = models.CharField(max_length=200)
    content = models.BinaryField()
    shared = models.BooleanField("students may explore it in the lab", default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name
