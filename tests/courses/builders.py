"""A shared cast, and builders for courses and assignments."""

from dataclasses import dataclass, replace

from bayeslab.accounts.models import User
from bayeslab.courses.creating import add_item, create_assignment, create_course
from bayeslab.courses.models import Course, Enrolment, Role
from classifier.models import Dataset, Question
from classifier.publishing import publish
from tests.engine.problems import TENNIS, TENNIS_SETTINGS, asking


def make_user(username, **fields):
    return User.objects.create_user(username, **{"name": f"Simulated {username}", **fields})


def enrol(course, user, role=Role.STUDENT, **fields):
    return Enrolment.objects.create(course=course, user=user, role=role, **fields)


def make_assignment(course, title="Homework 1", **settings):
    return create_assignment(course, title, **{"published": True, **settings})


def make_question(course, title="Play", **changes):
    """The whole calculation on 14 rows. `changes` are to its Problem, as `variation="generated"`."""
    dataset = Dataset.store(course.bank, "Play", TENNIS)
    problem = replace(asking("whole", TENNIS, TENNIS_SETTINGS), **changes)
    return Question.objects.create(
        bank=course.bank, title=title, dataset=dataset, problem_json=problem.to_json()
    )


def make_item(assignment, title="Play", **changes):
    return add_item(assignment, publish(make_question(assignment.course, title, **changes)))


@dataclass
class Cast:
    course: Course
    other_course: Course
    owner: User
    assistant: User
    student: User
    other_student: User
    outsider: User
    admin: User

    def enrolment(self, user):
        return Enrolment.objects.get(course=self.course, user=user)


def make_cast():
    """A Chicago course with its people, an instructor of another course, and an admin."""
    owner = make_user("owner", is_instructor=True)
    outsider = make_user("outsider", is_instructor=True)
    cast = Cast(
        course=create_course(owner, "Machine Learning", time_zone="America/Chicago"),
        other_course=create_course(outsider, "Statistics"),
        owner=owner,
        assistant=make_user("assistant"),
        student=make_user("student"),
        other_student=make_user("other-student"),
        outsider=outsider,
        admin=make_user("admin", is_staff=True, is_superuser=True),
    )
    enrol(cast.course, cast.assistant, Role.ASSISTANT)
    enrol(cast.course, cast.student)
    enrol(cast.course, cast.other_student)
    return cast
