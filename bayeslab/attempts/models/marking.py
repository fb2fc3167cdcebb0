import re
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple, Self

from django.conf import settings
from django.db import models
from django.utils import timezone

from classifier.engine.marks import SheetMark, Verdict
from classifier.engine.worksheet import Worksheet
from classifier.models import QuestionVersion

from .base import FractionField, Permanent, PermanentQuerySet, parse_fraction
from .sheet import Sheet, Submission

# Neither can be a step's slot.
WHY = "_why"
TOTAL = "_total"


class Brief(NamedTuple):
    """A step's mark without its words."""

    slot: str
    verdict: Verdict
    credit: Fraction
    mistakes: tuple[str, ...]

    @property
    def text(self) -> str:
        """As `brief` reads it."""
        return ":".join((self.slot, self.verdict, str(self.credit), *self.mistakes, ""))


def briefs(summary: str) -> list[Brief]:
    """The steps of a `Marking.summary`, which is far quicker to fetch and read than the whole result."""
    return [brief(step) for step in summary.split("|")[1:]]


@lru_cache(maxsize=8192)
def brief(step: str) -> Brief:
    slot, verdict, credit, *mistakes, _ = step.split(":")
    return Brief(slot, Verdict(verdict), parse_fraction(credit), tuple(mistakes))


class MarkingQuerySet(PermanentQuerySet["Marking"]):
    def current(self) -> Self:
        """The latest marking of each submission."""
        later = Marking.objects.filter(submission=models.OuterRef("submission"), pk__gt=models.OuterRef("pk"))
        return self.filter(~models.Exists(later))

    def counted(self) -> Self:
        """For each sheet, the latest marking of the submission that its score rests on."""
        return self.current().filter(submission__number=models.F("submission__sheet__counted"))

    def with_verdict(self, verdict: str, slot: str = "") -> Self:
        found = self.filter(signs__contains=f":{verdict}:")
        return found.filter(summary__contains=f"|{slot}:{verdict}:") if slot else found

    def with_mistake(self, code: str, slot: str = "") -> Self:
        """Those in which this is the likeliest mistake at some step, or at this one."""
        found = self.filter(signs__contains=f":{code}:")
        at_step = rf"\|{re.escape(slot)}:[^:]+:[^:]+:{re.escape(code)}:"
        return found.filter(summary__regex=at_step) if slot else found


class Marking(Permanent):
    """What the marker made of a submission, by one version's scheme and key. A regrade adds another."""

    submission = models.ForeignKey(Submission, models.PROTECT, related_name="markings", db_index=False)
    version = models.ForeignKey(QuestionVersion, models.PROTECT, related_name="markings")
    # The marker's own score, before hints, penalties and overrides.
    score = FractionField()
    # `|slot:verdict:credit:mistake:mistake:` for each step.
    summary = models.TextField()
    # `:correct:wrong:miscount:`, the verdicts and likeliest mistakes: short enough to search in an index.
    signs = models.TextField()
    choice_slots = models.TextField(blank=True)
    # Whether the marking before this one still stands wherever it gives more.
    lowers_nobody = models.BooleanField(default=False)
    marked_at = models.DateTimeField(default=timezone.now)
    by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+", db_index=False
    )
    result = models.JSONField()

    objects = MarkingQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["submission", "signs"], name="markings_by_sign")]

    def __str__(self) -> str:
        return f"Marking of {self.submission}"

    @classmethod
    def of(cls, mark: SheetMark, worksheet: Worksheet, version: QuestionVersion, **fields: object) -> Self:
        """An unsaved row for the marker's result."""
        summary = "".join(
            "|" + Brief(slot, step.verdict, step.credit, step.mistakes).text
            for slot, step in mark.steps.items()
        )
        signs = {sign for step in mark.steps.values() for sign in (step.verdict, *step.mistakes[:1])}
        choices = " ".join(slot for slot in mark.steps if worksheet.steps[slot].quantity.is_choice)
        marking = cls(
            version=version,
            score=mark.score,
            summary=summary,
            signs=":".join(("", *sorted(signs), "")),
            choice_slots=choices,
            result=mark.to_json(),
            **fields,
        )
        marking.mark = mark
        return marking

    @cached_property
    def mark(self) -> SheetMark:
        return SheetMark.from_json(self.result)


class Override(Permanent):
    """A mark given by staff: for a step or the written answer of a submission, or for the whole question.

    The latest for a slot stands. One with no credit withdraws the one before.
    """

    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="overrides")
    # Null for a total, and in a row that extends the step's mark before it to later like answers.
    submission = models.ForeignKey(
        Submission, models.PROTECT, null=True, blank=True, related_name="overrides"
    )
    slot = models.CharField(max_length=200)
    # The share, from 0 to 1, of the step's weight or of the item's points.
    credit = FractionField(null=True, blank=True)
    comment = models.TextField(blank=True)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)

    objects = PermanentQuerySet["Override"].as_manager()

    def __str__(self) -> str:
        return f"Override of {self.slot} on {self.sheet}"
