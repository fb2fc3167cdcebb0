"""How far a student has got with each topic, and the mistakes that they keep making."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Q
from django.utils import timezone

from bayeslab.attempts.models import Marking, briefs
from bayeslab.courses import rules
from classifier.engine.kinds import choice, known_mistakes
from classifier.engine.marks import Verdict
from classifier.engine.worksheet import Mistake

from .models import Practice
from .places import Place

RECENT = 20
MOST_HABITS = 6
# These say nothing about how a student thinks, so there is nothing to aim at.
_AIMLESS = {mistake.code for mistake in (choice.WRONG_OPTION, choice.OPTION_MISSED)}


class Tries(NamedTuple):
    tried: int = 0
    solved: int = 0


@dataclass(frozen=True)
class Habit:
    mistake: Mistake
    sheets: int
    exercise: str  # where it was last made


class _Worked(NamedTuple):
    at: datetime
    exercise: str
    mistakes: set[str]


def tries(place: Place) -> dict[str, Tries]:
    """By exercise, the sheets on which something was checked, and those solved without the solution."""
    sheets = Practice.objects.filter(user=place.user, course=place.course).exclude(checked={})
    counts = sheets.values("exercise").annotate(tried=Count("pk"), done=Count("pk", filter=Q(solved=True)))
    return {row["exercise"]: Tries(row["tried"], row["done"]) for row in counts}


def habits(place: Place) -> tuple[list[Habit], int]:
    """The commonest mistakes on the student's recent sheets, and how many sheets that is."""
    recent = sorted((*_practised(place), *_graded(place)), key=lambda sheet: sheet.at, reverse=True)[:RECENT]
    counts = Counter(code for sheet in recent for code in sorted(sheet.mistakes))
    last = {code: sheet.exercise for sheet in reversed(recent) for code in sheet.mistakes}
    ranked = worth_practising(code for code, _ in counts.most_common())[:MOST_HABITS]
    return [Habit(mistake, counts[mistake.code], last[mistake.code]) for mistake in ranked], len(recent)


def worth_practising(codes: Iterable[str]) -> list[Mistake]:
    known = known_mistakes()
    return [known[code] for code in dict.fromkeys(codes) if code in known and code not in _AIMLESS]


def mistakes_in(marking: Marking) -> list[str]:
    return [
        step.mistakes[0]
        for step in briefs(marking.summary)
        if step.verdict is Verdict.WRONG and step.mistakes
    ]


def _practised(place: Place) -> Iterator[_Worked]:
    sheets = Practice.objects.filter(user=place.user).exclude(checked={}).order_by("-pk")
    for at, exercise, mistakes in sheets.values_list("started_at", "exercise", "mistakes")[:RECENT]:
        yield _Worked(at, exercise, set(mistakes))


def _graded(place: Place) -> Iterable[_Worked]:
    """The student's graded sheets in this course whose feedback is out, with all their attempts."""
    if not (place.access and place.access.enrolment):
        return ()
    now = timezone.now()
    told = [each for each in place.access.course.assignments.all() if rules.released(each, now).feedback]
    markings = Marking.objects.current().filter(
        submission__sheet__enrolment=place.access.enrolment, submission__sheet__item__assignment__in=told
    )
    wanted = ("summary", "submission__sheet", "submission__submitted_at", "version__question")
    sheets: dict[int, _Worked] = {}
    for marking in markings.select_related("submission", "version").only(*wanted).order_by("-submission"):
        submission = marking.submission
        sheet = _Worked(submission.submitted_at, str(marking.version.question_id), set())
        sheets.setdefault(submission.sheet_id, sheet).mistakes.update(mistakes_in(marking))
    return sheets.values()
