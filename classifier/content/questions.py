"""A question's file."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from classifier.engine.data import Data
from classifier.engine.instance import Instance
from classifier.engine.kind import Kind
from classifier.engine.kinds import kind_named
from classifier.engine.problem import Problem
from classifier.engine.refusal import Refusal
from classifier.engine.table import listing
from classifier.engine.variants import checked
from classifier.engine.worksheet import Worksheet
from classifier.models.question import QuestionContent

from .documents import Document, written
from .settings import read_scheme, read_settings, write_scheme, write_settings

MOST_TEXT = 20_000
_FIELDS = (
    *("title", "kind", "dataset", "prompt", "why", "ask", "give", "vary", "aims"),
    *("archived", "version_of", "settings", "marking"),
)
# What the engine calls the fields that a file names otherwise.
_NAMES = {"asked": "ask", "given": "give", "variation": "vary", "weights": "marking.weights"}


@dataclass(frozen=True)
class QuestionFile:
    content: dict[str, Any]  # a question's fields, but for its dataset
    archived: bool


def read_question(document: Document, data: Data | None) -> QuestionFile:
    document.allow(_FIELDS)
    code = document.get("kind", str)
    with document.blaming("kind"):
        kind = kind_named(code)
    if kind.uses_dataset and data is None:
        raise document.refusal("dataset", "Name the dataset's file, without .toml.")
    problem = Problem(kind.code, read_settings(kind, document.table("settings")))
    worksheet = _in_engine(document, kind, lambda: Instance.of(problem, data).worksheet)
    given = _slots(document, "give", [], kind, worksheet)
    asked = _slots(document, "ask", next(iter(kind.presets)), kind, worksheet)
    if not isinstance(document.values.get("ask"), list):
        asked = tuple(slot for slot in asked if slot not in given)
    variation, aims = document.get("vary", str, ""), tuple(document.texts("aims"))
    problem = replace(problem, asked=asked, given=given, variation=variation, aims=aims)
    scheme = read_scheme(document.table("marking"), partial(_slot, worksheet))
    _in_engine(document, kind, lambda: checked(problem, scheme, data))
    content: dict[str, Any] = {
        "title": document.title("title"),
        **{name: _text(document, name) for name in ("prompt", "why")},
    }
    content |= {"problem_json": problem.to_json(), "scheme_json": scheme.to_json()}
    return QuestionFile(content, document.get("archived", bool, False))


def _text(document: Document, name: str) -> str:
    if len(text := document.get(name, str, "").strip()) > MOST_TEXT:
        raise document.refusal(name, f"This is longer than the limit of {MOST_TEXT:,} characters.")
    return text


def _in_engine(document: Document, kind: Kind, work: Callable[[], Any]) -> Any:
    names = _NAMES | {field.name: f"settings.{field.name}" for field in kind.fields}
    try:
        return work()
    except Refusal as refusal:
        field = refusal.field or ""
        raise document.refusal(names.get(field, field), str(refusal)) from None


def _slots(document: Document, name: str, usual: object, kind: Kind, worksheet: Worksheet) -> tuple[str, ...]:
    """A preset's steps, or those listed by slot, by name or by part, in the order of the working."""
    said = document.values.get(name, usual)
    if isinstance(said, str):
        if said not in kind.presets:
            raise document.refusal(name, f"List the steps, or choose one of {', '.join(kind.presets)}.")
        return kind.presets[said].slots(worksheet)
    steps, chosen = document.texts(name), set()
    with document.blaming(name):
        for step in steps:
            part = (
                []
                if step in worksheet.steps
                else [s.slot for s in worksheet.steps.values() if s.part == step]
            )
            chosen.update(part or [_slot(worksheet, step)])
    return tuple(slot for slot in worksheet.steps if slot in chosen)


def _slot(worksheet: Worksheet, step: str) -> str:
    if slot := step if step in worksheet.steps else worksheet.slots_by_name.get(step):
        return slot
    raise Refusal(f"There is no step “{step}”. The steps are {listing(list(worksheet.slots_by_name), 40)}.")


def write_question(question: QuestionContent, dataset: str | None, **more: object) -> bytes:
    problem = question.problem
    return written(
        {
            "title": question.title,
            "kind": problem.kind_code,
            "dataset": dataset,
            **more,
            "prompt": question.prompt or None,
            "why": question.why or None,
            "ask": _preset(question) or problem.asked,
            "give": problem.given or None,
            "vary": problem.variation or None,
            "aims": problem.aims or None,
            "settings": write_settings(problem.kind, problem.settings),
            "marking": write_scheme(question.scheme),
        }
    )


def _preset(question: QuestionContent) -> str:
    problem = question.problem
    worksheet = Instance.of(problem, question.data).worksheet
    return next(
        (code for code, preset in problem.kind.presets.items() if preset.slots(worksheet) == problem.asked),
        "",
    )
