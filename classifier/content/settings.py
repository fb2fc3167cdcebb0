"""A kind's settings and a marking scheme, from and to the values of a file."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import Any

from classifier.engine.fields import Field, FieldType, Settings, rational
from classifier.engine.kind import Kind
from classifier.engine.refusal import Refusal
from classifier.engine.scheme import Scheme

from .documents import Document, as_rows, as_text, as_texts

FIGURES = range(1, 9)
MOST_WEIGHT = 1000
_SHARES = ("follow_through", "imprecise", "hint_cost")


def _pairs(value: object) -> list[list[str]]:
    if not isinstance(value, dict):
        raise Refusal('This must be a table, such as { Wind = "weak" }.')
    return [[column, as_text(each)] for column, each in value.items()]


_READERS: dict[FieldType, Callable[[object], object]] = {
    FieldType.LIST: as_texts,
    FieldType.COLUMNS: as_texts,
    FieldType.MATRIX: as_rows,
    FieldType.GRID: as_rows,
    FieldType.QUERY: _pairs,
}


def read_settings(kind: Kind, document: Document) -> Settings:
    fields = {field.name: field for field in kind.fields}
    document.allow(fields)
    return kind.complete({name: _setting(fields[name], document) for name in document.values})


def _setting(field: Field, document: Document) -> object:
    if field.type in (FieldType.INTEGER, FieldType.BOOLEAN):
        return document.get(field.name, int if field.type is FieldType.INTEGER else bool)
    with document.blaming(field.name):
        value = _READERS.get(field.type, as_text)(document.values[field.name])
        if field.type is FieldType.CHOICE and value not in dict(field.choices):
            raise Refusal(f"Choose one of {', '.join(dict(field.choices))}.")
    return value


def write_settings(kind: Kind, settings: Settings) -> dict[str, Any]:
    """Every setting, so that the file means the same whatever the defaults become."""
    values: dict[str, Any] = kind.complete(settings)
    return values | {f.name: dict(values[f.name]) for f in kind.fields if f.type is FieldType.QUERY}


def share(typed: str) -> Fraction:
    """A part of a step's marks, typed as 50%, 0.5 or 1/2."""
    if not 0 <= (value := rational(typed, "", "The share")) <= 1:
        raise Refusal("Give a share from 0% to 100%, such as 50%.")
    return value


def weight(typed: str) -> Fraction:
    if not 0 <= (value := rational(typed, "", "A weight")) <= MOST_WEIGHT:
        raise Refusal(f"Give a weight from 0 to {MOST_WEIGHT:,}.")
    return value


def read_scheme(document: Document, slot_of: Callable[[str], str]) -> Scheme:
    document.allow(("figures", "arithmetic", *_SHARES, "why_weight", "weights"))
    usual, weights = Scheme(), document.table("weights")
    if (figures := document.get("figures", int, usual.figures)) not in FIGURES:
        raise document.refusal("figures", f"Give a number from {FIGURES[0]} to {FIGURES[-1]}.")
    numbers: dict[str, Any] = {}
    for name, read in (dict.fromkeys(_SHARES, share) | {"why_weight": weight}).items():
        if name in document.values:
            with document.blaming(name):
                numbers[name] = read(as_text(document.values[name]))
    by_slot = {}
    for step, typed in weights.values.items():
        with weights.blaming(step):
            by_slot[slot_of(step)] = weight(as_text(typed))
    arithmetic = document.get("arithmetic", bool, usual.arithmetic)
    return replace(usual, weights=by_slot, figures=figures, arithmetic=arithmetic, **numbers)


def write_scheme(scheme: Scheme) -> dict[str, Any]:
    values = scheme.to_json()
    return values | {"weights": dict(sorted(values["weights"].items())) or None}
