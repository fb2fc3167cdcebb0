"""What an instructor may want of every variant, and what spoils one."""

from fractions import Fraction

from ....data import Data
from ....fields import Settings
from ....formula import Largest, Ref, Value
from ....kind import Aim
from ....numbers import Undefined
from ....refusal import Refusal
from ....worksheet import Worksheet
from .. import sheet
from ..settings import Conventions

ZERO_COUNT, SMOOTHING_REVERSES, PRIOR_OVERTURNS = "zero-count", "smoothing-reverses", "prior-overturns"
TIE, FOREGONE = "tie", "foregone"
CERTAIN, CLOSE = Fraction(995, 1000), Fraction(95, 100)


def flaws(worksheet: Worksheet) -> dict[str, str]:
    if (found := sheet.flaws(worksheet)) or "prediction" not in worksheet.steps:
        return found
    values = map(worksheet.key, slots_of(worksheet, "posterior"))
    posteriors = sorted(x for x in values if not isinstance(x, frozenset | Undefined))
    if not posteriors[0]:
        return {ZERO_COUNT: "A zero count rules a class out, whatever the other features say."}
    if posteriors[-1] > CERTAIN:
        return {FOREGONE: "One posterior is above 0.995, so most mistakes will not change it."}
    if posteriors[-2] > CLOSE * Fraction(posteriors[-1]):
        return {"near-tie": "The likeliest classes are so close that rounding may decide between them."}
    return {}


def slots_of(worksheet: Worksheet, part: str) -> list[str]:
    return [slot for slot, step in worksheet.steps.items() if step.part == part]


def _has_zero_count(settings: Settings, data: Data | None, worksheet: Worksheet) -> bool:
    return any(worksheet.key(slot) == 0 for slot in slots_of(worksheet, "count"))


def _smoothing_reverses(settings: Settings, data: Data | None, worksheet: Worksheet) -> bool:
    """Against the raw counts; or, in a question that does not smooth, against adding 1."""
    if "prediction" not in worksheet.steps:
        return False
    amount = "0" if Conventions.from_settings(settings).strength else "1"
    try:
        other = sheet.build({**settings, "smoothing": amount, "method": "add-k"}, data)
    except Refusal:
        return False
    return _disagree(worksheet.key("prediction"), other.key("prediction"))


def predicts_otherwise(title: str, part: str) -> Aim:
    """The prediction is not the class that this part alone would favour."""

    def holds(settings: Settings, data: Data | None, worksheet: Worksheet) -> bool:
        if "prediction" not in worksheet.steps:
            return False
        favoured = Largest(worksheet.classes, tuple(map(Ref, slots_of(worksheet, part))))
        return _disagree(worksheet.key("prediction"), favoured.evaluate(worksheet.key))

    return Aim(title, holds)


def _disagree(one: Value, other: Value) -> bool:
    return isinstance(one, frozenset) and isinstance(other, frozenset) and one.isdisjoint(other)


def _asking_for(flaw: str, title: str) -> Aim:
    return Aim(title, lambda settings, data, worksheet: flaw in flaws(worksheet))


AIMS = {
    ZERO_COUNT: Aim("Has a zero count", _has_zero_count),
    SMOOTHING_REVERSES: Aim("Smoothing reverses the decision", _smoothing_reverses),
    PRIOR_OVERTURNS: predicts_otherwise("The prior overturns the likelihood", "likelihood"),
    TIE: _asking_for(TIE, "The likeliest classes tie"),
    FOREGONE: _asking_for(FOREGONE, "One class is all but certain"),
}
