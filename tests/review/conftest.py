import pytest

from tests.courses.builders import make_assignment
from tests.review.builders import make_short_item


@pytest.fixture
def item(cast):
    return make_short_item(make_assignment(cast.course))
