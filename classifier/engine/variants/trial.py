"""A seeded trial run of a variation, which shows how good its cases can be and how many there are."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from ..instance import Instance
from .faults import Failing, Fault, gravity
from .likeness import fingerprint

_ENOUGH = 5  # faultless cases that end a trial early,
_EASILY = 8  # if they came at least once in so many
_HOPELESS = 50  # cases with none faultless, after which none is expected


@dataclass(frozen=True)
class Trial:
    cases: dict[str, tuple[Instance, frozenset[Fault]]]  # by fingerprint; only those that fit
    times: Counter[str]  # how often each was offered
    ended_early: bool

    @classmethod
    def run(
        cls,
        offered: Iterable[Instance],
        judge: Callable[[Instance], frozenset[Fault] | None],
        *,
        thorough: bool = False,
        one_will_do: bool = False,
    ) -> Trial:
        cases, times = {}, Counter[str]()
        faultless = 0
        for looks, instance in enumerate(offered, 1):
            times[mark := fingerprint(instance)] += 1
            if times[mark] == 1 and (found := judge(instance)) is not None:
                # A copy, so that the worksheet just built is not kept too.
                cases[mark] = Instance(instance.kind_code, instance.settings, instance.data), found
                faultless += not found
            plenty = faultless >= _ENOUGH and faultless * _EASILY >= looks
            if (plenty and not thorough) or (faultless and one_will_do):
                return cls(cases, times, True)
            if not thorough and not faultless and len(cases) >= _HOPELESS:
                break
        return cls(cases, times, False)

    @cached_property
    def tolerated(self) -> frozenset[Fault]:
        """No faults, if any case has none. Else those of a middling case among the best.

        The best differ only in blind spots, and are not worth making every student's numbers the same for.
        """
        ranked = sorted((found for _, found in self.cases.values()), key=gravity)
        if not ranked or not ranked[0]:
            return frozenset()
        tier = gravity(ranked[0]) // Failing.UNNOTICED
        best = [found for found in ranked if gravity(found) // Failing.UNNOTICED == tier]
        return best[len(best) // 2]

    @cached_property
    def sound(self) -> dict[str, Instance]:
        most = gravity(self.tolerated)
        return {mark: instance for mark, (instance, found) in self.cases.items() if gravity(found) <= most}

    def distinct(self) -> int:
        """About how many sound cases there are in all."""
        return population([self.times[mark] for mark in self.sound])


def population(times: list[int]) -> int:
    """About how many things there are, from how often each of those seen recurred (Chao's estimator)."""
    once, twice = times.count(1), times.count(2)
    return len(times) + round(once * (once - 1) / (2 * (twice + 1)))
