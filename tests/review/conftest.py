import pytest

from tests.courses.builders import make_assignment
from tests.courses.conftest import cast, owner  # noqa: F401
from tests.review.builders import make_short_item


@pytest.fixture
def item(cast):  # noqa: F811
    return make_short_item(make_assignment(cast.course))
