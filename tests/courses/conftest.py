import pytest

from bayeslab.courses.signals import grading_changed


@pytest.fixture
def announced():
    """The arguments of each `grading_changed`."""
    calls = []

    def record(**arguments):
        calls.append(arguments)

    grading_changed.connect(record)
    yield calls
    grading_changed.disconnect(record)
