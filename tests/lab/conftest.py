import pytest

from classifier.models import Dataset
from tests.engine.problems import TENNIS
from tests.lab.builders import CASE, bench


@pytest.fixture
def learner(cast, client_for):
    return client_for(cast.student)


@pytest.fixture
def tennis(cast):
    return Dataset.store(cast.course.bank, "Tennis", TENNIS, shared=True)


@pytest.fixture
def link(cast, tennis):
    """The textbook case, unsmoothed: 79.5% no."""
    return bench(cast.course, dataset=tennis.pk, smoothing=0, **CASE)
