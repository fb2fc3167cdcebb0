from django.db import models

from .bank import Bank
from .dataset import Dataset


class QuestionContent(models.Model):
    title = models.CharField(max_length=200)
    prompt = models.TextField(blank=True)
    why = models.TextField("closing written question", blank=True)
    dataset = models.ForeignKey(Dataset, models.PROTECT, null=True, blank=True, related_name="+")
    problem_json = models.JSONField()
    scheme_json = models.JSONField(default=dict)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.title


class Question(QuestionContent):
    """A question as its author last saved it."""

    bank = models.ForeignKey(Bank, models.PROTECT, related_name="questions")
    archived = models.BooleanField(default=False)
    updated_at = models.DateTimeField(auto_now=True)


class QuestionVersion(QuestionContent):
    """A question as it was published. It never changes."""

    question = models.ForeignKey(Question, models.PROTECT, related_name="versions")
    number = models.PositiveIntegerField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["question", "number"], name="one_version_a_number")]


class Variant(models.Model):
    """The numbers that a student was given, stored whole. It never changes."""

    version = models.ForeignKey(QuestionVersion, models.PROTECT, related_name="variants")
    code = models.CharField(max_length=16)
    content = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["version", "code"], name="one_variant_a_code")]

    def __str__(self) -> str:
        return self.code
