import gc
import sys
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from bayeslab.demo import links, sample
from bayeslab.operations import server

ADVICE = "Open a link to sign in. Ctrl+C stops the demo and discards its data."


class Command(BaseCommand):
    help = "Serve a sample course to this machine only, from a temporary data folder."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", default=8000, type=server.port_number, help="the port (8000)")

    def handle(self, port: int, **_: Any) -> None:
        if not settings.DEMO:
            raise CommandError("Start the demo with `bayeslab demo`, which keeps it apart from a real site.")
        address = server.free_address("127.0.0.1", port)
        # Looking for garbage among the many worksheets would take a quarter of the wait.
        gc.disable()
        server.migrate()
        paths = zip(("Student", "Instructor", "Admin"), links.issue(sample.build()), strict=True)
        gc.enable()
        lines = [f"{role}: http://{address}:{port}{path}" for role, path in paths]

        def announce() -> None:
            print(*lines, sep="\n", flush=True)
            if sys.stderr.isatty():
                print(ADVICE, file=sys.stderr)

        server.run(address, port, announce)
