"""Declaring and asking for background work. Each app's `tasks.py` is imported at start-up.

    @handler("review.regrade")
    def regrade(job: Job, question_id: int) -> Result: ...

    return redirect(enqueue("review.regrade", owner=user, title="Regrading", question_id=7))

A job is run again from the start if its server dies, so a handler must be safe to repeat. It should write
in short transactions: on SQLite, every submission waits for an open one. A `Refusal` fails the job
with its message.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from bayeslab.accounts.models import User
from bayeslab.jobs.models import Job


@dataclass(frozen=True)
class Result:
    """What the owner is shown at the end: a message, and perhaps a link or a file to download."""

    message: str
    link: str = ""
    link_text: str = "Continue"
    filename: str = ""
    content: bytes = b""


@dataclass(frozen=True)
class Periodic:
    name: str
    every: timedelta
    run: Callable[[], object]


HANDLERS: dict[str, Callable[..., Result]] = {}
PERIODIC: list[Periodic] = []


def handler[H: Callable[..., Result]](name: str) -> Callable[[H], H]:
    def register(function: H) -> H:
        HANDLERS[name] = function
        return function

    return register


def periodic[P: Callable[[], object]](*, seconds: int) -> Callable[[P], P]:
    """Run a function again and again, this long after its last run ended, on one server at a time."""

    def register(function: P) -> P:
        name = f"{function.__module__}.{function.__name__}"
        PERIODIC.append(Periodic(name, timedelta(seconds=seconds), function))
        return function

    return register


def enqueue(
    name: str, /, *, owner: User | None, title: str, back: str = "", upload: bytes = b"", **arguments: object
) -> Job:
    """Queue a job, as part of the current transaction.

    `arguments` go to the handler by way of JSON, and `upload` is there as `job.upload`. `back` is where the
    progress page leads when the result names no link, or the job fails.
    """
    if name not in HANDLERS:
        raise LookupError(f"No handler is registered as {name}")
    return Job.objects.create(
        name=name, owner=owner, title=title, link=back, upload=upload, arguments=arguments
    )
