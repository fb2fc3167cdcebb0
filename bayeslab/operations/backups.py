"""Backups. On either database, a backup is one SQLite file that holds the whole site, keys included."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils import timezone

from bayeslab.accounts.models import User
from bayeslab.operations.copying import copy_site, sqlite_file
from bayeslab.operations.models import SiteKey
from bayeslab.operations.upgrading import upgrade


def has_data() -> bool:
    return (
        User._meta.db_table in connections[DEFAULT_DB_ALIAS].introspection.table_names()
        and User.objects.exists()
    )


def dated_name(prefix: str) -> str:
    return f"{prefix}-{timezone.localtime():%Y%m%d-%H%M%S}.sqlite3"


def _snapshot(source: Path, copy: Path) -> None:
    """SQLite's own online backup, which holds up no writer."""
    with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(copy)) as duplicate:
        original.backup(duplicate)
        duplicate.execute("PRAGMA journal_mode=DELETE")


def back_up(path: Path) -> None:
    """Write the backup, which appears under its name only once it is whole."""
    if path.exists():
        raise CommandError(f"{path} already exists. Choose another name.")
    site = connections[DEFAULT_DB_ALIAS]
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".bayeslab-") as folder:
            draft = Path(folder, "backup")
            draft.touch(0o600)
            with sqlite_file(draft) as copy:
                if site.vendor == "sqlite":
                    _snapshot(site.settings_dict["NAME"], draft)
                else:
                    upgrade(copy)
                    copy_site(site, copy)
                key = {"value": str(settings.SECRET_KEY)}
                SiteKey.objects.using(copy.alias).update_or_create(pk=1, defaults=key)
            shutil.move(draft, path)
    except (OSError, sqlite3.Error) as error:
        raise CommandError(f"Cannot write {path}: {getattr(error, 'strerror', error)}.") from None


@contextmanager
def _opened(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """A checked, up-to-date copy of a backup. The backup itself is never changed."""
    if not path.is_file():
        raise CommandError(f"There is no file {path}.")
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        draft = Path(folder, "restore")
        try:
            _snapshot(path, draft)
            with closing(sqlite3.connect(draft)) as copy:
                copy.execute(f"SELECT * FROM {SiteKey._meta.db_table}").fetchall()
                if copy.execute("PRAGMA integrity_check").fetchone() != ("ok",):
                    raise sqlite3.DatabaseError("it is damaged")
        except sqlite3.Error as error:
            raise CommandError(f"{path} is not a usable BayesLab backup: {error}.") from None
        with sqlite_file(draft) as source:
            upgrade(source)
            yield source


def restore(path: Path, replace: bool) -> str:
    """Fill the site from a backup, and say what was done. Anything replaced is backed up first."""
    occupied = has_data()
    if occupied and not replace:
        raise CommandError(
            "This site already has data, and nothing was changed. With --replace, all its accounts, "
            "courses and submissions are replaced."
        )
    site, note = connections[DEFAULT_DB_ALIAS], ""
    with _opened(path) as source:
        upgrade(site)
        if occupied:
            back_up(previous := settings.DATA_DIR / dated_name("replaced"))
            note = f" The data that was replaced is in {previous}."
        return f"Copied {copy_site(source, site):,} rows from {path}.{note}"


def require_stopped() -> None:
    """Refuse while a server has the data folder's database open: what it saved next would be lost."""
    if not settings.SQLITE_FILE.exists():
        return
    connections.close_all()  # Django's checks have opened it in this process.
    with closing(sqlite3.connect(settings.SQLITE_FILE, timeout=0)) as database:
        try:
            database.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
        except sqlite3.OperationalError:
            raise CommandError("The site is running, and nothing was changed. Stop it first.") from None
