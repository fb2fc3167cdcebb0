"""Choosing among the cases that a kind's variation offers."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from random import Random

from ..data import Data
from ..instance import Instance
from ..problem import Problem
from ..refusal import Refusal
from .faults import Fault, faults
from .likeness import fingerprint, is_for_practice

TRIES = 150  # worksheets built for one variant, at most
_LOOKS = 1000  # cases looked at for one variant, at most
_REPEATS = 60  # so many cases in a row that were already seen mean that there are no others


@dataclass(frozen=True, eq=False)
class Dealer:
    """The variants of one problem. Keep it: what it learns of the problem speeds up later draws."""

    problem: Problem
    dataset: Data | None
    figures: int = 2
    mistake: str = ""  # one that every variant must show up, besides the major ones

    @cached_property
    def own(self) -> Instance:
        return Instance.of(self.problem, self.dataset)

    def draw(self, random: Random, taken: Callable[[str], bool] = lambda fingerprint: False) -> Instance:
        """A variant to be graded, whose fingerprint is not taken unless no sound one is left.

        It never fails: short of a sound variant it gives the best that it met, or else the author's own.
        """
        if not self.problem.variation:
            return self.own
        passed_over: list[tuple[bool, Instance]] = []

        def free() -> Iterator[Instance]:
            for mark, instance in self.cases(random):
                if (is_taken := taken(mark)) or is_for_practice(mark):
                    passed_over.append((is_taken, instance))
                else:
                    yield instance

        def all_in_order() -> Iterator[Instance]:
            yield from islice(free(), TRIES)
            yield from (instance for _, instance in sorted(passed_over, key=lambda pair: pair[0])[:TRIES])

        return self._best(all_in_order()) or self.own

    def sample(self, number: int) -> Instance:
        """A variant to preview: the same one whenever this number is asked for."""
        return self.draw(Random(number))

    def for_practice(self, mistake: str = "") -> "Dealer":
        """A dealer by the kind's first variation, which is the one that changes every number."""
        variation = next(iter(self.problem.kind.variations), "")
        return replace(self, problem=replace(self.problem, variation=variation), mistake=mistake)

    def practise(self, random: Random, taken: Callable[[str], bool] = lambda fingerprint: False) -> Instance:
        """A variant set aside for practice: never the author's own, nor one that is taken."""
        own = fingerprint(self.own)
        cases = self.cases(random) if self.problem.variation else iter(())
        free = (case for mark, case in cases if is_for_practice(mark) and mark != own and not taken(mark))
        if found := self._best(islice(free, TRIES)):
            return found
        raise Refusal("This question has no other numbers to practise on.")

    def cases(self, random: Random) -> Iterator[tuple[str, Instance]]:
        """Unlike cases with their fingerprints, not yet judged. None if the variation is refused."""
        seen: set[str] = set()
        repeats = 0
        try:
            for instance in islice(self.offered(random), _LOOKS):
                mark = fingerprint(instance)
                repeats = repeats + 1 if mark in seen else 0
                if repeats > _REPEATS:
                    return
                if not repeats:
                    seen.add(mark)
                    yield mark, instance
        except Refusal:
            return

    def offered(self, random: Random) -> Iterator[Instance]:
        """What the variation offers. Raises Refusal if it cannot work with the author's settings."""
        problem, kind = self.problem, self.problem.kind
        candidates = kind.variations[problem.variation].candidates
        for settings, data in candidates(self.own.settings, self.dataset, frozenset(problem.aims), random):
            yield Instance(kind.code, settings, kind.narrow(settings, data))

    def require_variants(self) -> None:
        """Raises Refusal if the variation can make nothing that fits."""
        if self.problem.variation and not any(map(self.fits, islice(self.offered(Random(0)), TRIES))):
            raise Refusal(
                "No variant with the same steps can be made in this way. Choose another way to vary "
                "the question, or give everyone the same numbers.",
                "variation",
            )

    def fits(self, instance: Instance) -> bool:
        """Whether it can be worked, and has the steps that the author's own numbers have."""
        try:
            return instance.worksheet.steps.keys() == self.own.worksheet.steps.keys()
        except Refusal:
            return False

    def faults(self, instance: Instance) -> Iterator[Fault]:
        return faults(instance, self.problem, self.figures, self.mistake)

    @cached_property
    def tolerated(self) -> frozenset[Fault]:
        """The faults of the best case in a trial run. Draws settle for as good, and so stay quick."""
        best: frozenset[Fault] | None = None
        for _, instance in islice(self.cases(Random(0)), TRIES):
            if self.fits(instance):
                found = frozenset(self.faults(instance))
                if best is None or _gravity(found) < _gravity(best):
                    best = found
                if not best:
                    break
        return best or frozenset()

    def is_sound(self, instance: Instance) -> bool:
        """Whether it is as good as this problem's variants can be."""
        allowance = _gravity(self.tolerated)
        for fault in self.faults(instance):
            allowance -= fault.failing
            if allowance < 0:
                return False
        return True

    def _best(self, instances: Iterator[Instance]) -> Instance | None:
        unsound = []
        for instance in filter(self.fits, instances):
            if self.is_sound(instance):
                return instance
            unsound.append(instance)
        return min(unsound, key=lambda instance: _gravity(frozenset(self.faults(instance))), default=None)


def _gravity(found: frozenset[Fault]) -> int:
    return sum(fault.failing for fault in found)
