"""The built-in course."""

from functools import cache
from pathlib import Path

from classifier.content import folders


@cache
def files() -> folders.Files:
    return folders.read(Path(__file__).with_name("course"))
