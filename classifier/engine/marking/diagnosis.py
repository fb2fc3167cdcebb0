"""Which known mistakes give a wrong answer, and which of them is likeliest."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from itertools import islice
from typing import NamedTuple

from ..formula import Formula, Span
from ..mistakes import MISCOUNT, POWER_OF_TEN
from ..worksheet import Misstep, Quantity, Step
from .working import Working

_MOST_SUSPECTS = 400
_ROOT_TEN = Decimal(10).sqrt()
_SLIPPED_POINT = "The digits look right, but the decimal point or the % sign has slipped."


class Suspect(NamedTuple):
    """A mistake at the step itself, or at unwritten steps before it."""

    misstep: Misstep
    formula: Formula
    swaps: Mapping[str, Formula]

    def is_direct(self, step: Step) -> bool:
        """Made at the step or its inputs, or a major habit. A further guess does not excuse junk."""
        habit = len(self.swaps) > 1 and self.misstep.mistake.major
        return habit or self.swaps.keys() <= set(step.formula.refs())


class Explanation(NamedTuple):
    suspect: Suspect
    behind: Span | None  # the value that the mistake gives
    rounded: bool = False  # it fits only if unwritten steps were rounded

    @property
    def code(self) -> str:
        return self.suspect.misstep.mistake.code


def suspects(step: Step, working: Working) -> Iterator[Suspect]:
    return islice(_suspects(step, working), _MOST_SUSPECTS)


def slipped_points(step: Step, typed: Decimal, right: Decimal) -> Iterator[Suspect]:
    if typed and right and step.quantity is not Quantity.COUNT:
        shift = (typed / right * _ROOT_TEN).adjusted()  # The nearest power of ten, without a slow logarithm.
        if 0 < abs(shift) <= 3:
            formula = step.formula * Decimal(1).scaleb(shift)
            yield Suspect(POWER_OF_TEN.at(formula, _SLIPPED_POINT), formula, {})


def rank(explained: Mapping[str, list[Explanation]]) -> dict[str, list[Explanation]]:
    """For each wrong step, one explanation for each code: first the code that explains most of the sheet."""
    support = Counter(code for found in explained.values() for code in {e.code for e in found})

    def likeliest_first(found: Iterable[Explanation]) -> list[Explanation]:
        best: dict[str, Explanation] = {}
        for e in sorted(found, key=lambda e: (-support[e.code], e.rounded)):
            best.setdefault(e.code, e)
        return list(best.values())

    return {slot: likeliest_first(found) for slot, found in explained.items()}


def _suspects(step: Step, working: Working) -> Iterator[Suspect]:
    worksheet = working.worksheet
    for misstep in worksheet.missteps(step.slot):
        yield Suspect(misstep, misstep.formula, {})

    # A habit is the same form of the same mistake at every unwritten step of one sort.
    habits: dict[tuple[str, str, int], list[tuple[str, Misstep]]] = {}
    for slot in reversed(working.reach_of(step.slot).unwritten[-_MOST_SUSPECTS:]):
        forms: Counter[str] = Counter()
        for misstep in worksheet.missteps(slot):
            code = misstep.mistake.code
            forms[code] += 1
            habits.setdefault((worksheet.steps[slot].part, code, forms[code]), []).append((slot, misstep))
    for made in habits.values():
        if len(made) > 1 and made[0][1].mistake is not MISCOUNT:
            yield Suspect(made[0][1], step.formula, {slot: misstep.formula for slot, misstep in made})
    for made in habits.values():
        for slot, misstep in made:
            yield Suspect(misstep, step.formula, {slot: misstep.formula})
