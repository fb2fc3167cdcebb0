from functools import cached_property
from typing import Any

from django.db import models

from classifier.engine.data import Data
from classifier.engine.instance import Instance
from classifier.engine.problem import Problem
from classifier.engine.scheme import Scheme

from .bank import Bank
from .dataset import Dataset


class Frozen(models.Model):
    """A record that grades rest on, and so is saved only once."""

    class Meta:
        abstract = True

    def save(self, **options: Any) -> None:
        if self.pk is not None:
            raise ValueError(f"A {self._meta.verbose_name} never changes. Make a new one.")
        super().save(**options)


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

    @property
    def problem(self) -> Problem:
        return Problem.from_json(self.problem_json)

    @property
    def scheme(self) -> Scheme:
        return Scheme.from_json(self.scheme_json)

    @property
    def data(self) -> Data | None:
        return self.dataset.data if self.dataset else None

    def content(self) -> dict[str, Any]:
        """All that a version keeps of its question."""
        return {field.attname: getattr(self, field.attname) for field in QuestionContent._meta.fields}


class Question(QuestionContent):
    """A question as its author last saved it."""

    bank = models.ForeignKey(Bank, models.PROTECT, related_name="questions")
    archived = models.BooleanField(default=False)
    updated_at = models.DateTimeField(auto_now=True)


class QuestionVersion(Frozen, QuestionContent):
    """A question as it was published. It never changes."""

    question = models.ForeignKey(Question, models.PROTECT, related_name="versions")
    number = models.PositiveIntegerField()
    created_at = models.DateTimeField(auto_now_add=True)

    problem = cached_property(QuestionContent.problem.fget)  # type: ignore[attr-defined]
    scheme = cached_property(QuestionContent.scheme.fget)  # type: ignore[attr-defined]

    class Meta:
        constraints = [models.UniqueConstraint(fields=["question", "number"], name="one_version_a_number")]


class Variant(Frozen):
    """The numbers that a student was given, stored whole. It never changes."""

    version = models.ForeignKey(QuestionVersion, models.PROTECT, related_name="variants")
    code = models.CharField(max_length=16)
    content = models.JSONField()
    digest = models.CharField(max_length=64)  # of the content
    fingerprint = models.CharField(max_length=32)  # shared by variants that are alike

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["version", "code"], name="one_variant_a_code"),
            models.UniqueConstraint(fields=["fingerprint", "version"], name="no_two_variants_alike"),
        ]

    def __str__(self) -> str:
        return self.code

    @cached_property
    def instance(self) -> Instance:
        return Instance.from_json(self.content)
