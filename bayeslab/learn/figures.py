"""A lesson's figure: a question's worksheet with its key shown, and controls that change its settings.

A control has a fixed list of stops, so that a figure cannot be set to a student's own homework.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from classifier.content.datasets import read_dataset
from classifier.content.documents import Document, as_text
from classifier.content.settings import read_settings
from classifier.engine.data import Data
from classifier.engine.instance import Instance
from classifier.engine.kind import Kind
from classifier.engine.kinds import kind_named
from classifier.engine.problem import Problem
from classifier.engine.table import listing

MOST_CONTROLS = 4
MOST_STOPS = 12


@dataclass(frozen=True)
class Control:
    label: str
    setting: str
    values: Sequence[Any]
    labels: Sequence[str]
    start: int


@dataclass(frozen=True, eq=False)
class LessonFigure:
    document: Document
    caption: str
    kind: Kind
    data: Data | None
    show: Sequence[str]  # the parts of the working whose values stand beside the picture
    controls: Sequence[Control]

    def stops(self, query: Mapping[str, Any]) -> list[int]:
        """Where a query string puts each control."""
        return [
            {str(stop): stop for stop in range(len(control.values))}.get(
                query.get(f"c{n}", ""), control.start
            )
            for n, control in enumerate(self.controls)
        ]

    def at(self, stops: Sequence[int]) -> Instance:
        """Raises Refusal if the kind cannot work with these settings."""
        table = self.document.table("settings")
        values = dict(table.values)
        for control, stop in zip(self.controls, stops, strict=True):
            value, before = control.values[stop], values.get(control.setting)
            # Several controls may each set one feature of the case.
            merged = isinstance(value, dict) and isinstance(before, dict)
            values[control.setting] = before | value if merged else value
        settings = read_settings(self.kind, Document(table.path, values, table.prefix))
        with table.blaming():
            instance = Instance.of(Problem(self.kind.code, settings), self.data)
            _ = instance.worksheet
        return instance


def parse(text: str) -> Document:
    return Document.parse("The figure", text.encode())


@lru_cache(maxsize=64)
def figure_of(text: str) -> LessonFigure:
    return _read(parse(text))


def check_figure(document: Document) -> None:
    """Raises Refusal unless it can be drawn at each stop of each control."""
    figure = _read(document)
    start = figure.stops({})
    parts = list(dict.fromkeys(step.part for step in figure.at(start).worksheet.steps.values()))
    if unknown := [part for part in figure.show if part not in parts]:
        raise document.refusal("show", f"There is no part “{unknown[0]}”. Use {listing(parts, 30)}.")
    for n, control in enumerate(figure.controls):
        for stop in range(len(control.values)):
            if stop != control.start:
                figure.at([*start[:n], stop, *start[n + 1 :]])


def _read(document: Document) -> LessonFigure:
    document.allow(("caption", "kind", "show", "data", "settings", "controls"))
    code = document.get("kind", str)
    with document.blaming("kind"):
        kind = kind_named(code)
    table = document.table("data")
    if kind.uses_dataset and not {"rows", "counts"} & table.values.keys():
        raise document.refusal("data", "Give the figure its own rows or counts.")
    data = read_dataset("figure", table, {}).data if kind.uses_dataset else None
    controls = document.get("controls", list, [])
    if len(controls) > MOST_CONTROLS or not all(isinstance(each, dict) for each in controls):
        raise document.refusal("controls", f"Give at most {MOST_CONTROLS} tables.")
    read = [
        _control(Document(document.path, each, f"{document.prefix}controls[{n}]."))
        for n, each in enumerate(controls, 1)
    ]
    return LessonFigure(document, document.get("caption", str, ""), kind, data, document.texts("show"), read)


def _control(document: Document) -> Control:
    document.allow(("label", "setting", "values", "labels", "start"))
    values = document.get("values", list)
    if not 2 <= len(values) <= MOST_STOPS:
        raise document.refusal("values", f"Give from 2 to {MOST_STOPS} values.")
    labels = document.texts("labels")
    if not labels and not any(isinstance(value, list | dict | bool) for value in values):
        with document.blaming("values"):
            labels = list(map(as_text, values))
    if len(labels) != len(values):
        raise document.refusal("labels", "Give a label for each value.")
    with document.blaming("start"):
        start = as_text(document.values.get("start", labels[0]))
    if start not in labels:
        raise document.refusal("start", f"Choose one of {listing(labels, MOST_STOPS)}.")
    return Control(document.title("label"), document.get("setting", str), values, labels, labels.index(start))
