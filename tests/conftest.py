"""The cast that every test may use: `student`, `instructor` and `admin`, or a course's `cast`."""

from random import Random

import pytest
from django.conf import settings
from django.test import Client

from classifier import publishing
from tests.accounts.builders import make_account, make_admin, make_instructor
from tests.courses.builders import make_cast


def pytest_configure():
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    # Tests click faster than any person. Those of the limit itself set their own.
    settings.REQUESTS_PER_SECOND = 10_000
    database = settings.DATABASES["default"]
    # A live server starts a thread for each request, whose connection must not outlive it.
    database["CONN_MAX_AGE"] = 0
    if "sqlite" in database["ENGINE"]:
        # A file, not memory, so that threads have connections of their own and really contend.
        database["TEST"]["NAME"] = str(settings.DATA_DIR / "test.sqlite3")
        database["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"


@pytest.fixture(autouse=True)
def seeded_variants(monkeypatch):
    random = Random(2)
    monkeypatch.setattr(publishing, "_fresh_randomness", lambda: random)


@pytest.fixture
def mailoutbox(mailoutbox, settings):
    """Asking for it gives the site a mail server."""
    settings.MAILERS = {"default": {"BACKEND": "django.core.mail.backends.locmem.EmailBackend"}}
    return mailoutbox


@pytest.fixture
def student(db):
    return make_account("student")


@pytest.fixture
def instructor(db):
    return make_instructor("instructor")


@pytest.fixture
def admin(db):
    return make_admin("admin")


@pytest.fixture
def client_for(db):
    def signed_in(user):
        client = Client()
        client.force_login(user)
        return client

    return signed_in


@pytest.fixture
def cast(db):
    return make_cast()


@pytest.fixture
def owner(cast, client_for):
    """A client signed in as the course's instructor."""
    return client_for(cast.owner)
