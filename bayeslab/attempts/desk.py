"""All that one student has in one assignment, read once for a request."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.http import Http404

from bayeslab.courses import rules
from bayeslab.courses.models import Assignment, Enrolment, Item
from bayeslab.prepared import prepared
from classifier import sheets
from classifier.models import QuestionVersion
from classifier.publishing import worksheet_of

from .history import History, histories
from .models import Grade, Sheet, Submission
from .scoring import SheetScore, score_sheet
from .standing import Standing, standing_of


@dataclass(frozen=True)
class Desk:
    standing: Standing
    items: list[Item]
    # By the item's id.
    sheets: dict[int, Sheet]
    grade: Grade | None

    @property
    def assignment(self) -> Assignment:
        return self.standing.assignment

    @property
    def counting(self) -> list[Item]:
        return [item for item in self.items if not item.voided]

    @property
    def done(self) -> int:
        """How many of the questions that count have a submission."""
        return sum(not sheet.item.voided for sheet in self.sheets.values() if sheet.submitted)

    def item(self, item_id: int) -> Item:
        for item in self.items:
            if item.pk == item_id:
                return item
        raise Http404

    def work(self, item_id: int) -> Work:
        return Work(self, self.sheets[item_id])

    def released(self, now: datetime) -> rules.Released:
        out = rules.released(self.assignment, now, self.standing.sitting)
        if out.solutions and (exam := rules.current_sitting(self.standing.enrolment.user_id, now)):
            return rules.released(self.assignment, now, exam)
        return out

    def shows_questions(self, now: datetime) -> bool:
        """Outside the student's own sitting an exam's questions stay hidden, since others may yet sit it."""
        if not self.assignment.is_exam:
            return not self.standing.window.is_upcoming(now)
        out = self.released(now)
        return self.standing.is_open(now) or out.feedback or out.solutions


_grades = prepared(lambda student, assignment: Grade.objects.filter(enrolment=student, assignment=assignment))
_items = prepared(lambda pk: Item.objects.filter(assignment=pk).select_related("assignment", "version"))
_sheets = prepared(
    lambda student, *items: Sheet.objects.filter(enrolment=student, item__in=items).select_related("variant")
)


def desk_of(enrolment: Enrolment, assignment_id: int) -> Desk:
    # The grade comes first: its stamp then vouches for everything read after it.
    grades = _grades(enrolment.pk, assignment_id)
    items = {item.pk: item for item in _items(assignment_id)}
    assignment = next((item.assignment for item in items.values()), None)
    assignment = assignment or Assignment.objects.filter(pk=assignment_id).first()
    if assignment is None or assignment.course_id != enrolment.course_id:
        raise Http404
    by_item = {sheet.item_id: sheet for sheet in (_sheets(enrolment.pk, *items) if grades else ())}
    for sheet in by_item.values():
        sheet.item, sheet.enrolment = items[sheet.item_id], enrolment
    return Desk(standing_of(assignment, enrolment), list(items.values()), by_item, next(iter(grades), None))


@dataclass(frozen=True)
class Work:
    """One sheet on a desk."""

    desk: Desk
    sheet: Sheet

    @property
    def item(self) -> Item:
        return self.sheet.item

    @property
    def assignment(self) -> Assignment:
        return self.desk.assignment

    @property
    def version(self) -> QuestionVersion:
        return self.sheet.item.version

    @cached_property
    def blank(self) -> sheets.Sheet:
        """The worksheet on the current numbers, with nothing filled in."""
        version = self.version
        return sheets.Sheet(worksheet_of(self.sheet.variant, version), version.problem, version.scheme)

    @cached_property
    def history(self) -> History:
        return histories([self.sheet], [self.version])[self.sheet.pk]

    @cached_property
    def result(self) -> SheetScore:
        return score_sheet(self.history, self.assignment, self.desk.standing.window)

    @property
    def last(self) -> Submission | None:
        return self.history.submissions[-1] if self.history.markings else None

    @property
    def blanks_filled(self) -> int:
        return sum(bool(self.sheet.draft.get(slot)) for slot in self.version.problem.asked)

    @property
    def attempts_left(self) -> int | None:
        return self.desk.standing.attempts_left(self.sheet)

    @property
    def needs_new_numbers(self) -> bool:
        spent = self.sheet.attempts_used > self.sheet.attempts_when_dealt
        return spent and self.assignment.fresh_variant and self.version.problem.varies

    def obstacle(self, now: datetime) -> str:
        """Why no further attempt can be made, if none can."""
        if not self.desk.standing.is_open(now):
            return "The exam is over." if self.assignment.is_exam else "This assignment has closed."
        if self.item.voided:
            return "This question has been withdrawn, and counts for nobody."
        if self.attempts_left == 0:
            return "You have used all your attempts at this question."
        return ""
