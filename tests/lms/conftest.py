from functools import cache

import jwt.algorithms
import pytest

from tests.courses.builders import make_assignment, make_item
from tests.lms.builders import connect, register
from tests.lms.mock_lms import MockLms

_load_key = cache(jwt.algorithms.load_pem_private_key)


@pytest.fixture(autouse=True)
def quick_keys(monkeypatch):
    """Loading a private key checks its primes, and PyJWT is given one afresh for each token."""
    monkeypatch.setattr(jwt.algorithms, "load_pem_private_key", _load_key)


@pytest.fixture
def lms(db):
    with MockLms() as lms:
        yield register(lms)
    assert lms.gradebook.faults == []


@pytest.fixture
def connection(lms, cast):
    return connect(lms, cast.course)


@pytest.fixture
def item(connection):
    return make_item(make_assignment(connection.course))
