"""Text files into a course: all of them or, on a refusal, none."""

from collections.abc import Collection
from copy import copy
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction

from bayeslab.accounts.models import User
from bayeslab.courses import editing
from bayeslab.courses.creating import add_item, create_assignment
from bayeslab.courses.models import Assignment, Course
from classifier.content.datasets import DatasetFile, alike, read_dataset
from classifier.content.documents import Document
from classifier.content.folders import PARTS, Files, documents
from classifier.content.questions import QuestionFile, read_question
from classifier.engine.refusal import Refusal
from classifier.models import Dataset, Question, QuestionVersion
from classifier.publishing import publish

from . import extensions
from .assignment_files import ItemEntry, read_items, read_settings


@dataclass
class Imported:
    """The course's records, new or not, by their files' names, and what was done with each."""

    datasets: dict[str, Dataset] = field(default_factory=dict)
    questions: dict[str, Question] = field(default_factory=dict)
    assignments: dict[str, Assignment] = field(default_factory=dict)
    report: list[tuple[str, str]] = field(default_factory=list)  # (path, outcome)


def import_content(
    course: Course,
    files: Files,
    only: Collection[str] | None = None,
    *,
    update: bool = False,
    publish: bool = False,
    by: User | None = None,
) -> Imported:
    """Import everything, or `only` such parts as "assignments/week-1" and whatever they rest on.

    What the course already has, word for word, is not added again. With `update`, a question or assignment
    takes the place of one with its title. Without `publish`, new assignments stay hidden from students.
    """
    job = _Import(course, files, update, publish, by)
    found = [f"{part}/{key}" for part in PARTS for key in job.documents[part]]
    if not found:
        raise Refusal("There is no .toml file in a folder named datasets, questions, assignments or lessons.")
    wanted = [path.removesuffix(".toml") for path in (found if only is None else only)]
    if missing := [path for path in wanted if path not in found]:
        raise Refusal(f"There is no {missing[0]}.toml to import.")
    chosen = {part: [key for key in job.documents[part] if f"{part}/{key}" in wanted] for part in PARTS}
    # Reading is the slow part, so it is done before the database is locked.
    for key in chosen["datasets"]:
        job.read_dataset(key)
    for key in chosen["questions"]:
        job.read_question(key)
    entries = {key: job.read_items(key) for key in chosen["assignments"]}
    further = {
        document.path: part.read(document, job.question_reader(document))
        for name, part in extensions.PARTS.items()
        for document in map(job.documents[name].__getitem__, chosen[name])
    }
    with transaction.atomic():
        for key in job.dataset_files:
            job.store_dataset(key)
        for key in job.question_files:
            job.store_question(key)
        for key in entries:
            job.store_assignment(key, entries[key])
        for path, file in further.items():
            outcome = file.store(course, job.done.questions, update=update, publish=publish)
            job.done.report.append((path, outcome))
    return job.done


