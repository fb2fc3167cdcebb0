"""What the demo site holds: the built-in course, part-way through a term."""

from datetime import timedelta
from random import Random

from django.db import transaction
from django.utils import timezone

from bayeslab.accounts.models import User
from bayeslab.attempts.models import Marking
from bayeslab.authoring.importing import import_content
from bayeslab.courses import editing
from bayeslab.courses.creating import create_course
from bayeslab.courses.models import Assignment, Course, Enrolment
from bayeslab.learn import library
from bayeslab.review.models import Appeal
from classifier.engine.marks import Verdict
from classifier.publishing import worksheet_of

from .coursework import simulate
from .students import Student

CLASS_SIZE = 60
# Days from now until each is due, and the share of the class that has done it.
TIMETABLE = {
    "07-bayes-theorem": (-12, 0.95),
    "10-naive-bayes": (-3, 0.93),
    "11-smoothing": (3, 0.4),
    "12-numeric-features": (6, 0),
}
APPEALED = "10-naive-bayes"
APPEALS = (
    "I think my method is right here and I only copied a number wrongly. Could you look again?",
    "I worked this the way we did in the lecture. Why has it lost the mark?",
)
DEMO_STUDENT = Student(0.2, frozenset({"prior-omitted", "joint-for-conditional"}), 3, True)


@transaction.atomic
def build(class_size: int = CLASS_SIZE) -> tuple[User, User, User]:
    """Fill an empty site, and return its student, instructor and admin. None has a password."""
    student = User.objects.create_user("student", name="Demo student")
    instructor = User.objects.create_user("instructor", name="Demo instructor", is_instructor=True)
    admin = User.objects.create_superuser("admin", name="Demo admin", is_instructor=True)
    course = create_course(instructor, "Probability and naïve Bayes", term="Demo, with simulated students")
    assignments = import_content(course, library.files(), publish=True).assignments
    random = Random(1)
    simulated = {_enrol(course, number): Student.drawn(random) for number in range(1, class_size + 1)}
    own = Enrolment.objects.create(course=course, user=student, student_id="DEMO")
    for key, (days, share) in TIMETABLE.items():
        _schedule(assignments[key], days, instructor)
        working = {each: habits for each, habits in simulated.items() if random.random() < share}
        if days < 0:
            working[own] = DEMO_STUDENT
        simulate(assignments[key], working, random)
    _appeal(assignments[APPEALED], own)
    return student, instructor, admin


def _enrol(course: Course, number: int) -> Enrolment:
    user = User.objects.create_user(f"simulated-{number:02}", name=f"Simulated student {number:02}")
    section = f"Group {'ABC'[number % 3]}"
    return Enrolment.objects.create(course=course, user=user, section=section, student_id=f"SIM{number:03}")


def _schedule(assignment: Assignment, days: int, by: User) -> None:
    due = timezone.now().replace(hour=17, minute=0, second=0, microsecond=0) + timedelta(days=days)
    assignment.opens_at, assignment.closes_at = due - timedelta(days=8), due + timedelta(days=1)
    assignment.due_at, assignment.published = due, True
    editing.save_settings(assignment, ["opens_at", "due_at", "closes_at", "published"], by)


def _appeal(assignment: Assignment, but_not: Enrolment) -> None:
    markings = Marking.objects.counted().filter(submission__sheet__item__assignment=assignment)
    wrong = markings.with_verdict(Verdict.WRONG).exclude(submission__sheet__enrolment=but_not)
    for marking, reason in zip(wrong.order_by("pk")[::5], APPEALS, strict=False):
        slot = next(slot for slot, step in marking.mark.steps.items() if step.verdict is Verdict.WRONG)
        name = worksheet_of(marking.submission.variant, marking.version).steps[slot].name
        Appeal.objects.create(submission=marking.submission, slot=slot, step_name=name, reason=reason)
