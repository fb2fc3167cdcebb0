"""A real site, run as its admin would run it: the `bayeslab` command, in processes of its own."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import pytest
import requests

MANAGE = (sys.executable, str(Path(__file__).parent.parent / "manage.py"))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited too long"
        time.sleep(0.05)
    return result


class Visitor(requests.Session):
    """A browser without scripts, which sends the CSRF token with each form."""

    def __init__(self):
        super().__init__()
        self.trust_env = False

    def submit(self, url, **fields):
        self.get(url)
        fields["csrfmiddlewaretoken"] = self.cookies["csrftoken"]
        return self.post(url, data=fields, headers={"Referer": url})


@dataclass
class Server:
    process: subprocess.Popen
    port: int
    log: Path

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def processes(self):
        """The ids of the server and its workers. Linux only."""
        pid = self.process.pid
        return [pid, *map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())]

    def printed(self, pattern):
        """The first group of the pattern, once the server has printed it."""

        def search():
            assert self.process.poll() is None, self.log.read_text()
            return re.search(pattern, self.log.read_text())

        return wait_for(search)[1]


class Site:
    def __init__(self, folder, program=MANAGE, **settings):
        self.folder, self.program = folder, program
        folder.mkdir(parents=True, exist_ok=True)
        # Without cached bytecode, each process would compile the whole project as it starts.
        unwanted = ("BAYESLAB_", "DATABASE_URL", "DJANGO_", "PYTHONDONTWRITEBYTECODE")
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(unwanted)}
        self.env.update(BAYESLAB_DATA_DIR=str(folder / "data"), TMPDIR=str(folder), **settings)

    def run(self, *arguments):
        command = [*self.program, *map(str, arguments)]
        return subprocess.run(
            command, env=self.env, cwd=self.folder, capture_output=True, text=True, timeout=120
        )

    @contextmanager
    def serving(self, command="serve", port=None):
        if sys.platform == "win32":
            pytest.skip("needs process groups")
        port = port or free_port()
        log = self.folder / f"{port}.log"
        with log.open("w") as output:
            process = subprocess.Popen(
                [*self.program, command, "--port", str(port)],
                env=self.env,
                cwd=self.folder,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        try:
            server = Server(process, port, log)
            server.printed("(BayesLab is at|Admin: )")
            yield server
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
