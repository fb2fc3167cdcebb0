"""From a sheet's records to its score. Nothing here makes a query, and all of it is exact."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple, Self

from bayeslab.courses.models import Assignment, Counted
from bayeslab.courses.rules import Window

from .history import History
from .models import TOTAL, WHY, Marking, Override, Source, Submission, briefs

ZERO, ONE = Fraction(0), Fraction(1)


class Terms(NamedTuple):
    """An assignment's rules as they bear on a sheet's submissions, with one flag for each."""

    penalty: int
    late_credit: int
    counted: str
    late: Sequence[bool]

    @classmethod
    def of(cls, assignment: Assignment, window: Window, submissions: Sequence[Submission]) -> Self:
        late = [each.source != Source.PAPER and window.is_late(each.submitted_at) for each in submissions]
        return cls(assignment.attempt_penalty, assignment.late_credit, str(assignment.counted), late)


@dataclass(frozen=True)
class Attempt:
    """A submission with what it earns. Scores are shares of the item's points."""

    submission: Submission
    marking: Marking
    # Each step's share of its weight, after overrides, hints and the first-answer rule.
    credits: Mapping[str, Fraction]
    overrides: Mapping[str, Override]
    # For a choice that was answered before, the number of the submission whose answer counts.
    settled_by: Mapping[str, int]
    # Before the penalty and lateness.
    raw: Fraction
    # What the written answer could still add.
    unmarked: Fraction
    # How many attempts had been spent before this one.
    after: int
    # Whether `raw` comes from an earlier marking, which a regrade would have lowered.
    kept: bool = False
    late: bool = False
    penalty: Fraction = ZERO

    @property
    def score(self) -> Fraction:
        return self.raw * (1 - self.penalty)


@dataclass(frozen=True)
class SheetScore:
    attempts: Sequence[Attempt]
    # None until there is a submission or a total.
    score: Fraction | None
    counted: Attempt | None
    pending: bool
    total: Override | None
    # Earlier terms that still give more, then today's.
    terms: Sequence[Terms]


def score_sheet(history: History, assignment: Assignment, window: Window, lower: bool = False) -> SheetScore:
    """The one place where markings, hints, penalties, lateness and overrides become a score.

    Unless `lower` is set, a change of rules takes nothing from work that was submitted before it.
    """
    submissions = history.submissions
    today = Terms.of(assignment, window, submissions)
    unpenalised = _attempts(history, submissions)
    attempts = _under(today, unpenalised)
    score, counted, most = _combine(attempts, today)

    floor, kept = score, []
    for terms in [] if lower else [Terms(*stored) for stored in history.sheet.terms]:
        if terms == today._replace(late=today.late[: len(terms.late)]):
            continue
        earlier, its_attempt, its_most = _combine(_under(terms, unpenalised), terms)
        most = max(most, its_most)
        if its_attempt and its_most > floor:
            kept.append(terms)
            if earlier > score:
                score, counted = earlier, attempts[its_attempt.submission.number - 1]

    total = latest_overrides(history.overrides).get((None, TOTAL))
    if total:
        return SheetScore(attempts, total.credit, counted, False, total, [*kept, today])
    return SheetScore(attempts, score if attempts else None, counted, most > score, None, [*kept, today])


def penalty(percent: int, attempts_before: int) -> Fraction:
    """The share of an attempt's score that is taken for the attempts before it."""
    return Fraction(min(percent * attempts_before, 100), 100)


def _under(terms: Terms, attempts: Sequence[Attempt]) -> list[Attempt]:
    return [
        replace(attempt, late=late, penalty=penalty(terms.penalty, attempt.after))
        for attempt, late in zip(attempts, terms.late, strict=False)
    ]


def _combine(attempts: Sequence[Attempt], terms: Terms) -> tuple[Fraction, Attempt | None, Fraction]:
    """The score, the attempt behind it, and the most that it could be once written answers are marked."""
    papers = [each for each in attempts if each.submission.source == Source.PAPER]
    # Entering a paper again corrects the first entry.
    attempts = [each for each in attempts if each.submission.source != Source.PAPER or each is papers[-1]]
    score, counted = _choose(attempts, terms)
    if not any(each.unmarked for each in attempts):
        return score, counted, score
    hoped = [replace(each, raw=each.raw + each.unmarked) for each in attempts]
    return score, counted, _choose(hoped, terms)[0]


def _choose(attempts: Sequence[Attempt], terms: Terms) -> tuple[Fraction, Attempt | None]:
    def pick(among: Sequence[Attempt]) -> Attempt | None:
        if not among:
            return None
        return among[-1] if terms.counted == Counted.LAST else max(reversed(among), key=lambda a: a.score)

    on_time, late = pick([a for a in attempts if not a.late]), pick([a for a in attempts if a.late])
    secured = on_time.score if on_time else ZERO
    if late is None or (on_time and late.score <= secured):
        return secured, on_time
    return secured + (late.score - secured) * Fraction(terms.late_credit, 100), late


