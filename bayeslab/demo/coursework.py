"""A simulated class's work on an assignment, marked and graded as anyone's is, but stored in bulk."""

from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta
from random import Random

from django.utils import timezone

from bayeslab.attempts import grading
from bayeslab.attempts.models import Marking, Sheet, Submission
from bayeslab.attempts.submitting import mark_answers
from bayeslab.courses.models import Assignment, Enrolment, Item
from classifier.publishing import deal, worksheet_of

from .students import Student

WRITTEN_ANSWERS = (
    "The smoothed one. Without it a single empty cell decides everything, whatever the other features say.",
    "Smoothing, because five rows are too few to be sure that something never happens.",
    "The unsmoothed one, because it uses the real data.",
    "Neither very much: the smoothed scores are close, and there are only ten rows.",
)


def simulate(assignment: Assignment, students: Mapping[Enrolment, Student], random: Random) -> None:
    """Each of these students works through the assignment, though a weak one may stop part-way."""
    assert assignment.opens_at and assignment.due_at and assignment.closes_at
    items = list(assignment.items.select_related("version__dataset"))
    shared = {item: deal(item.version) for item in items if not item.version.problem.varies}
    end = min(assignment.due_at, timezone.now()) - timedelta(hours=3)
    sheets: list[Sheet] = []
    markings: list[Marking] = []
    for enrolment, student in students.items():
        at = end - (end - assignment.opens_at) * random.random() ** 2
        if assignment.closes_at < timezone.now() and random.random() < student.weakness / 8:
            at = assignment.due_at + timedelta(hours=random.uniform(1, 20))
        done = random.randint(1, len(items)) if random.random() < student.weakness / 3 else len(items)
        for item in items[:done]:
            variant = shared.get(item) or deal(item.version)
            sheets.append(sheet := Sheet(enrolment=enrolment, item=item, variant=variant, opened_at=at))
            markings += _attempts(sheet, item, student, at, random)
            at = sheet.saved_at or at
    markings.sort(key=lambda marking: marking.submission.submitted_at)
    Sheet.objects.bulk_create(sheets)
    Submission.objects.bulk_create(marking.submission for marking in markings)
    Marking.objects.bulk_create(markings)
    grading.refresh(assignment, list(students), None, "Simulated work.")


def _attempts(sheet: Sheet, item: Item, student: Student, at: datetime, random: Random) -> Iterator[Marking]:
    version = item.version
    worksheet = worksheet_of(sheet.variant, version)
    why = random.choice(WRITTEN_ANSWERS) if version.why else ""
    for number in (1, 2):
        answers = student.answers(worksheet, version.problem, random)
        if answers == sheet.draft:
            return
        at += timedelta(minutes=random.uniform(3, 14))
        sheet.submitted = sheet.attempts_used = number
        sheet.draft, sheet.saved_at = answers, at
        marking = mark_answers(answers, sheet.variant, version)
        marking.marked_at = at
        marking.submission = Submission(
            sheet=sheet,
            number=number,
            variant=sheet.variant,
            answers=answers,
            why=why,
            key=f"simulated-{number}",
            submitted_at=at,
        )
        yield marking
        if marking.score > 0.85 or random.random() < 0.5:
            return
        student = student.after_feedback(random)
