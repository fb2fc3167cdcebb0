"""Each release's backup of a small site, as SQL, restores whole and is marked and graded as it was."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

RELEASES = Path(__file__).parent.parent / "releases"
# Django's own links between users, groups and permissions, which BayesLab does not use.
UNUSED = {"accounts_user_groups", "accounts_user_user_permissions", "auth_group_permissions"}


@pytest.mark.parametrize("dump", sorted(RELEASES.glob("*.sql")), ids=lambda dump: dump.stem)
def test_a_released_site_opens_whole_and_grades_identically(dump, site, tmp_path):
    with closing(sqlite3.connect(tmp_path / "backup")) as backup:
        backup.executescript(dump.read_text("utf-8"))
        tables = {name for (name,) in backup.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
        tables -= {*UNUSED, "sqlite_sequence"}
        stored = {table: backup.execute(f"SELECT COUNT(*) FROM {table}").fetchone()[0] for table in tables}
    assert all(stored.values())

    restored = site.run("restore", tmp_path / "backup")
    assert restored.returncode == 0, restored.stderr
    script = f"import runpy; runpy.run_path({str(RELEASES / 'regrade.py')!r})['report']()"
    result = site.run("shell", "--no-imports", "-v0", "-c", script)
    assert result.returncode == 0, result.stderr
    report = json.loads(result.stdout)
    assert report["changed"] == []
    assert {table for table, rows in stored.items() if report["rows"][table] < rows} == set()
