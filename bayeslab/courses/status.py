"""An assignment's state and an instructor's next step, in words for the staff pages."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from . import rules
from .models import Assignment, Course, Release


class Badge(NamedTuple):
    label: str
    tone: str = ""


def badge(assignment: Assignment, now: datetime) -> Badge:
    usual = rules.Window(assignment.opens_at, assignment.due_at, assignment.closes_at, None)
    last_call = rules.last_call(assignment)
    if not assignment.published:
        return Badge("Draft")
    if usual.is_upcoming(now):
        return Badge("Scheduled", "info")
    if last_call and now > last_call:
        return Badge("Closed")
    if usual.is_closed(now):
        return Badge("Open for extensions", "warning")
    return Badge("Taking late work", "warning") if usual.is_late(now) else Badge("Open", "success")


class ReleaseState(NamedTuple):
    what: str
    text: str
    is_out: bool
    by_hand: bool


def release_states(assignment: Assignment, now: datetime) -> list[ReleaseState]:
    states = []
    for what in rules.RELEASABLE:
        moment = rules.release_time(assignment, what)
        if moment == rules.ALWAYS:
            text = Release.AT_ONCE.label
        elif moment is None:
            text = "Hidden until you release them" if what != "feedback" else "Hidden until you release it"
        else:
            text = f"{'Released' if moment <= now else 'Hidden until'} {assignment.course.when(moment)}"
        by_hand = getattr(assignment, f"{what}_released_at") is not None
        states.append(ReleaseState(what, str(text), moment is not None and moment <= now, by_hand))
    return states


def steps_done(course: Course, assignments: Sequence[Assignment], students: int) -> dict[str, bool]:
    """How far a new course has come towards its first published assignment with students."""
    published = any(assignment.published for assignment in assignments)
    return {
        "question": published or course.bank.questions.exists(),
        "publish": published,
        "students": students > 0,
    }
