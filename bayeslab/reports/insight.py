"""How a class did on an assignment, step by step."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, partial
from math import nan
from typing import NamedTuple

import numpy as np
from django.db.models import F, Q
from numpy.typing import NDArray

from bayeslab.attempts.grading import possible_points
from bayeslab.attempts.history import histories
from bayeslab.attempts.models import Brief, Marking, Override, Sheet, Source, Status, brief
from bayeslab.attempts.scoring import staff_marks
from bayeslab.courses.models import Assignment, Item
from classifier.engine.marks import Verdict
from classifier.models import Variant
from classifier.publishing import worksheet_of

from .gradebook import Student, students_in
from .statistics import Distribution, discriminations, distribution


class Attempt(NamedTuple):
    student: int
    submission: int
    variant: int
    steps: list[str]  # each as `brief` reads it


@dataclass
class StepFigures:
    slot: str
    name: str
    points: float
    credits: NDArray[np.float64]  # a place for each student, NaN if they submitted nothing
    verdicts: dict[Verdict, int] = field(default_factory=lambda: dict.fromkeys(Verdict, 0))
    mistakes: Counter[str] = field(default_factory=Counter)
    discrimination: float | None = None

    @property
    def students(self) -> int:
        return sum(self.verdicts.values())

    @property
    def difficulty(self) -> float:
        """The mean credit, so lower is harder."""
        return float(np.nanmean(self.credits))


class Question(NamedTuple):
    item: Item
    students: int
    steps: list[StepFigures]


class CommonMistake(NamedTuple):
    code: str
    made_by: list[tuple[Student, int]]  # each with a submission that shows it


@dataclass(frozen=True)
class Insight:
    by_status: dict[str, list[Student]]
    scores: Distribution | None
    questions: list[Question]
    mistakes: list[CommonMistake]
    submitters: int


def insight(assignment: Assignment, section: str = "", counted: bool = False) -> Insight:
    """Steps and mistakes come from first attempts, or with `counted` from those that the grades rest on."""
    enrolments = assignment.course.enrolments.students().matching("", section)
    students = students_in(enrolments)
    items = list(assignment.items.filter(voided=False).select_related("version"))
    grades = assignment.grades.filter(enrolment__in=enrolments).values_list("enrolment", "status", "earned")
    statuses = {student: status for student, status, _ in grades}
    by_status: dict[str, list[Student]] = {status: [] for status in Status.values}
    for student in students:
        by_status[statuses.get(student.pk, Status.NOT_STARTED)].append(student)
    possible = Fraction(possible_points(items))
    shares = [earned / possible for _, status, earned in grades if status == Status.GRADED and possible]

    places = {each.pk: at for at, each in enumerate(students) if statuses.get(each.pk) != Status.EXCUSED}
    attempts = _attempts(items, places, counted)
    examples = Variant.objects.in_bulk([theirs[0].variant for theirs in attempts.values()])
    makers: dict[str, dict[int, int]] = defaultdict(dict)
    questions = []
    for item in items:
        if theirs := attempts.get(item.pk):
            steps = _blank_steps(item, examples[theirs[0].variant], len(students))
            _tally(theirs, steps, places, makers)
            questions.append(Question(item, len(theirs), [step for step in steps.values() if step.students]))
    _discriminate([step for question in questions for step in question.steps])
    mistakes = [
        CommonMistake(code, [(students[at], shown) for at, shown in sorted(made.items())])
        for code, made in sorted(makers.items(), key=lambda pair: (-len(pair[1]), pair[0]))
    ]
    submitters = {attempt.student for theirs in attempts.values() for attempt in theirs}
    return Insight(by_status, distribution(shares), questions, mistakes, len(submitters))


def _attempts(items: list[Item], students: dict[int, int], counted: bool) -> dict[int, list[Attempt]]:
    """One for each sheet, by item."""
    chosen = Q(submission__number=F("submission__sheet__counted"))
    if not counted:
        # A paper that was entered again replaces the first entry.
        chosen = Q(submission__number=1) | (chosen & Q(submission__source=Source.PAPER))
    rows = Marking.objects.filter(chosen, submission__sheet__item__in=items).values_list(
        "submission__sheet__item",
        "submission__sheet__enrolment",
        "submission",
        "submission__variant",
        "summary",
        "submission__sheet__overridden",
    )
    found: dict[int, dict[int, Attempt]] = defaultdict(dict)
    given = cache(partial(_staff_marks, items))
    for item, student, submission, variant, summary, overridden in rows.order_by("submission", "pk"):
        if student in students:
            steps = summary.split("|")[1:]
            if overridden:
                steps = [_overruled(step, given().get(submission, {})) for step in steps]
            found[item][student] = Attempt(student, submission, variant, steps)
    return {item: list(theirs.values()) for item, theirs in found.items()}


def _staff_marks(items: list[Item]) -> dict[int, Mapping[str, Override]]:
    """By submission and slot, as they bear on the grade."""
    sheets = Sheet.objects.filter(item__in=items, overridden=True)
    found = histories(sheets, [item.version for item in items], brief=True).values()
    return {pk: marks for history in found for pk, marks in staff_marks(history).items()}


def _overruled(step: str, marks: Mapping[str, Override]) -> str:
    """With staff's credit. Full credit clears a mistake, and less makes a right answer wrong."""
    slot, verdict, credit, mistakes = brief(step)
    if slot not in marks or marks[slot].credit == credit:
        return step
    if marks[slot].credit == 1:
        verdict, mistakes = Verdict.CORRECT, ()
    elif credit == 1:
        verdict = Verdict.WRONG
    return Brief(slot, verdict, marks[slot].credit, mistakes).text


def _blank_steps(item: Item, example: Variant, students: int) -> dict[str, StepFigures]:
    version = item.version
    asked, scheme, steps = version.problem.asked, version.scheme, worksheet_of(example, version).steps
    weight = sum(map(scheme.weight, asked)) + (scheme.why_weight if version.why else 0)
    each = Fraction(item.points) / weight if weight else 0
    return {
        slot: StepFigures(
            slot,
            steps[slot].name if slot in steps else slot,
            float(each * scheme.weight(slot)),
            np.full(students, nan),
        )
        for slot in asked
    }


def _tally(
    attempts: list[Attempt],
    steps: dict[str, StepFigures],
    places: dict[int, int],
    makers: dict[str, dict[int, int]],
) -> None:
    # A class's marks for a step take few forms, so each is read once.
    alike: dict[str, list[int]] = defaultdict(list)
    shown = {}
    for attempt in attempts:
        at = places[attempt.student]
        shown[at] = attempt.submission
        for text in attempt.steps:
            alike[text].append(at)
    for text, students in alike.items():
        slot, verdict, credit, mistakes = brief(text)
        if step := steps.get(slot):
            step.credits[students] = float(credit)
            step.verdicts[verdict] += len(students)
            if mistakes:
                step.mistakes[mistakes[0]] += len(students)
                makers[mistakes[0]] = {at: shown[at] for at in students} | makers[mistakes[0]]


def _discriminate(steps: list[StepFigures]) -> None:
    if steps:
        credits, points = (
            np.array([each.credits for each in steps]).T,
            np.array([each.points for each in steps]),
        )
        for step, value in zip(steps, discriminations(credits, points), strict=True):
            step.discrimination = value
