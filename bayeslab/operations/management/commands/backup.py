from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from bayeslab.operations import backups


class Command(BaseCommand):
    help = "Copy the whole site, keys included, to one file. The site may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "path", nargs="?", default=".", type=Path, help="a new file, or a folder for a dated one (.)"
        )

    def handle(self, path: Path, **_: Any) -> str:
        if not backups.has_data():
            raise CommandError(
                "This site has no accounts to back up. Check BAYESLAB_DATA_DIR or DATABASE_URL."
            )
        if path.is_dir():
            path /= backups.dated_name("bayeslab")
        backups.back_up(path)
        return f"Wrote {path}. It holds grades and keys, so keep it private."
