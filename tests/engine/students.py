"""Sheets as a faultless student, or one with a single mistake, would type them."""

from classifier.engine.numbers import UNDEFINED, exact, figures, real, rounder
from classifier.engine.worksheet import Quantity


def typed(step, value, digits=None):
    """In full, or rounded to so many figures."""
    if value is UNDEFINED:
        return "undefined"
    if isinstance(value, frozenset):
        return min(value) if step.quantity is Quantity.CHOICE else "\n".join(sorted(value)) or "none"
    if digits and value and step.quantity is not Quantity.COUNT:
        return f"{rounder(digits).plus(real(value)):.{digits - 1}e}"
    return exact(value, 30) or figures(value, 12)


def key_sheet(worksheet, slots):
    return {slot: typed(worksheet.steps[slot], worksheet.key(slot)) for slot in slots}
