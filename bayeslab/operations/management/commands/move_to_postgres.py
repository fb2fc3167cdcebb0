from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from bayeslab.operations import backups


class Command(BaseCommand):
    help = "Copy the SQLite site in the data folder, whole, to the PostgreSQL database in DATABASE_URL."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--replace", action="store_true", help="replace the data that PostgreSQL has now")

    def handle(self, replace: bool, **_: Any) -> str:
        if not settings.USES_POSTGRES:
            raise CommandError("Set DATABASE_URL to the PostgreSQL database that the site should move to.")
        backups.require_stopped()
        return f"{backups.restore(settings.SQLITE_FILE, replace)} Now serve with this DATABASE_URL."
