import os
import secrets

import psycopg
import pytest

from tests.sites import Site


@pytest.fixture
def postgres():
    """Makes empty databases on the throwaway server, and gives each one's URL."""
    if not (url := os.environ.get("TEST_DATABASE_URL")):
        pytest.skip("runs under make test-postgres")
    names = []
    with psycopg.connect(url, autocommit=True) as server:

        def create():
            names.append(f"site_{secrets.token_hex(4)}")
            server.execute(f"CREATE DATABASE {names[-1]}")
            return f"{url.rpartition('/')[0]}/{names[-1]}"

        yield create
        for name in names:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def site(request, tmp_path):
    """A new site, on the kind of database that the suite is running on."""
    if "TEST_DATABASE_URL" in os.environ:
        return Site(tmp_path / "site", DATABASE_URL=request.getfixturevalue("postgres")())
    return Site(tmp_path / "site")
