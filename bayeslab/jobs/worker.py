"""Running jobs and periodic tasks. Servers share them out by conditional updates, with no broker."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import asdict
from datetime import timedelta
from functools import partial

from django.db import DatabaseError, InterfaceError, OperationalError, close_old_connections, connection
from django.db.models import F, QuerySet
from django.utils import timezone

from bayeslab.jobs.models import Job, Schedule
from bayeslab.jobs.queue import HANDLERS, PERIODIC, Periodic, Result
from classifier.engine.refusal import Refusal

LEASE = timedelta(seconds=20)
MAX_STARTS = 5
RARE = timedelta(minutes=4)
BROKEN = "This could not be finished because of a fault on the server. Try again, then tell your admin."

log = logging.getLogger(__name__)
type Keeper = Callable[[Callable[[], object]], AbstractContextManager[object]]


@contextmanager
def heartbeat(beat: Callable[[], object]) -> Iterator[None]:
    """Call `beat` every second, on a connection of its own, for as long as the block runs."""
    over = threading.Event()

    def keep_beating() -> None:
        while not over.wait(1):
            with suppress(DatabaseError, InterfaceError):
                beat()
            close_old_connections()
        connection.close()

    thread = threading.Thread(target=keep_beating, daemon=True)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()


def claim() -> Job | None:
    """Take the oldest job that is waiting, or whose worker has died."""
    free = Job.objects.filter(state__in=[Job.State.QUEUED, Job.State.RUNNING], held_until__lte=timezone.now())
    for pk in free.order_by("pk").values_list("pk", flat=True)[:5]:
        lease = timezone.now() + LEASE
        if free.filter(pk=pk).update(state=Job.State.RUNNING, held_until=lease, starts=F("starts") + 1):
            return Job.objects.get(pk=pk)
    return None


def _held(job: Job) -> QuerySet[Job]:
    """The job's row, unless another worker has since taken it over."""
    return Job.objects.filter(pk=job.pk, starts=job.starts, state=Job.State.RUNNING)


def _renew(job: Job) -> None:
    _held(job).update(held_until=timezone.now() + LEASE, done=job.done, total=job.total)


def _finish(job: Job, state: Job.State, result: Result) -> None:
    _held(job).update(**{**asdict(result), "link": result.link or job.link}, state=state, upload=b"")
    log.info("job %s %s %s", job.pk, job.name, state)


def _run(job: Job, keep: Keeper) -> None:
    job.upload = bytes(job.upload)  # PostgreSQL's driver may hand back a memoryview.
    try:
        with keep(partial(_renew, job)):
            result = HANDLERS[job.name](job, **job.arguments)
    except Refusal as refusal:
        _finish(job, Job.State.FAILED, Result(str(refusal), link_text="Go back"))
    else:
        _finish(job, Job.State.DONE, result)


def run_next_job() -> bool:
    """Run one job, if there is one."""
    if (job := claim()) is None:
        return False
    if job.starts > MAX_STARTS:
        _finish(job, Job.State.FAILED, Result(BROKEN, link_text="Go back"))
        return True
    try:
        _run(job, heartbeat)
    except OperationalError, InterfaceError:
        raise  # The database is at fault, not the job, which is taken up again when its lease ends.
    except Exception:
        log.exception("job %s %s broke", job.pk, job.name)
        _finish(job, Job.State.FAILED, Result(BROKEN, link_text="Go back"))
    return True


def run_pending() -> None:
    """Run every waiting job in this thread, letting a handler's error through. For tests."""
    while job := claim():
        _run(job, nullcontext)


def run_if_due(task: Periodic) -> None:
    schedule, _ = Schedule.objects.get_or_create(name=task.name)
    row = Schedule.objects.filter(name=task.name)
    now = timezone.now()
    if schedule.held_until > now or not row.filter(held_until__lte=now).update(held_until=now + LEASE):
        return
    try:
        with heartbeat(lambda: row.update(held_until=timezone.now() + LEASE)):
            task.run()
    finally:
        row.update(held_until=timezone.now() + task.every)


def _run_in_turn(tasks: list[Periodic]) -> None:
    """One that fails is not due again for a while, so it does not keep the others from their turn."""
    for task in tasks:
        run_if_due(task)


def _repeat(step: Callable[[], object], pause: float, stop: threading.Event) -> None:
    while not stop.is_set():
        try:
            wait = 0 if step() else pause
        except Exception:
            log.exception("background work failed and will be tried again")
            connection.close()
            wait = 5
        stop.wait(wait)
    connection.close()


def start(stop: threading.Event) -> list[threading.Thread]:
    """Work until `stop` is set. Each frequent task has a thread, so that nothing slow holds it up."""
    rare = [task for task in PERIODIC if task.every >= RARE]
    steps: list[tuple[Callable[[], object], float]] = [(run_next_job, 0.2), (partial(_run_in_turn, rare), 60)]
    steps += [
        (partial(run_if_due, task), task.every.total_seconds() / 4) for task in PERIODIC if task not in rare
    ]
    threads = [threading.Thread(target=_repeat, args=(*step, stop), daemon=True) for step in steps]
    for thread in threads:
        thread.start()
    return threads
