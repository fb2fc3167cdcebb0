"""What can be wrong with a variant."""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from ..instance import Instance
from ..problem import Problem
from .telling import traps


class Failing(IntEnum):
    """A way to fall short. Its value says how much that matters when no variant is perfect."""

    BLIND_SPOT = 1  # a mistake passes at one of the steps that are meant to catch it
    UNNOTICED = 100  # it passes at all of them
    AIM = 10_000
    FLAW = 1_000_000


class Fault(NamedTuple):
    failing: Failing
    code: str  # of the flaw, the aim or the mistake
    slot: str = ""


def faults(instance: Instance, problem: Problem, figures: int, mistake: str = "") -> Iterator[Fault]:
    """The cheapest to find come first. `mistake` is one to show up besides the major ones."""
    kind, worksheet = problem.kind, instance.worksheet
    for code in kind.flaws(worksheet):
        if code not in problem.aims:
            yield Fault(Failing.FLAW, code)
    for code in problem.aims:
        if not kind.aims[code].holds(instance.settings, instance.data, worksheet):
            yield Fault(Failing.AIM, code)
    codes = {known.code for known in kind.mistakes if known.major or known.code == mistake}
    caught: dict[str, bool] = {}
    for trap in traps(worksheet, problem, codes, figures):
        caught[trap.code] = caught.get(trap.code, False) or trap.catches
        # Most mistakes leave a zero as it is, and a zero may be just what the author wants.
        if not trap.catches and worksheet.key(trap.slot) != 0:
            yield Fault(Failing.BLIND_SPOT, trap.code, trap.slot)
    for code in caught:
        if not caught[code]:
            yield Fault(Failing.UNNOTICED, code)
    if mistake in codes and not caught.get(mistake):
        yield Fault(Failing.AIM, mistake)
