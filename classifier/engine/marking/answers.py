"""Reads each blank as its step's type of value."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..formula import Choices, Value
from ..numbers import UNDEFINED
from ..reading import Reading, read_number
from ..refusal import Refusal
from ..scheme import Scheme
from ..table import listing
from ..worksheet import Quantity, Step, Worksheet

NO_OPTION = "none"


@dataclass(frozen=True, slots=True)
class Choice:
    value: Choices
    echo: str


type Answer = Reading | Choice


def read_answer(step: Step, text: str, scheme: Scheme) -> Answer:
    if not step.quantity.is_choice:
        return read_number(text.strip(), scheme.arithmetic)
    if step.quantity is Quantity.CHOICE:
        picked = [_option(step, text)]
    else:
        lines = [part for line in text.splitlines() for part in _parts(step, line) if part.strip()]
        picked = [_option(step, line) for line in lines if line != NO_OPTION or line in step.options]
    return Choice(frozenset(picked), "; ".join(picked) or NO_OPTION)


def unreadable(worksheet: Worksheet, scheme: Scheme, answers: Mapping[str, str]) -> dict[str, str]:
    """A message for each blank that cannot be read."""
    messages = {}
    for slot, text in answers.items():
        if slot in worksheet.steps and text.strip():
            try:
                read_answer(worksheet.steps[slot], text, scheme)
            except Refusal as refusal:
                messages[slot] = str(refusal)
    return messages


def is_among(step: Step, picked: Choices, right: Value) -> bool:
    if right is UNDEFINED:
        return picked == {UNDEFINED.value}
    if not isinstance(right, frozenset):
        return False
    return picked == right if step.quantity is Quantity.CHOICES else picked <= right


def _parts(step: Step, line: str) -> list[str]:
    """A spreadsheet's cell lists options between semicolons, which an option may also hold."""
    return [line] if _plain(line) in map(_plain, step.options) else line.split(";")


def _option(step: Step, text: str) -> str:
    if text in step.options:
        return text
    like = [option for option in step.options if _plain(option) == _plain(text)]
    if len(like) != 1:
        raise Refusal(f"Give one of: {listing(step.options)}.")
    return like[0]


def _plain(text: str) -> str:
    return " ".join(text.replace("−", "-").casefold().split())
