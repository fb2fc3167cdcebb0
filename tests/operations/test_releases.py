"""Each release's backup of a small site, as SQL, restores whole and is marked and graded as it was."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.sites import Site

RELEASES = Path(__file__).parent.parent / "releases"
DUMPS = sorted(RELEASES.glob("*.sql"))
# Django's own links between users, groups and permissions, which BayesLab does not use.
UNUSED = {"accounts_user_groups", "accounts_user_user_permissions", "auth_group_permissions"}


def restore(dump, site):
    """Gives the number of rows in each of the dump's tables."""
    with closing(sqlite3.connect(site.folder / "backup")) as backup:
        backup.executescript(dump.read_text("utf-8"))
        tables = {name for (name,) in backup.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
        tables -= {*UNUSED, "sqlite_sequence"}
        stored = {table: backup.execute(f"SELECT COUNT(*) FROM {table}").fetchone()[0] for table in tables}
    assert all(stored.values())
    restored = site.run("restore", site.folder / "backup")
    assert restored.returncode == 0, restored.stderr
    return stored


def assert_whole_and_graded_alike(site, stored):
    script = f"import runpy; runpy.run_path({str(RELEASES / 'regrade.py')!r})['report']()"
    result = site.run("shell", "--no-imports", "-v0", "-c", script)
    assert result.returncode == 0, result.stderr
    report = json.loads(result.stdout)
    assert report["changed"] == []
    assert {table for table, rows in stored.items() if report["rows"][table] < rows} == set()


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
def test_a_released_site_opens_whole_and_grades_identically(dump, site):
    assert_whole_and_graded_alike(site, restore(dump, site))


def test_a_site_with_a_row_in_every_table_moves_to_postgres_whole(tmp_path, postgres):
    stored = restore(DUMPS[-1], Site(tmp_path))
    site = Site(tmp_path, DATABASE_URL=postgres())
    moved = site.run("move_to_postgres")
    assert moved.returncode == 0, moved.stderr
    assert_whole_and_graded_alike(site, stored)
