import pytest

from bayeslab.courses.signals import grading_changed
from tests.courses.builders import make_cast


@pytest.fixture
def cast(db):
    return make_cast()


@pytest.fixture
def owner(cast, client_for):
    """A client signed in as the course's instructor."""
    return client_for(cast.owner)


@pytest.fixture
def announced():
    """The arguments of each `grading_changed`."""
    calls = []

    def record(**arguments):
        calls.append(arguments)

    grading_changed.connect(record)
    yield calls
    grading_changed.disconnect(record)