class _Import:
    def __init__(self, course: Course, files: Files, update: bool, publish: bool, by: User | None) -> None:
        self.course, self.files, self.update, self.publish, self.by = course, files, update, publish, by
        self.documents = {part: documents(files, part) for part in PARTS}
        self.dataset_files: dict[str, DatasetFile] = {}
        self.question_files: dict[str, QuestionFile] = {}
        self.done = Imported()
        # What the course had before. Each record stands for one file at most.
        self.old_datasets = list(course.bank.datasets.order_by("pk"))
        self.old_questions = list(course.bank.questions.order_by("pk"))
        self.old_assignments = list(course.assignments.all())

    def _named(self, document: Document, name: str, part: str, key: str) -> str:
        if key and key not in self.documents[part]:
            raise document.refusal(name, f"There is no {part}/{key}.toml.")
        return key

    def _current(self, key: str) -> str:
        """The question that this file is, or is an earlier version of."""
        return self.documents["questions"][key].get("version_of", str, "") or key

    def read_dataset(self, key: str) -> DatasetFile:
        if key not in self.dataset_files:
            self.dataset_files[key] = read_dataset(key, self.documents["datasets"][key], self.files)
        return self.dataset_files[key]

    def read_question(self, key: str) -> None:
        if key in self.question_files:
            return
        document = self.documents["questions"][key]
        if current := self._named(document, "version_of", "questions", document.get("version_of", str, "")):
            if "version_of" in self.documents["questions"][current].values:
                raise document.refusal("version_of", "Name the question itself, not another of its versions.")
            self.read_question(current)
        dataset = self._named(document, "dataset", "datasets", document.get("dataset", str, ""))
        self.question_files[key] = read_question(
            document, self.read_dataset(dataset).data if dataset else None
        )

    def question_reader(self, document: Document) -> extensions.QuestionReader:
        def read(name: str, key: str) -> str:
            self.read_question(self._named(document, name, "questions", key))
            return self._current(key)

        return read

    def read_items(self, key: str) -> list[ItemEntry]:
        document = self.documents["assignments"][key]
        entries = read_items(document)
        seen = set()
        for entry in entries:
            self.read_question(self._named(document, "questions", "questions", entry.question))
            if (current := self._current(entry.question)) in seen:
                raise document.refusal("questions", f"“{current}” is listed twice. Keep one.")
            seen.add(current)
        return entries

    def store_dataset(self, key: str) -> None:
        file = self.dataset_files[key]
        about: dict[str, Any] = {
            "description": file.description,
            "target": file.target,
            "shared": file.shared,
        }
        same = next((d for d in self.old_datasets if d.name == file.name and alike(d.data, file.data)), None)
        if same:
            self.old_datasets.remove(same)
        outcome = self._refreshed(same, about) if same else "added"
        self.done.datasets[key] = same or Dataset.store(self.course.bank, file.name, file.data, **about)
        self.done.report.append((f"datasets/{key}.toml", outcome))

    def _refreshed(self, record: Dataset | Question, values: dict[str, Any]) -> str:
        if not (self.update and _changes(record, values)):
            return "already here"
        _set(record, values).save()
        return "updated"

    def _content(self, key: str) -> dict[str, Any]:
        dataset = self.done.datasets.get(self.documents["questions"][key].get("dataset", str, ""))
        return self.question_files[key].content | {"dataset_id": dataset and dataset.pk}

    def store_question(self, key: str) -> None:
        document, content = self.documents["questions"][key], self._content(key)
        if self._current(key) != key:
            return
        titled = [question for question in self.old_questions if question.title == content["title"]]
        same = [question for question in titled if not _changes(question, content)]
        content["archived"] = self.question_files[key].archived
        if question := next(iter(same or (titled if self.update else ())), None):
            self.old_questions.remove(question)
            outcome = self._refreshed(question, content)
        else:
            question, outcome = self.course.bank.questions.create(**content), "added"
        self.done.questions[key] = question
        self.done.report.append((document.path, outcome))

    def _version(self, key: str) -> QuestionVersion:
        document = self.documents["questions"][key]
        question = self.done.questions[self._current(key)]
        content = self._content(key)
        if same := [version for version in question.versions.all() if not _changes(version, content)]:
            return same[-1]
        with document.blaming():
            return publish(_set(copy(question), content))

    def store_assignment(self, key: str, entries: list[ItemEntry]) -> None:
        document = self.documents["assignments"][key]
        published = document.get("published", bool, False) and self.publish and bool(entries)
        title = document.title("title")
        assignment = next((each for each in self.old_assignments if each.title == title), None)
        settings = read_settings(document, assignment or Assignment(course=self.course))
        if assignment is None:
            assignment = create_assignment(self.course, published=published, **settings)
            outcome = "added and published" if published else "added, unpublished"
            self._fill(assignment, entries)
        else:
            self.old_assignments.remove(assignment)
            outcome = "left as it is, since the course has an assignment with this title"
            if self.update:
                settings["published"] = published or assignment.published
                if changed := _changes(assignment, settings):
                    editing.save_settings(_set(assignment, settings), changed, self.by)
                outcome = " ".join(["updated.", *self._fill(assignment, entries)]).removesuffix(".")
        self.done.assignments[key] = assignment
        self.done.report.append((document.path, outcome))

    def _fill(self, assignment: Assignment, entries: list[ItemEntry]) -> list[str]:
        """Bring the items up to date, short of changing a question under its students. Says what stays."""
        items = {item.version.question_id: item for item in assignment.items.select_related("version")}
        notes = []
        for place, entry in enumerate(entries):
            version = self._version(entry.question)
            if item := items.pop(version.question_id, None):
                editing.set_points(item, entry.points, self.by)
                try:
                    editing.move_to_version(item, version, self.by)
                except Refusal as refusal:
                    notes.append(str(refusal))
            else:
                item = add_item(assignment, version, entry.points, self.by)
                if entry.voided:
                    assignment.items.filter(pk=item.pk).update(voided=True)
            order = list(assignment.items.values_list("pk", flat=True))
            editing.move(assignment.items.all(), item.pk, place - order.index(item.pk))
        return notes + [f"“{item}” is not in the file, but stays." for item in items.values()]


def _changes(record: object, values: dict[str, Any]) -> list[str]:
    return [name for name, value in values.items() if getattr(record, name) != value]


def _set(record: Any, values: dict[str, Any]) -> Any:
    for name, value in values.items():
        setattr(record, name, value)
    return record
