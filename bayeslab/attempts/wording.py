"""An assignment's state and rules, and the reasons for a score, as a student is told them."""

from datetime import datetime
from decimal import Decimal
from fractions import Fraction

from bayeslab.courses import rules
from bayeslab.courses.models import Assignment, Counted, Item, Release
from bayeslab.courses.status import Badge
from bayeslab.templating import plural, when
from classifier.engine.worksheet import Worksheet

from .desk import Work
from .grading import to_points
from .models import WHY, Grade, Status
from .scoring import Attempt, penalty
from .standing import Standing


def number(value: Decimal | Fraction) -> str:
    return f"{to_points(Fraction(value)).normalize():f}"


def out_of(share: Fraction, item: Item) -> str:
    return f"{number(share * Fraction(item.points))}/{number(item.points)}"


def state(standing: Standing, grade: Grade | None, done: int, questions: int, now: datetime) -> Badge:
    """`done` is how many of the questions have a submission."""
    window, status = standing.window, grade.status if grade else Status.NOT_STARTED
    if standing.excused:
        return Badge("Excused")
    if standing.seconds_left(now) is not None:
        return Badge("Exam in progress", "warning")
    if status in (Status.GRADED, Status.PENDING):
        whole = done >= questions
        return Badge("Submitted", "success") if whole else Badge(f"{done} of {questions} submitted", "info")
    if window.is_upcoming(now):
        return Badge("Not open yet")
    if window.is_closed(now) or standing.sitting:
        return Badge("Nothing submitted" if status == Status.STARTED or standing.sitting else "Not started")
    if window.is_late(now):
        return Badge("Overdue", "danger")
    return Badge("In progress", "info") if status == Status.STARTED else Badge("Not started", "info")


def next_date(window: rules.Window, now: datetime) -> str:
    if window.opens_at and window.is_upcoming(now):
        return f"Opens {when(window.opens_at)}"
    if window.closes_at and window.is_closed(now):
        return f"Closed {when(window.closes_at)}"
    if window.due_at:
        return f"{'Was due' if window.is_late(now) else 'Due'} {when(window.due_at)}"
    return f"Closes {when(window.closes_at)}" if window.closes_at else "No deadline"


def facts(assignment: Assignment, window: rules.Window, now: datetime) -> list[tuple[str, str]]:
    dates = (("Opens", window.opens_at), ("Due", window.due_at), ("Closes", window.closes_at))
    found = [(label, when(moment)) for label, moment in dates if moment]
    if window.time_limit:
        found.append(("Time allowed", plural(int(window.time_limit.total_seconds() // 60), "minute")))
    if window.due_at and window.due_at != window.closes_at:
        found.append(("Late work", f"Earns {assignment.late_credit}% of what it adds to your on-time score"))
    found.append(("Attempts", _attempts(assignment)))
    return found + [(what.title(), release(assignment, what, now)) for what in rules.RELEASABLE]


def _attempts(assignment: Assignment) -> str:
    if assignment.max_attempts == 1:
        return "One at each question"
    parts = [
        f"{assignment.max_attempts or 'Any number'} at each question.",
        f"Your {'best' if assignment.counted == Counted.BEST else 'last'} counts.",
    ]
    if assignment.attempt_penalty:
        parts.append(f"Each after the first is worth {assignment.attempt_penalty}% less.")
    if assignment.fresh_variant:
        parts.append("Each has new numbers.")
    return " ".join(parts)


def release(assignment: Assignment, what: str, now: datetime) -> str:
    moment = rules.release_time(assignment, what)
    if moment == rules.ALWAYS:
        return "As soon as you submit"
    if moment and moment <= now:
        return "Released"
    # Not the time itself, which would tell the class about someone's extension.
    by_hand = moment is None or getattr(assignment, f"{what}_release") == Release.MANUAL
    return "When your instructor decides" if by_hand else "Once nobody can submit any more"


def next_attempt(work: Work, now: datetime) -> str:
    """What a student should know before they submit."""
    assignment, left = work.assignment, work.attempts_left
    parts = [] if left is None else [f"{plural(left, 'attempt')} left."]
    if taken := penalty(assignment.attempt_penalty, work.sheet.attempts_used):
        parts.append(f"The next is worth {number((1 - taken) * 100)}% of its marks.")
    if work.desk.standing.window.is_late(now):
        parts.append("It will count as late.")
    if assignment.is_exam:
        parts.append("Whatever is saved when the exam ends is submitted for you.")
    return " ".join(parts)


def adjustments(
    attempt: Attempt, worksheet: Worksheet, assignment: Assignment, released: rules.Released
) -> list[str]:
    """Why an attempt's score is not simply the sum of its marks, as far as that has been released."""
    by_step = _step_adjustments(attempt, worksheet) if released.feedback else []
    return by_step + (_score_adjustments(attempt, assignment) if released.marks else [])


def _step_adjustments(attempt: Attempt, worksheet: Worksheet) -> list[str]:
    def name(slot: str) -> str:
        step = worksheet.steps.get(slot)
        return step.name if step else "your written answer" if slot == WHY else "a step no longer asked"

    notes = []
    for slot, override in attempt.overrides.items():
        comment = f" “{override.comment}”" if override.comment else ""
        notes.append(f"{override.by} gave {number(override.credit * 100)}% for {name(slot)}.{comment}")
    for slot, first in attempt.settled_by.items():
        credit = number(attempt.credits[slot] * 100)
        notes.append(
            f"Only your first answer to {name(slot)} counts. In attempt {first} it earned {credit}%."
        )
    return notes


def _score_adjustments(attempt: Attempt, assignment: Assignment) -> list[str]:
    notes = []
    if (cost := attempt.marking.version.scheme.hint_cost) and (hints := attempt.submission.hints):
        taken = plural(sum(hints.values()), "hint")
        notes.append(f"{taken} taken, at {number(cost * 100)}% of the step’s marks each.")
    if attempt.penalty:
        notes.append(f"{number(attempt.penalty * 100)}% was taken off for earlier attempts.")
    if attempt.late:
        notes.append(f"It was late, so it earns {assignment.late_credit}% of what it adds to your score.")
    if attempt.kept:
        notes.append("A regrade would have lowered this score, so the earlier one stands.")
    if attempt.unmarked:
        notes.append("Your written answer is waiting to be marked, so this score may rise.")
    return notes
