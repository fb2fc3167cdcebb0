import pytest

from bayeslab.courses.models import Enrolment
from tests.courses.builders import make_assignment
from tests.review.builders import JOINT, YES, make_short_item, submit


@pytest.fixture
def item(cast):
    return make_short_item(make_assignment(cast.course))


@pytest.fixture
def work(cast, item):
    """The student's slip and its correction, and the other student's answer to another assignment."""
    Enrolment.objects.filter(user=cast.other_student).update(section="B", student_id="00417")
    later = make_short_item(make_assignment(cast.course, "Homework 2"))
    return (
        submit(item, cast.student, JOINT),
        submit(item, cast.student),
        submit(later, cast.other_student, {YES: ""}),
    )
