"""A student in an assignment, with the exceptions that apply to them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from bayeslab.courses import rules
from bayeslab.courses.models import Accommodation, Assignment, Enrolment, Sitting
from bayeslab.courses.scheduling import accommodations_of, sittings_of

from .models import Sheet


@dataclass(frozen=True)
class Standing:
    assignment: Assignment
    enrolment: Enrolment
    accommodation: Accommodation | None = None
    sitting: Sitting | None = None

    @cached_property
    def window(self) -> rules.Window:
        return rules.window(self.assignment, self.enrolment, self.accommodation, self.sitting)

    @property
    def excused(self) -> bool:
        return self.accommodation is not None and self.accommodation.excused

    def is_open(self, now: datetime) -> bool:
        return rules.may_submit(self.assignment, self.window, self.sitting, now)

    def seconds_left(self, now: datetime) -> float | None:
        """None unless the student is sitting the exam now."""
        if self.sitting and self.assignment.is_exam and self.is_open(now):
            return (self.sitting.ends_at - now).total_seconds()
        return None

    def attempts_left(self, sheet: Sheet | None) -> int | None:
        """None is no limit."""
        limit = self.assignment.max_attempts
        if limit is None or sheet is None:
            return limit
        return max(limit + sheet.extra_attempts - sheet.attempts_used, 0)


def standings(assignment: Assignment, enrolments: Sequence[Enrolment]) -> dict[int, Standing]:
    """By the enrolment's id."""
    ids = assignment.pk, *(each.pk for each in enrolments)
    accommodations = {each.enrolment_id: each for each in accommodations_of(*ids)}
    sat = sittings_of(*ids) if assignment.is_exam else ()
    sittings = {each.enrolment_id: each for each in sat}
    return {
        each.pk: Standing(assignment, each, accommodations.get(each.pk), sittings.get(each.pk))
        for each in enrolments
    }


def standing_of(assignment: Assignment, enrolment: Enrolment) -> Standing:
    return standings(assignment, [enrolment])[enrolment.pk]
