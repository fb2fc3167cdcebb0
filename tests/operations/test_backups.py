import sqlite3
from contextlib import closing

import pytest
from django.core.management import CommandError, call_command

from bayeslab.accounts.models import User
from bayeslab.attempts.models import Grade
from bayeslab.demo import sample
from bayeslab.jobs.models import Job
from bayeslab.operations.copying import tables
from bayeslab.operations.models import SiteKey
from tests.accounts.builders import make_account

pytestmark = pytest.mark.django_db(transaction=True)


def everything():
    return {
        model._meta.label: list(model._base_manager.order_by("pk").values())
        for model in tables()
        if model is not SiteKey
    }


@pytest.fixture
def backup(tmp_path, settings, student):
    settings.DATA_DIR = tmp_path
    call_command("backup", tmp_path / "copy")
    return tmp_path / "copy"


def test_a_restored_site_has_every_row_and_every_grade_as_it_was(tmp_path, settings):
    sample.build(class_size=3)
    Job.objects.create(name="odd", arguments={"é": [1, None, "1/3"]}, content=bytes(range(256)))
    before = everything()
    call_command("backup", tmp_path / "copy")
    call_command("flush", interactive=False)
    assert not User.objects.exists()
    call_command("restore", tmp_path / "copy")
    assert everything() == before
    assert Grade.objects.filter(points__gt=0).count() >= 3
    assert SiteKey.objects.get().value == settings.SECRET_KEY
    assert make_account().pk > max(user["id"] for user in before["accounts.User"])


def test_nothing_is_overwritten_unasked_and_what_is_replaced_is_kept(backup, tmp_path):
    make_account("later")
    for command in ("backup", "restore"):
        with pytest.raises(CommandError, match="already"):
            call_command(command, backup)
    assert User.objects.filter(username="later").exists()
    call_command("restore", backup, replace=True)
    assert [user.username for user in User.objects.all()] == ["student"]
    with closing(sqlite3.connect(next(tmp_path.glob("replaced-*")))) as kept:
        assert kept.execute("SELECT count(*) FROM accounts_user").fetchone() == (2,)
    assert backup.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b"a,b\n" * 99, lambda b: b[: len(b) // 2]])
def test_a_damaged_backup_changes_nothing(backup, damage):
    backup.write_bytes(damage(backup.read_bytes()))
    with pytest.raises(CommandError, match="not a usable BayesLab backup"):
        call_command("restore", backup, replace=True)
    assert User.objects.count() == 1


def test_a_backup_from_a_later_version_is_refused(backup):
    with closing(sqlite3.connect(backup)) as copy, copy:
        copy.execute("INSERT INTO django_migrations VALUES (NULL, 'accounts', '9999_later', '2099-01-01')")
    with pytest.raises(CommandError, match="newer BayesLab"):
        call_command("restore", backup, replace=True)
