"""What an assignment's settings mean for one student at one moment.

`now` is always the server's clock. Only `current_sitting` makes a query.
"""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from .models import Accommodation, Assignment, Course, Enrolment, Release, Role, Sitting

ALWAYS = datetime.min.replace(tzinfo=UTC)
RELEASABLE = ("marks", "feedback", "solutions")


@dataclass(frozen=True)
class Window:
    """When one student may work, with their extension, extra time and added minutes. None is no bound."""

    opens_at: datetime | None
    due_at: datetime | None
    closes_at: datetime | None
    time_limit: timedelta | None

    def is_upcoming(self, now: datetime) -> bool:
        return self.opens_at is not None and now < self.opens_at

    def is_closed(self, now: datetime) -> bool:
        return self.closes_at is not None and now > self.closes_at

    def is_open(self, now: datetime) -> bool:
        return not (self.is_upcoming(now) or self.is_closed(now))

    def is_late(self, moment: datetime) -> bool:
        return self.due_at is not None and moment > self.due_at


def window(
    assignment: Assignment,
    enrolment: Enrolment,
    accommodation: Accommodation | None = None,
    sitting: Sitting | None = None,
) -> Window:
    """A student's window. With a sitting, it closes when their time runs out.

    An extension never shortens it. Extra time lengthens the time limit, and moves the due and closing
    times by as much, so that the student can use all of it.
    """
    due_at, closes_at = assignment.due_at, assignment.closes_at
    if accommodation and accommodation.due_at:
        due_at = due_at and max(due_at, accommodation.due_at)
        closes_at = closes_at and max(closes_at, accommodation.due_at)
    if assignment.time_limit is None:
        return Window(assignment.opens_at, due_at, closes_at, None)

    usual = timedelta(minutes=assignment.time_limit)
    extra = usual * extra_time(enrolment, accommodation) / 100
    if sitting:
        extra += timedelta(minutes=sitting.added_minutes)
    due_at, closes_at = due_at and due_at + extra, closes_at and closes_at + extra
    if sitting:
        runs_out = sitting.started_at + usual + extra
        closes_at = min(runs_out, closes_at or runs_out)
    return Window(assignment.opens_at, due_at, closes_at, usual + extra)


def extra_time(enrolment: Enrolment, accommodation: Accommodation | None) -> int:
    """The percentage that a student's time limit grows by."""
    if accommodation and accommodation.extra_time is not None:
        return accommodation.extra_time
    return enrolment.extra_time


def is_running(sitting: Sitting | None, now: datetime) -> bool:
    return sitting is not None and sitting.handed_in_at is None and now <= sitting.ends_at


def may_submit(assignment: Assignment, window: Window, sitting: Sitting | None, now: datetime) -> bool:
    if not assignment.published:
        return False
    return is_running(sitting, now) if assignment.is_exam else window.is_open(now)


def may_open_graded_work(course: Course, enrolment: Enrolment) -> bool:
    """Once a course has a roster, knowing the join code is not enough."""
    return not enrolment.dropped and (enrolment.is_staff or enrolment.on_roster or not course.has_roster)


def room_code_matches(assignment: Assignment, typed: str) -> bool:
    wanted, given = ("".join(code.split()).casefold() for code in (assignment.room_code, typed))
    return not wanted or wanted == given


def last_call(assignment: Assignment) -> datetime | None:
    """The last moment at which anyone can submit, or None when the assignment never closes."""
    closes_at = assignment.closes_at
    return closes_at and max(closes_at, assignment.extended_until or closes_at)


@dataclass(frozen=True)
class Released:
    """What students may see: their scores; each blank's verdict and diagnosis; the key and working."""

    marks: bool
    feedback: bool
    solutions: bool


def release_time(assignment: Assignment, what: str) -> datetime | None:
    """When "marks", "feedback" or "solutions" come out, or None while that waits for the instructor."""
    setting = getattr(assignment, f"{what}_release")
    if setting == Release.AT_ONCE and what != "solutions" and not assignment.is_exam:
        return ALWAYS
    by_hand = getattr(assignment, f"{what}_released_at")
    end = None if setting == Release.MANUAL else last_call(assignment)
    # A submission at the closing instant is still taken, so the release comes just after it.
    by_setting = end and end + timedelta.resolution
    return min(filter(None, (by_hand, by_setting)), default=None)


def released(assignment: Assignment, now: datetime, sitting: Sitting | None = None) -> Released:
    """What is out now. Pass the student's `current_sitting`, if they have one.

    While it runs, it hides every solution, and the marks and feedback of that exam.
    """

    def is_out(what: str) -> bool:
        moment = release_time(assignment, what)
        return assignment.published and moment is not None and now >= moment

    in_an_exam = is_running(sitting, now)
    if sitting and in_an_exam and sitting.assignment_id == assignment.pk:
        return Released(marks=False, feedback=False, solutions=False)
    return Released(is_out("marks"), is_out("feedback"), is_out("solutions") and not in_an_exam)


def appeal_deadline(assignment: Assignment, submitted_at: datetime) -> datetime | None:
    """Until when a student may ask for another look, or None if they may not.

    The days count from when they could first see the feedback, or from the due time if that is later.
    """
    seen = release_time(assignment, "feedback")
    if seen is None or not assignment.appeal_days:
        return None
    return max(seen, submitted_at, assignment.due_at or seen) + timedelta(days=assignment.appeal_days)


def current_sitting(user_id: int, now: datetime) -> Sitting | None:
    """The exam that a user is sitting now, in any course. It closes the lab, practice and past solutions."""
    running = Sitting.objects.filter(
        enrolment__user_id=user_id, enrolment__role=Role.STUDENT, handed_in_at=None, ends_at__gte=now
    )
    return running.select_related("assignment").first()
