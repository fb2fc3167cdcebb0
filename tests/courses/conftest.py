import pytest

from bayeslab.courses.signals import grading_changed
from tests.courses.rosters import load


@pytest.fixture
def announced():
    """The arguments of each `grading_changed`."""
    calls = []

    def record(**arguments):
        calls.append(arguments)

    grading_changed.connect(record)
    yield calls
    grading_changed.disconnect(record)


@pytest.fixture
def place(cast):
    """On the roster, with an account that nobody has set up."""
    load(cast.course, "Name,Email,Student ID\n=Sim One,sim1@example.edu,007")
    return cast.course.enrolments.get(on_roster=True)
