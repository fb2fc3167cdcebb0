"""Running a site: granian's processes answer requests, and this one, their parent, does the jobs."""

import os
import socket
import threading
import time
from argparse import ArgumentTypeError
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, connection, connections
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

from bayeslab.jobs import worker
from bayeslab.operations.models import stored_key
from bayeslab.operations.upgrading import migrator

GRACE_SECONDS = 20
MIGRATION_LOCK = 1763


def port_number(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 65536):
        raise ArgumentTypeError("a port is a number from 1 to 65535")
    return int(text)


def free_address(host: str, port: int) -> str:
    """The host's address, if its port is free. Granian would silently share a port with another site."""
    try:
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        socket.create_server(address[:2], family=family).close()
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise CommandError(
            f"Cannot listen on {host} port {port}: {reason}. Stop what is using it, or choose another --port."
        ) from None
    return str(address[0])


def migrate() -> None:
    """Bring the tables up to date. Servers that start together take turns."""
    if connection.vendor == "postgresql":
        connection.cursor().execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
    executor = migrator(connections[DEFAULT_DB_ALIAS])
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", verbosity=0, interactive=False)
    stored_key()
    connection.close()


def _when_listening(address: str, port: int, announce: Callable[[], object]) -> None:
    own = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
    while True:
        with suppress(OSError), socket.create_connection((own, port), timeout=1):
            break
        time.sleep(0.05)
    announce()


def run(address: str, port: int, announce: Callable[[], object]) -> None:
    """Serve until told to stop, then let requests and jobs in hand finish."""
    server = Granian(
        "bayeslab.wsgi:application",
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        websockets=False,
        workers=settings.WORKERS,
        blocking_threads=4,
        blocking_threads_idle_timeout=600,
        backlog=4096,
        backpressure_timeout=10_000,
        respawn_failed_workers=True,
        workers_kill_timeout=GRACE_SECONDS,
        log_level=LogLevels.error,
        log_dictconfig=deepcopy(settings.LOGGING),
    )
    # Left to itself, glibc keeps each thread's largest block, such as a password hash's 9 MB, for good.
    os.environ.update(MALLOC_MMAP_THRESHOLD_=str(2**21), MALLOC_TRIM_THRESHOLD_=str(2**21))
    # Python runs one thread at a time, so a heap and a BLAS buffer for each would only take memory.
    os.environ.update(MALLOC_ARENA_MAX="1", OPENBLAS_NUM_THREADS="1")
    connection.close()
    stop = threading.Event()
    threads = worker.start(stop)
    threading.Thread(target=_when_listening, args=(address, port, announce), daemon=True).start()
    try:
        server.serve()
    finally:
        stop.set()
        deadline = time.monotonic() + GRACE_SECONDS
        for thread in threads:
            thread.join(deadline - time.monotonic())
