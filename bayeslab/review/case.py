"""One attempt, with all that is needed to judge it."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Self

from bayeslab.attempts.desk import Work, desk_of
from bayeslab.attempts.models import WHY, Submission
from bayeslab.attempts.scoring import Attempt
from classifier import prose
from classifier.engine.worksheet import Worksheet
from classifier.publishing import worksheet_of
from classifier.sheets import Sheet


@dataclass(frozen=True)
class Case:
    work: Work
    attempt: Attempt

    @classmethod
    def of(cls, submission: Submission) -> Self:
        sheet = submission.sheet
        work = desk_of(sheet.enrolment, sheet.item.assignment_id).work(sheet.item_id)
        return cls(work, work.result.attempts[submission.number - 1])

    @property
    def submission(self) -> Submission:
        return self.attempt.submission

    @cached_property
    def worksheet(self) -> Worksheet:
        return worksheet_of(self.submission.variant, self.attempt.marking.version)

    @property
    def drawn(self) -> Sheet:
        marking = self.attempt.marking
        return Sheet(
            self.worksheet,
            marking.version.problem,
            marking.version.scheme,
            answers=self.submission.answers,
            marks=marking.mark,
            hints=self.submission.hints,
            prompt=prose.render(marking.version.prompt),
        )

    def name(self, slot: str) -> str:
        return "Written answer" if slot == WHY else self.worksheet.steps[slot].name

    def credit(self, slot: str) -> Fraction | None:
        """A step's credit before hints are charged. A written answer has none until it is marked."""
        if override := self.attempt.overrides.get(slot):
            credit: Fraction = override.credit
            return credit
        return None if slot == WHY else self.attempt.marking.mark.steps[slot].credit
