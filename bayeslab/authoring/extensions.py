"""Lets a later app keep a folder of the content files. Add it to `PARTS` in `AppConfig.ready()`."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, Protocol

from bayeslab.courses.models import Course
from classifier.content.documents import Document
from classifier.content.folders import Files
from classifier.models import Question

# Given a field and the question file that it names, has that imported too, and returns the question's key.
type QuestionReader = Callable[[str, str], str]


class ReadFile(Protocol):
    def store(self, course: Course, questions: Mapping[str, Question], *, update: bool, publish: bool) -> str:
        """Put it in the course, and say what was done."""


class Part(NamedTuple):
    read: Callable[[Document, QuestionReader], ReadFile]
    write: Callable[[Course, Callable[[Question], str]], Files]  # given how to name a question's file


PARTS: dict[str, Part] = {}  # by folder
