"""A course's content, or part of it, as text files."""

from collections.abc import Iterable
from itertools import count

from django.utils.text import slugify

from bayeslab.courses import editing
from bayeslab.courses.models import Assignment, Course, Item
from classifier.content.datasets import write_dataset
from classifier.content.folders import Files
from classifier.content.questions import write_question
from classifier.models import Dataset, Question
from classifier.models.question import QuestionContent

from . import extensions
from .assignment_files import ItemEntry, write_assignment


def export_course(course: Course) -> Files:
    folder = _Folder()
    for dataset in course.bank.datasets.order_by("pk"):
        folder.dataset(dataset)
    for question in course.bank.questions.select_related("dataset").order_by("pk"):
        folder.question(question)
    folder.assignments(course.assignments.all())
    for part in extensions.PARTS.values():
        folder.files.update(part.write(course, folder.question))
    return folder.files


def export_assignment(assignment: Assignment) -> Files:
    folder = _Folder()
    folder.assignments([assignment])
    return folder.files


def export_question(question: Question) -> Files:
    folder = _Folder()
    folder.question(question)
    return folder.files


def file_name(title: str) -> str:
    return slugify(title, allow_unicode=True)[:60].strip("-") or "untitled"


def numbered_name(title: str, number: int, among: int) -> str:
    """A file name that sorts into its place."""
    return f"{number:0{max(2, len(str(among)))}}-{file_name(title)}"


class _Folder:
    """Each record is written once, after whatever it rests on, and is then known by its file's name."""

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        self._keys: dict[Dataset | QuestionContent, str] = {}

    def dataset(self, dataset: Dataset) -> str:
        if dataset not in self._keys:
            self._keys[dataset] = self._free("datasets", file_name(dataset.name))
            self.files.update(write_dataset(self._keys[dataset], dataset))
        return self._keys[dataset]

    def question(self, question: Question) -> str:
        return self._content(question, file_name(question.title), archived=question.archived or None)

    def assignments(self, assignments: Iterable[Assignment]) -> None:
        listed = list(assignments)
        for number, assignment in enumerate(listed, 1):
            items = assignment.items.select_related("version__question__dataset", "version__dataset")
            entries = [ItemEntry(self._version(item), item.points, item.voided) for item in items]
            key = numbered_name(assignment.title, number, len(listed))
            self.files[f"assignments/{key}.toml"] = write_assignment(assignment, entries)

    def _version(self, item: Item) -> str:
        key = self.question(item.version.question)
        if not editing.is_outdated(item):
            return key
        return self._content(item.version, f"{key}-version-{item.version.number}", version_of=key)

    def _content(self, content: QuestionContent, name: str, **more: object) -> str:
        if content not in self._keys:
            key = self._keys[content] = self._free("questions", name)
            dataset = self.dataset(content.dataset) if content.dataset else None
            self.files[f"questions/{key}.toml"] = write_question(content, dataset, **more)
        return self._keys[content]

    def _free(self, part: str, name: str) -> str:
        names = (f"{name}-{number}" if number > 1 else name for number in count(1))
        return next(each for each in names if f"{part}/{each}.toml" not in self.files)
