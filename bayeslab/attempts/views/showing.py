"""Draws a student's sheet. This is the one place that decides how much of its marks and key they see."""

from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from django.http import HttpRequest, HttpResponse

from bayeslab.courses import rules
from bayeslab.courses.access import Access
from classifier import prose, sheets
from classifier.publishing import worksheet_of

from .. import drafts, panels, submitting, wording
from ..answering import Outcome
from ..desk import Work
from ..models import WHY
from ..scoring import Attempt
from .entering import page


@dataclass(frozen=True)
class Showing:
    request: HttpRequest
    here: Access
    work: Work
    now: datetime
    read_only: bool = False

    @cached_property
    def released(self) -> rules.Released:
        return self.work.desk.released(self.now)

    def current(self, outcome: Outcome) -> HttpResponse:
        """The sheet to fill in; or, once it cannot be, its last attempt."""
        work, attempts = self.work, self.work.result.attempts
        last = attempts[-1] if attempts else None
        editable = not (self.read_only or work.obstacle(self.now) or work.needs_new_numbers)
        if last and not editable:
            return self._page(self._as_marked(last), last, outcome)
        if last and last.submission.variant_id != work.sheet.variant_id:
            last = None
        sheet = replace(
            work.blank,
            answers=work.sheet.draft,
            marked=last.submission.answers if last else None,
            errors=outcome.errors,
            hints=work.sheet.hints,
            latest=outcome.hinted,
            first_choice_counts=work.assignment.max_attempts != 1,
        )
        return self._page(sheet, last, outcome, editable=editable)

    def earlier(self, attempt: Attempt) -> HttpResponse:
        return self._page(self._as_marked(attempt), attempt, Outcome(), is_past=True)

    def _as_marked(self, attempt: Attempt) -> sheets.Sheet:
        submission, version, own = attempt.submission, attempt.marking.version, self.work.sheet
        variant = own.variant if own.variant_id == submission.variant_id else submission.variant
        answers = submitting.typed_in(submission)
        worksheet = worksheet_of(variant, version)
        return sheets.Sheet(worksheet, version.problem, version.scheme, answers, hints=submission.hints)

    def _page(
        self,
        sheet: sheets.Sheet,
        attempt: Attempt | None,
        outcome: Outcome,
        editable: bool = False,
        is_past: bool = False,
    ) -> HttpResponse:
        work, released = self.work, self.released
        explained = attempt if released.feedback else None
        sheet = replace(
            sheet,
            marks=explained.marking.mark if explained else None,
            prompt=prose.render(work.version.prompt),
        )
        notes = wording.adjustments(attempt, sheet.worksheet, work.assignment, released) if attempt else []
        swapping = "HX-Request" in self.request.headers
        return page(
            self.request,
            "work" if swapping else "question",
            access=self.here,
            assignment=work.assignment,
            desk=work.desk,
            item=work.item,
            work=work,
            now=self.now,
            released=released,
            sheets=sheets,
            sheet=sheet,
            served="" if swapping else drafts.fingerprint(sheet.answers, [*sheet.asked, WHY]),
            why=sheet.answers.get(WHY, ""),
            longest_why=drafts.LONGEST_WHY,
            attempt=attempt,
            notes=notes,
            outcome=outcome,
            editable=editable,
            is_past=is_past,
            panels=panels.draw(self.request, work, explained) if explained else "",
        )
