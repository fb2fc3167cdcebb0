from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from bayeslab.authoring import exporting
from bayeslab.authoring.management.naming import named
from bayeslab.courses.models import Course
from bayeslab.templating import plural
from classifier.content import folders
from classifier.engine.refusal import Refusal


class Command(BaseCommand):
    help = "Write a course's datasets, questions and assignments as text files."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("course", help="its title, or the number in its address")
        parser.add_argument("path", type=Path, help="a folder, or a name ending in .zip")
        part = parser.add_mutually_exclusive_group()
        part.add_argument("--assignment", help="only this one (title or number), with what it needs")
        part.add_argument("--question", help="only this one (title or number), with its dataset")

    def handle(self, course: str, path: Path, assignment: str, question: str, **_: Any) -> str:
        source = named(Course.objects.all(), course)
        try:
            if assignment:
                files = exporting.export_assignment(named(source.assignments.all(), assignment))
            elif question:
                files = exporting.export_question(named(source.bank.questions.all(), question))
            else:
                files = exporting.export_course(source)
            if path.suffix.lower() == ".zip":
                path.write_bytes(folders.zipped(files))
            else:
                for other in folders.write(files, path):
                    self.stdout.write(f"Left {other}, which is not part of this export.")
        except (Refusal, OSError) as error:
            raise CommandError(error) from None
        return f"Wrote {plural(len(files), 'file')} to {path}."
