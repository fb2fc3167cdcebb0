import pytest
from django.urls import reverse

from tests.courses.builders import make_cast


@pytest.fixture
def cast(db):
    return make_cast()


@pytest.fixture
def owner(cast, client_for):
    return client_for(cast.owner)


@pytest.fixture
def url(cast):
    return lambda name, *args: reverse(f"datasets:{name}", args=[cast.course.pk, *args])
