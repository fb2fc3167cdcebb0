import pytest
from django.urls import reverse


@pytest.fixture
def url(cast):
    return lambda name, *args: reverse(f"datasets:{name}", args=[cast.course.pk, *args])
