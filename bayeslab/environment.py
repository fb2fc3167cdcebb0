"""Settings as the environment gives them, each checked. docs/operating.md lists them all."""

import os
import zoneinfo
from email.utils import parseaddr
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured

LOOPBACK = ("localhost", "127.0.0.1", "::1")
# Without these, a request to a database that has gone silent waits a quarter of an hour, or for hours.
POSTGRES_PATIENCE = {
    "connect_timeout": 5,
    "tcp_user_timeout": 15_000,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
}


def data_dir() -> Path:
    folder = Path(os.environ.get("BAYESLAB_DATA_DIR") or platformdirs.user_data_dir("bayeslab", False))
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot make the data folder {folder} ({error.strerror}). Set BAYESLAB_DATA_DIR to another."
        ) from None
    return folder.resolve()


def switch(name: str, default: bool) -> bool:
    text = os.environ.get(name) or str(int(default))
    if text not in ("0", "1"):
        raise ImproperlyConfigured(f"{name} must be 1 (on) or 0 (off), not {text!r}.")
    return text == "1"


def whole_number(name: str, default: int) -> int:
    text = os.environ.get(name) or str(default)
    if not text.isdecimal() or int(text) < 1:
        raise ImproperlyConfigured(f"{name} must be a whole number, 1 or more, not {text!r}.")
    return int(text)


def _address(name: str, schemes: tuple[str, ...], example: str) -> SplitResult | None:
    if not (text := os.environ.get(name)):
        return None
    try:
        url = urlsplit(text.rstrip("/"))
        if url.scheme in schemes and url.hostname and url.port != 0 and not (url.path or url.query):
            return url
    except ValueError:
        pass
    raise ImproperlyConfigured(f"{name} must be an address with no path, such as {example}.")


def public_url() -> SplitResult | None:
    url = _address("BAYESLAB_URL", ("http", "https"), "https://bayes.example.edu")
    if url and url.scheme == "http" and url.hostname not in LOOPBACK:
        raise ImproperlyConfigured(
            "BAYESLAB_URL must start with https://, or passwords would cross the network unencrypted. "
            "docs/deploy.md shows how to put a TLS proxy in front."
        )
    return url


def secret_key() -> str | None:
    key = os.environ.get("BAYESLAB_SECRET_KEY")
    if key and (len(key) < 50 or len(set(key)) < 5):
        raise ImproperlyConfigured(
            "BAYESLAB_SECRET_KEY must be at least 50 random characters. Unset it and BayesLab makes its own."
        )
    return key


def time_zone() -> str:
    name = os.environ.get("BAYESLAB_TIME_ZONE") or "UTC"
    try:
        return zoneinfo.ZoneInfo(name).key
    except zoneinfo.ZoneInfoNotFoundError, ValueError, OSError:
        raise ImproperlyConfigured(
            f"BAYESLAB_TIME_ZONE must be a name such as Europe/London, not {name!r}."
        ) from None


def sqlite_database(path: Path) -> dict[str, Any]:
    """Makes the file if need be, for its owner alone. SQLite would let every user read it."""
    try:
        path.touch(0o600, exist_ok=False)
    except FileExistsError:
        pass
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot write {path} ({error.strerror}). Set BAYESLAB_DATA_DIR to another folder."
        ) from None
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            # Each thread has a connection, and another's write empties its cache, so 250 kB is plenty.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA cache_size=-250",
        },
    }


def postgres_database(url: str) -> dict[str, Any]:
    advice = "The database's address must look like postgres://user:password@host/name."
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured(f"{advice} Unset DATABASE_URL to use SQLite.")
    if find_spec("psycopg") is None:
        raise ImproperlyConfigured("PostgreSQL needs its driver: install bayeslab[postgres].")
    try:
        database: dict[str, Any] = dict(
            dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True)
        )
    except ValueError:
        raise ImproperlyConfigured(f"{advice} Percent-encode any symbol in the password.") from None
    database["OPTIONS"] = {**POSTGRES_PATIENCE, **database.get("OPTIONS", {})}
    return database


def mail_server() -> dict[str, Any]:
    """Django's mail settings, or none where no mail server is set."""
    url = _address("BAYESLAB_SMTP_URL", ("smtp", "smtps"), "smtp://user:password@mail.example.edu:587")
    if url is None:
        return {}
    sender = os.environ.get("BAYESLAB_EMAIL_FROM", "")
    if "@" not in parseaddr(sender)[1]:
        raise ImproperlyConfigured(
            "With BAYESLAB_SMTP_URL, set BAYESLAB_EMAIL_FROM to the sender's address, such as "
            "BayesLab <bayes@example.edu>. A name with a comma in it needs double quotes."
        )
    implicit_tls = url.scheme == "smtps"
    options = {
        "host": url.hostname,
        "port": url.port or (465 if implicit_tls else 587),
        "username": unquote(url.username or ""),
        "password": unquote(url.password or ""),
        "use_ssl": implicit_tls,
        "use_tls": not implicit_tls and url.hostname not in LOOPBACK,
        "timeout": 20,
    }
    return {"MAILERS": {"default": {"OPTIONS": options}}, "DEFAULT_FROM_EMAIL": sender}
