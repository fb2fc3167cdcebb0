"""Starting a practice sheet, and what a student can do to one."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from classifier import prose
from classifier.engine.hints import hint_count
from classifier.engine.marking import mark, unreadable
from classifier.engine.marks import Verdict
from classifier.engine.numbers import ZERO
from classifier.engine.problem import Problem
from classifier.engine.refusal import Refusal
from classifier.engine.variants.telling import traps
from classifier.publishing import practice_instance
from classifier.sheets import Sheet

from .graded import fixed_numbers
from .models import Practice
from .places import Place
from .units import Exercise


def start(place: Place, exercise: Exercise, mistake: str = "") -> Practice:
    """Raises Refusal if the exercise has no numbers to spare."""
    graded = fixed_numbers(place.user, exercise.problem.kind_code)
    instance = practice_instance(exercise.dealer(), mistake, graded)
    return Practice.objects.create(
        user=place.user,
        course=place.course,
        exercise=exercise.key,
        aim=mistake,
        problem_json=exercise.problem.to_json(),
        content=instance.to_json(),
    )


def start_aimed(place: Place, mistake: str, made_in: str) -> Practice:
    """A sheet that shows up the mistake: where it was made if possible, at worst from the built-in course."""
    for where in dict.fromkeys((place, Place(place.user))):
        for exercise in sorted(where.exercises.values(), key=lambda each: each.key != made_in):
            try:
                if _invites(exercise, mistake) or (exercise.key == made_in and where is place):
                    return start(where, exercise, mistake)
            except Refusal:
                continue
    raise Refusal("No exercise is aimed at that mistake. Choose a topic to practise instead.")


def _invites(exercise: Exercise, mistake: str) -> bool:
    problem = exercise.problem
    if all(known.code != mistake for known in problem.kind.mistakes):
        return False
    found = traps(exercise.dealer().own.worksheet, problem, {mistake}, exercise.scheme.figures)
    return any(trap.catches for trap in found)


def sheet_of(practice: Practice, exercise: Exercise, latest: str = "") -> Sheet:
    """The sheet, with a mark at each step that has been checked and not changed since."""
    worksheet, problem = practice.instance.worksheet, Problem.from_json(practice.problem_json)
    scheme, answers = replace(exercise.scheme, hint_cost=ZERO, weights={}), practice.answers
    checked = {slot: text for slot, text in practice.checked.items() if answers.get(slot) == text}
    errors = unreadable(worksheet, scheme, checked)
    marks = None
    if checked:
        # All the answers are marked, so that a step follows through from ones that were never checked.
        marks = mark(worksheet, problem, scheme, answers)
        marks = replace(marks, steps={slot: marks.steps[slot] for slot in checked if slot not in errors})
    return Sheet(
        worksheet,
        problem,
        scheme,
        answers=answers,
        marks=marks,
        errors=errors,
        hints=practice.hints,
        latest=latest if latest in problem.asked else "",
        prompt=prose.render(exercise.prompt),
    )


def check(practice: Practice, answers: Mapping[str, str], slots: Collection[str]) -> None:
    practice.answers = {slot: text for slot, text in answers.items() if text}
    practice.checked |= {slot: text for slot, text in practice.answers.items() if slot in slots}


def take_hint(practice: Practice, blank: Sheet, slot: str) -> None:
    if slot in blank.asked:
        most = hint_count(blank.worksheet, blank.problem, slot)
        practice.hints[slot] = min(practice.hints.get(slot, 0) + 1, most)


def record(practice: Practice, sheet: Sheet) -> None:
    """Save the sheet, with what its marks show of the student's progress."""
    marks = sheet.current_marks
    found = {each.mistakes[0] for each in marks.values() if each.verdict is Verdict.WRONG and each.mistakes}
    practice.mistakes = sorted({*practice.mistakes, *found})
    practice.solved |= sum(each.verdict is Verdict.CORRECT for each in marks.values()) == len(sheet.asked)
    practice.save(update_fields=["answers", "checked", "hints", "mistakes", "solved", "revealed"])
