"""A lesson and its exercises as the pages see them, whether built in or a course's own."""

from collections.abc import Callable
from dataclasses import dataclass

from classifier.engine.problem import Problem
from classifier.engine.scheme import Scheme
from classifier.engine.variants import Dealer


@dataclass(frozen=True)
class Exercise:
    key: str  # its file's name, or its question's id
    title: str
    prompt: str
    problem: Problem
    scheme: Scheme
    dealer: Callable[[], Dealer]


@dataclass(frozen=True)
class Topic:
    title: str
    exercises: tuple[Exercise, ...]
    lesson: int | None = None  # the id of the lesson that teaches it
