from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from bayeslab.operations import backups


class Command(BaseCommand):
    help = "Fill the site from a backup. Stop its servers first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path, help="a file written by `bayeslab backup`")
        parser.add_argument("--replace", action="store_true", help="replace the data that the site has now")

    def handle(self, path: Path, replace: bool, **_: Any) -> str:
        backups.require_stopped()
        return backups.restore(path, replace)
