from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from bayeslab.authoring.importing import import_content
from bayeslab.authoring.management.naming import named
from bayeslab.courses.models import Course
from classifier.content import folders
from classifier.engine.refusal import Refusal


class Command(BaseCommand):
    help = "Read datasets, questions and assignments from text files into a course."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("course", help="its title, or the number in its address")
        parser.add_argument("path", type=Path, help="a content folder, a zip of one, or a question's file")
        parser.add_argument(
            "--only", action="append", metavar="FILE", help="such as questions/tennis; may be repeated"
        )
        parser.add_argument(
            "--update", action="store_true", help="replace questions and assignments that have the same title"
        )
        parser.add_argument(
            "--publish", action="store_true", help="publish the assignments whose files say published = true"
        )

    def handle(
        self, course: str, path: Path, only: list[str] | None, update: bool, publish: bool, **_: Any
    ) -> str:
        target = named(Course.objects.all(), course)
        try:
            done = import_content(target, folders.read(path), only, update=update, publish=publish)
        except Refusal as refusal:
            raise CommandError(f"{refusal} Nothing was imported.") from None
        return "\n".join(f"{file}: {outcome}" for file, outcome in done.report)
