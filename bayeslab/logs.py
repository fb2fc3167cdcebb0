"""Log lines that are safe to keep and to share: no answers, passwords or tokens."""

import logging
import traceback
from types import TracebackType

from django.db import OperationalError
from django.http import HttpRequest


def describe(request: HttpRequest) -> str:
    """A request by its route and ids. Its path and query string may hold a token."""
    match = request.resolver_match
    words = [request.method or "", f"/{match.route}" if match else "(no page)"]
    words += [
        f"{name}={value}" for name, value in (match.kwargs if match else {}).items() if type(value) is int
    ]
    if (user := getattr(request, "_cached_user", None)) and user.pk:
        words.append(f"user={user.pk}")
    return " ".join(words)


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        record = logging.makeLogRecord({**record.__dict__, "exc_text": None})
        if isinstance(request := getattr(record, "request", None), HttpRequest):
            record.msg, record.args = "%s %s", (getattr(record, "status_code", ""), describe(request))
        return super().format(record)

    def formatException(
        self, info: tuple[type[BaseException], BaseException, TracebackType | None] | tuple[None, None, None]
    ) -> str:
        """Where each error arose, and its type. Its message often quotes the input, so that is left out."""
        error = info[1]
        if isinstance(error, OperationalError | OSError):
            return f"{type(error).__name__}: {error}"
        parts: list[str] = []
        while error and len(parts) < 5:
            parts.append("".join(traceback.format_tb(error.__traceback__)) + type(error).__name__)
            error = error.__cause__ or error.__context__
        return "\nwhich led to\n".join(reversed(parts))
