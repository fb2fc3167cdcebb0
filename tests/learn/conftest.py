import pytest

from bayeslab.authoring.importing import import_content
from bayeslab.learn import library
from tests.courses.builders import make_user


@pytest.fixture
def unit(cast):
    """The unit on naïve Bayes, copied into the course."""
    return import_content(cast.course, library.files(), library.unit_files([10]), publish=True)


@pytest.fixture
def alone(db, client_for):
    """A client signed in as someone with no course."""
    return client_for(make_user("alone"))
