"""Ways for a running site to lose its records for a while."""

import os
import sys
from contextlib import contextmanager

import psycopg
import pytest
from django.db import connection

# What PostgreSQL raises when it cannot extend a file, here after the submission's own row has gone in.
NO_SPACE = """
    CREATE FUNCTION no_space() RETURNS trigger LANGUAGE plpgsql
    AS $$ BEGIN RAISE disk_full USING MESSAGE = 'No space left on device'; END $$;
    CREATE TRIGGER no_space BEFORE UPDATE ON attempts_sheet EXECUTE FUNCTION no_space();
"""


@contextmanager
def full_disk(server):
    if connection.vendor == "postgresql":
        connection.cursor().execute(NO_SPACE)
        try:
            yield
        finally:
            connection.cursor().execute("DROP FUNCTION no_space CASCADE")
        return
    import resource

    def limit_files(size):
        for pid in server.processes():
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    limit_files(0)
    yield
    limit_files(resource.RLIM_INFINITY)


@contextmanager
def lost_database(server, name=None):
    name = name or connection.settings_dict["NAME"]
    connection.close()
    with psycopg.connect(os.environ["TEST_DATABASE_URL"], autocommit=True) as control:
        control.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        try:
            control.execute(
                "SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity WHERE datname = %s", [name]
            )
            yield
        finally:
            control.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")


on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
_on_postgres = pytest.mark.skipif("TEST_DATABASE_URL" not in os.environ, reason="needs a database server")
each_outage = pytest.mark.parametrize(
    "outage", [pytest.param(full_disk, marks=on_linux), pytest.param(lost_database, marks=_on_postgres)]
)
