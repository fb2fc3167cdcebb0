"""A term's work for a class: a few students' sheets are really marked, and the database copies the rest."""

import secrets
from dataclasses import replace
from datetime import timedelta
from random import Random

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.utils import timezone

from bayeslab.accounts.models import User
from bayeslab.attempts.models import AuditEntry, Grade, Marking, Sheet, Submission
from bayeslab.attempts.submitting import open_sheet, record
from bayeslab.courses.creating import add_item, create_course
from bayeslab.courses.models import Enrolment
from bayeslab.demo.students import Student
from classifier.engine.instance import Instance
from classifier.models import Dataset, Question
from classifier.publishing import publish, worksheet_of
from tests.courses.builders import make_assignment, make_user
from tests.engine.problems import MIXED_SETTINGS, TENNIS, TENNIS_SETTINGS, WEATHER, asking

PASSWORD = "a simulated password"
ASSIGNMENTS, QUESTIONS, BLANKS = 20, 5, 20
REALLY_MARKED = 25


def twenty_blanks(course, numeric=False):
    """A published question: the whole calculation, on rows that are generated for each student."""
    data, settings = (WEATHER, MIXED_SETTINGS) if numeric else (TENNIS, TENNIS_SETTINGS)
    problem = asking("whole", data, settings, variation="generated")
    steps = Instance.of(problem, data).worksheet.steps
    extra = [
        slot
        for start in ("likelihood(", "count(Play")
        for slot in steps
        if steps[slot].name.startswith(start)
    ]
    asked = [*problem.asked, *extra][:BLANKS]
    problem = replace(problem, asked=tuple(slot for slot in steps if slot in asked))
    assert len(problem.asked) == BLANKS
    question = Question.objects.create(
        bank=course.bank,
        title="Will they play?",
        prompt="Use **naïve Bayes** to find $P(\\text{Play} \\mid x)$ for the day below.",
        dataset=Dataset.store(course.bank, "Play", data, target="Play"),
        problem_json=problem.to_json(),
    )
    return publish(question)


def sign_in(users, backend=settings.AUTHENTICATION_BACKENDS[0]):
    """A session's key for each user."""
    expires, store = timezone.now() + timedelta(days=1), SessionStore()
    said = ({SESSION_KEY: str(user.pk), HASH_SESSION_KEY: user.get_session_auth_hash()} for user in users)
    sessions = [
        Session(secrets.token_hex(16), store.encode(each | {BACKEND_SESSION_KEY: backend}), expires)
        for each in said
    ]
    return [session.pk for session in Session.objects.bulk_create(sessions)]


@transaction.atomic
def make_class(title, size):
    """A course in which each student has made two attempts at each of 100 questions."""
    course = create_course(make_user(f"instructor-{size}", is_instructor=True), title)
    password = make_password(PASSWORD)
    users = User.objects.bulk_create(
        User(username=f"student-{size}-{n}", name=f"Simulated student {n:04}", password=password)
        for n in range(size)
    )
    students = Enrolment.objects.bulk_create(
        Enrolment(course=course, user=user, on_roster=True, section=f"Group {n % 8}", student_id=f"S{n:06}")
        for n, user in enumerate(users)
    )
    versions = [twenty_blanks(course, numeric=n % 2 == 1) for n in range(QUESTIONS)]
    assignments = [make_assignment(course, f"Homework {n + 1}") for n in range(ASSIGNMENTS)]
    items = [add_item(assignment, version) for assignment in assignments for version in versions]
    random = Random(size)
    for student in students[:REALLY_MARKED]:
        for item in items[:QUESTIONS]:
            _attempt_twice(open_sheet(item, student), random)
    _copy_work(course, assignments[0], students[0])
    assert Submission.objects.filter(sheet__enrolment__course=course).count() == 2 * size * len(items)
    return course


def _attempt_twice(sheet, random):
    version, student = sheet.item.version, Student.drawn(random)
    for each in (student, student.after_feedback(random)):
        record(sheet, each.answers(worksheet_of(sheet.variant, version), version.problem, random))


def _copy_work(course, first_assignment, first_student):
    """Give every other student and assignment the records of one that was really marked."""
    last_sheet, last_submission = (model.objects.latest("pk").pk for model in (Sheet, Submission))
    places = f"""
        courses_assignment a JOIN courses_enrolment e ON e.course_id = a.course_id AND e.role = 'student'
        AND a.course_id = {course.pk}
        AND (a.id > {first_assignment.pk} OR e.id >= {first_student.pk + REALLY_MARKED})
    """
    theirs = f"t.enrolment_id = {first_student.pk} + (e.id + 7 * a.id) % {REALLY_MARKED}"
    for model in (Grade, AuditEntry):
        source = f"{model._meta.db_table} t ON {theirs} AND t.assignment_id = {first_assignment.pk}"
        _copy(
            model,
            f"{places} JOIN {source} ORDER BY a.id, e.id, t.id",
            assignment_id="a.id",
            enrolment_id="e.id",
        )
    _copy(
        Sheet,
        f"""{places} JOIN courses_item i ON i.assignment_id = a.id
        JOIN courses_item f ON f.assignment_id = {first_assignment.pk} AND f.version_id = i.version_id
        JOIN attempts_sheet t ON {theirs} AND t.item_id = f.id ORDER BY a.id, e.id, i.id""",
        item_id="i.id",
        enrolment_id="e.id",
    )
    # Materialised, or the planner may search the copies, which share these variants, for each row.
    marked = f"""WITH marked AS MATERIALIZED (
        SELECT id, variant_id, number FROM attempts_submission
        WHERE id BETWEEN {last_submission - 2 * QUESTIONS * REALLY_MARKED + 1} AND {last_submission}
    )"""
    _copy(
        Submission,
        f"""marked JOIN attempts_sheet s ON s.variant_id = marked.variant_id AND s.id > {last_sheet}
        JOIN attempts_submission t ON t.id = marked.id ORDER BY s.id, t.number""",
        marked,
        sheet_id="s.id",
    )
    _copy(
        Marking,
        f"""marked JOIN attempts_submission s ON s.variant_id = marked.variant_id AND s.number = marked.number
        JOIN attempts_marking t ON t.submission_id = marked.id
        WHERE s.id > {last_submission} ORDER BY s.id""",
        marked,
        submission_id="s.id",
    )


def _copy(model, source, preamble="", **changed):
    """Insert the rows that `source` calls `t`, with some columns changed."""
    columns = [field.column for field in model._meta.fields if not field.primary_key]
    names = ", ".join(f'"{column}"' for column in columns)
    values = ", ".join(changed.get(column, f't."{column}"') for column in columns)
    with connection.cursor() as cursor:
        cursor.execute(
            f"{preamble} INSERT INTO {model._meta.db_table} ({names}) SELECT {values} FROM {source}"
        )