def latest_overrides(overrides: Iterable[Override]) -> dict[tuple[int | None, str], Override]:
    """Of some overrides, oldest first, the one in force for each submission's id and slot."""
    latest = {(each.submission_id, each.slot): each for each in overrides}
    return {place: each for place, each in latest.items() if each.credit is not None}


def staff_marks(history: History) -> dict[int, dict[str, Override]]:
    """For each submission's id, the overrides that bear on it, by slot."""
    latest, submissions = latest_overrides(history.overrides), history.submissions
    return {each.pk: _overrides_for(each, submissions, latest) for each in submissions}


def _attempts(history: History, submissions: Sequence[Submission]) -> list[Attempt]:
    latest = latest_overrides(history.overrides)
    attempts = []
    # For each submission so far, what it earns under each marking that stands, latest marking first.
    earlier: list[list[Attempt]] = []
    for submission in submissions:
        overrides = _overrides_for(submission, submissions, latest)
        readings = [_attempt(marking, overrides, earlier) for marking in history.standing(submission)]
        earlier.append(readings)
        best = max(readings, key=lambda reading: reading.raw)
        current = readings[0]
        attempts.append(current if best is current else replace(current, raw=best.raw, kept=True))
    return attempts


def _overrides_for(
    submission: Submission,
    submissions: Sequence[Submission],
    latest: Mapping[tuple[int | None, str], Override],
) -> dict[str, Override]:
    """Its own overrides, and those given for the very same answer in another attempt."""
    if not latest:
        return {}
    alike = {each.pk: each for each in submissions if each.variant_id == submission.variant_id}
    found = {
        slot: override
        for (pk, slot), override in latest.items()
        if pk and pk in alike and _typed(alike[pk], slot) == _typed(submission, slot)
    }
    return found | {slot: each for (pk, slot), each in latest.items() if pk and pk == submission.pk}


def _typed(submission: Submission, slot: str) -> str:
    return submission.why if slot == WHY else str(submission.answers.get(slot, ""))


def _attempt(marking: Marking, overrides: Mapping[str, Override], earlier: list[list[Attempt]]) -> Attempt:
    submission, scheme = marking.submission, marking.version.scheme
    credits = {step.slot: step.credit for step in briefs(marking.summary)}
    credits |= {slot: each.credit for slot, each in overrides.items() if slot in credits}
    for slot, taken in submission.hints.items():
        if slot in credits:
            credits[slot] *= max(1 - taken * scheme.hint_cost, ZERO)

    spent = [readings for readings in earlier if readings[0].submission.source == Source.ONLINE]
    if submission.source == Source.PAPER:
        spent = []
    settled_by = {}
    for slot in marking.choice_slots.split():
        first = _first_answer(slot, marking, spent)
        if first and not (slot in overrides and overrides[slot].submission_id == submission.pk):
            credits[slot], settled_by[slot] = first.credits[slot], first.submission.number

    weights = {slot: scheme.weight(slot) for slot in credits}
    if marking.version.why:
        weights[WHY] = scheme.why_weight
        credits[WHY] = overrides[WHY].credit if WHY in overrides else ZERO
    whole = _dot(weights, dict.fromkeys(weights, ONE)) or ONE
    waiting = submission.why and WHY not in overrides
    unmarked = weights.get(WHY, ZERO) / whole if waiting else ZERO
    raw = _dot(weights, credits) / whole
    return Attempt(submission, marking, credits, overrides, settled_by, raw, unmarked, len(spent))


def _first_answer(slot: str, marking: Marking, spent: list[list[Attempt]]) -> Attempt | None:
    """The attempt that first answered a choice on the same numbers, marked by the same version if it was."""
    for readings in spent:
        submission = readings[0].submission
        if submission.variant_id == marking.submission.variant_id and slot in submission.answers:
            same = (each for each in readings if each.marking.version_id == marking.version_id)
            reading = next(same, readings[0])
            return reading if slot in reading.credits else None
    return None


def _dot(weights: Mapping[str, Fraction], credits: Mapping[str, Fraction]) -> Fraction:
    """The sum of weight × credit. It reduces once, since a `Fraction` would at every term."""
    above, below = 0, 1
    for slot, weight in weights.items():
        credit = credits[slot]
        denominator = weight.denominator * credit.denominator
        above = above * denominator + weight.numerator * credit.numerator * below
        below *= denominator
    return Fraction(above, below)
