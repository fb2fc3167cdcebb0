"""The built-in course. It is read from its content files, and is in no database until a course copies it."""

from functools import cache, partial
from pathlib import Path

from classifier.content import folders
from classifier.content.datasets import read_dataset
from classifier.content.documents import Document
from classifier.content.questions import read_question
from classifier.engine.problem import Problem
from classifier.engine.scheme import Scheme
from classifier.engine.variants import Dealer, fingerprint

from .lesson_files import lesson_fields
from .models import Lesson
from .units import Exercise, Topic


@cache
def files() -> folders.Files:
    return folders.read(Path(__file__).with_name("course"))


@cache
def documents(part: str) -> dict[str, Document]:
    return folders.documents(files(), part)


@cache
def lessons() -> list[Lesson]:
    """Unsaved, with their numbers for ids."""
    return [Lesson(pk=n, **lesson_fields(file)) for n, file in enumerate(documents("lessons").values(), 1)]


@cache
def topics() -> list[Topic]:
    return [
        Topic(lesson.title, tuple(map(exercise, file.texts("practice"))), lesson.pk)
        for lesson, file in zip(lessons(), documents("lessons").values(), strict=True)
    ]


@cache
def exercise(key: str) -> Exercise:
    document = documents("questions")[key]
    dataset = document.get("dataset", str, "")
    data = read_dataset(dataset, documents("datasets")[dataset], files()).data if dataset else None
    content = read_question(document, data).content
    problem, scheme = Problem.from_json(content["problem_json"]), Scheme.from_json(content["scheme_json"])
    dealer = cache(partial(Dealer, problem, data, scheme.figures))
    return Exercise(key, content["title"], content["prompt"], problem, scheme, dealer)


@cache
def fixed_examples(kind: str) -> frozenset[str]:
    """The fingerprints of the exercises of this kind that have the same numbers for everyone."""
    return frozenset(
        fingerprint(exercise(key).dealer().own)
        for key, document in documents("questions").items()
        if document.values["kind"] == kind and "vary" not in document.values
    )


def unit_files(numbers: list[int]) -> list[str]:
    """What to import for these units. A unit's lesson and its assignment have the same file name."""
    keys = [key for number, key in enumerate(documents("lessons"), 1) if number in numbers]
    shared = [key for key, file in documents("datasets").items() if file.get("shared", bool, False)]
    units = [f"{part}/{key}" for part in ("lessons", "assignments") for key in keys]
    return units + [f"datasets/{key}" for key in shared]
