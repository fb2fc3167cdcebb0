import pytest

from bayeslab.authoring.importing import import_content
from bayeslab.learn import library


@pytest.fixture
def unit(cast):
    """The unit on naïve Bayes, copied into the course."""
    return import_content(cast.course, library.files(), library.unit_files([10]), publish=True)
