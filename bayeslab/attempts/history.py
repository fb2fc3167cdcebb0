"""Everything on record about some sheets, in a fixed number of queries."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from django.db.models import QuerySet

from bayeslab.prepared import prepared
from classifier.models import QuestionVersion

from .models import Marking, Override, Sheet, Submission


@dataclass
class History:
    """A sheet's markings, each with its submission and version, and its overrides. Both are oldest first."""

    sheet: Sheet
    markings: list[Marking] = field(default_factory=list)
    overrides: list[Override] = field(default_factory=list)

    @property
    def submissions(self) -> list[Submission]:
        by_number = {marking.submission.number: marking.submission for marking in self.markings}
        return [by_number[number] for number in sorted(by_number)]

    def standing(self, submission: Submission) -> list[Marking]:
        """A submission's latest marking, then the earlier ones that a regrade left standing."""
        found = []
        for marking in reversed(self.markings):
            if marking.submission.number == submission.number:
                found.append(marking)
                if not marking.lowers_nobody:
                    break
        return found


def _of_sheets(*sheets: int) -> QuerySet[Marking]:
    return Marking.objects.filter(submission__sheet__in=sheets).select_related("submission").order_by("pk")


_markings = prepared(_of_sheets)
_brief_markings = prepared(lambda *sheets: _of_sheets(*sheets).defer("result"))


def histories(
    sheets: Iterable[Sheet], known: Iterable[QuestionVersion] = (), *, brief: bool = False
) -> dict[int, History]:
    """By the sheet's id. Versions that are at hand save a query; `brief` fetches only enough for a score."""
    found = {sheet.pk: History(sheet) for sheet in sheets}
    worked = [pk for pk, history in found.items() if history.sheet.submitted]
    if worked:
        markings = (_brief_markings if brief else _markings)(*worked)
        _attach(found, markings, {version.pk: version for version in known})
    if overridden := [pk for pk, history in found.items() if history.sheet.overridden]:
        for override in Override.objects.filter(sheet__in=overridden).select_related("by").order_by("pk"):
            found[override.sheet_id].overrides.append(override)
    return found


def _attach(found: dict[int, History], markings: list[Marking], versions: dict[int, QuestionVersion]) -> None:
    if missing := {marking.version_id for marking in markings} - set(versions):
        versions |= QuestionVersion.objects.in_bulk(missing)
    for marking in markings:
        marking.version = versions[marking.version_id]
        found[marking.submission.sheet_id].markings.append(marking)
