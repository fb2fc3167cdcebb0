"""What can be wrong with a variant."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import IntEnum
from statistics import mean
from typing import NamedTuple

from ..instance import Instance
from ..problem import Problem
from .telling import traps

_MOSTLY = 0.75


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


def gravity(found: Iterable[Fault]) -> int:
    return sum(fault.failing for fault in found)


def faults(instance: Instance, problem: Problem, figures: int, mistake: str = "") -> Iterator[Fault]:
    """The cheapest to find come first. `mistake` is one to show up besides the major ones."""
    kind, worksheet = problem.kind, instance.worksheet
    for code in kind.flaws(worksheet):
        if code not in problem.aims:
            yield Fault(Failing.FLAW, code)
    for code in problem.aims:
        if not kind.aims[code].holds(instance.settings, instance.data, worksheet):
            yield Fault(Failing.AIM, code)
    major = {known.code for known in kind.mistakes if known.major}
    catches: defaultdict[str, list[bool]] = defaultdict(list)
    for trap in traps(worksheet, problem, major | {mistake}, figures):
        catches[trap.code].append(trap.catches)
        # Most mistakes leave a zero as it is, and a zero may be just what the author wants.
        if not trap.catches and trap.code in major and worksheet.key(trap.slot) != 0:
            yield Fault(Failing.BLIND_SPOT, trap.code, trap.slot)
    for code in catches:
        if code in major and not any(catches[code]):
            yield Fault(Failing.UNNOTICED, code)
    if mistake in catches and mean(catches[mistake]) < _MOSTLY:
        yield Fault(Failing.AIM, mistake)
