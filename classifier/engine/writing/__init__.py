"""Formulas written out, as MathML or as plain text, in symbols or with the numbers in."""

from html import escape

from ..formula import Formula, Value
from ..worksheet import Worksheet
from .notations import MathML, Text
from .values import figures_for, number_text, value_text
from .writer import Known, Writer

__all__ = ["Known", "as_mathml", "as_text", "figures_for", "number_text", "value_mathml", "value_text"]

_TEXT, _MATHML = Text(), MathML()


def as_text(formula: Formula, worksheet: Worksheet, known: Known | None = None) -> str:
    """In symbols; or, given `known`, with the numbers in. A step that it lacks keeps its name."""
    return "".join(Writer(_TEXT, worksheet, known, known is None).pieces(formula)).strip()


def as_mathml(
    formula: Formula, worksheet: Worksheet, known: Known | None = None, labels: bool = False
) -> str:
    """As `as_text`; `labels` keeps each labelled number as its symbol.

    Each term has a <math> of its own, since browsers break no line inside one.
    """
    writer = Writer(_MATHML, worksheet, known, labels or known is None)
    return "<wbr/>".join(map(_MATHML.whole, writer.pieces(formula)))


def value_mathml(value: Value, least: int = 0) -> str:
    """A choice is plain HTML, so that a long one can wrap."""
    text = value_text(value, least)
    return f"<b>{escape(text)}</b>" if isinstance(value, frozenset) else _MATHML.whole(_MATHML.number(text))
