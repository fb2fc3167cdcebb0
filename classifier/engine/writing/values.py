"""Values as people write them."""

from decimal import Decimal

from ..formula import Number, Value
from ..numbers import Undefined, exact, figures, real, terminates, written
from ..worksheet import Step

FIGURES = 4


def number_text(x: Number, least: int = 0) -> str:
    """x in brief, with at least so many figures where it has to be rounded."""
    if isinstance(x, Decimal) and len(x.as_tuple().digits) <= 12:
        return figures(x, 12)
    if terminates(x):
        return figures(x, 12) if real(x).adjusted() >= 0 else written(x)
    return exact(x, 7) or figures(x, max(least, FIGURES))


def figures_for(step: Step) -> int:
    """How many figures of a step's value are enough to go on from. One with a leeway may need many."""
    return 8 if step.leeway else step.figures + 2


def value_text(value: Value, least: int = 0) -> str:
    """A value in full: `3/7 ≈ 0.4286`, `0.25`, `undefined`, `no, yes`."""
    if isinstance(value, Undefined):
        return "undefined"
    if isinstance(value, frozenset):
        return ", ".join(sorted(value)) or "none"
    text = number_text(value, least)
    places = real(value).adjusted() + 3
    return f"{text} ≈ {figures(value, max(FIGURES, places))}" if "/" in text else text
