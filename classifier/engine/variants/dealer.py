"""Choosing among the cases that a kind's variation offers."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from random import Random

from ..data import Data
from ..instance import Instance
from ..problem import Problem
from ..refusal import Refusal
from .faults import Fault, faults, gravity
from .likeness import RESERVED_SHARE, fingerprint, is_for_practice
from .trial import Trial

_BEFORE_A_TRIAL = 12
_SEARCHES = 4  # before a student is given another's numbers, since one can fail by chance
_MOST_TRIES = 200
_MOST_STEPS = 30_000  # built in one search, so that a huge worksheet gets fewer tries


@dataclass(frozen=True, eq=False)
class Dealer:
    """The variants of one problem. Keep it: what it learns of the problem speeds up later draws."""

    problem: Problem
    dataset: Data | None
    figures: int = 2
    mistake: str = ""  # one that every variant must show up, besides the major ones
    _ran_out_at: set[int] = field(default_factory=set, init=False, repr=False)

    @cached_property
    def own(self) -> Instance:
        return Instance.of(self.problem, self.dataset)

    def draw(self, random: Random, taken: Collection[str] = ()) -> Instance | None:
        """A sound variant whose fingerprint is not taken, or None if no more can be found."""
        if not self.problem.varies:
            return None if taken else self.fallback
        # A faultless case is sound whatever the trial would show, so no student need wait for one.
        if "trial" not in vars(self):
            free = (
                case for mark, case in self._cases(random) if not (mark in taken or is_for_practice(mark))
            )
            for instance in islice(free, _BEFORE_A_TRIAL):
                if self.fits(instance) and not any(self.faults(instance)):
                    return instance
        return self._search(random, taken)

    def _search(self, random: Random, taken: Collection[str]) -> Instance | None:
        stock = {} if self.trial.ended_early else self.trial.sound
        free = [mark for mark in stock if mark not in taken]
        if gradable := [mark for mark in free if not is_for_practice(mark)]:
            return stock[random.choice(gradable)]
        # The trial saw only a few of the cases, so those kept for practice wait until a search has failed.
        reserved, met_taken = [stock[mark] for mark in free], False
        if len(taken) in self._ran_out_at:
            return next(iter(reserved), None)

        def unreserved() -> Iterator[Instance]:
            nonlocal met_taken
            for mark, instance in self._cases(random):
                if mark in taken:
                    met_taken = True
                elif is_for_practice(mark):
                    reserved.append(instance)
                else:
                    yield instance

        tried = (case for _ in range(_SEARCHES if taken else 1) for case in islice(unreserved(), self._tries))
        found = next(filter(self.is_sound, tried), None)
        if found is None and met_taken:
            self._ran_out_at.add(len(taken))
        return found or next(filter(self.is_sound, reserved), None)

    def sample(self, number: int) -> Instance:
        """A variant to preview: the same one whenever this number is asked for."""
        return (self.problem.varies and self._search(Random(number), ())) or self.fallback

    @property
    def fallback(self) -> Instance:
        """What everyone gets where numbers do not differ, or when a search finds nothing."""
        return next(iter(self.trial.sound.values()), self.own) if self.problem.variation else self.own

    def for_practice(self, mistake: str = "") -> Dealer:
        """A dealer by the kind's first variation, which is the one that changes every number."""
        variation = next(iter(self.problem.kind.variations), "")
        return replace(self, problem=replace(self.problem, variation=variation), mistake=mistake)

    def may_be_practised(self, instance: Instance) -> bool:
        """Whether practice could have shown this variant, which `draw` gives only as a last resort."""
        alike = self.for_practice().problem.variation == self.problem.variation
        return alike and is_for_practice(fingerprint(instance))

    def practise(self, random: Random, is_taken: Callable[[str], bool] = lambda mark: False) -> Instance:
        """A variant set aside for practice: never the author's own, nor one that is taken."""
        own, second_best = fingerprint(self.own), None
        cases = self._cases(random) if self.problem.variation else iter(())
        for mark, instance in cases:
            if is_for_practice(mark) and mark != own and self.fits(instance) and not is_taken(mark):
                if self.is_sound(instance):
                    return instance
                second_best = instance
        if second_best is None:
            raise Refusal("This question has no other numbers to practise on.")
        return second_best

    def require_variants(self) -> None:
        """Raises Refusal if the variation can make nothing that fits."""
        if self.problem.variation and not any(map(self.fits, self.offered(Random(0)))):
            raise Refusal(
                "No variant with the same steps can be made in this way. Choose another way to vary "
                "the question, or give everyone the same numbers.",
                "variation",
            )

    def offered(self, random: Random, rounds: int = 1) -> Iterator[Instance]:
        """What the variation offers in one search. Raises Refusal if it cannot work with the settings."""
        problem, kind = self.problem, self.problem.kind
        candidates = kind.variations[problem.variation].candidates
        cases = candidates(self.own.settings, self.dataset, frozenset(problem.aims), random)
        for settings, data in islice(cases, self._tries * rounds):
            yield Instance(kind.code, settings, kind.narrow(settings, data))

    def fits(self, instance: Instance) -> bool:
        """Whether it can be worked, and has the steps that the author's own numbers have."""
        try:
            return instance.worksheet.steps.keys() == self.own.worksheet.steps.keys()
        except Refusal:
            return False

    def faults(self, instance: Instance) -> Iterator[Fault]:
        return faults(instance, self.problem, self.figures, self.mistake)

    def judge(self, instance: Instance) -> frozenset[Fault] | None:
        return frozenset(self.faults(instance)) if self.fits(instance) else None

    @cached_property
    def trial(self) -> Trial:
        return Trial.run(self._unless_refused(Random(0)), self.judge, one_will_do=not self.problem.varies)

    @property
    def tolerated(self) -> frozenset[Fault]:
        return self.trial.tolerated

    def is_sound(self, instance: Instance) -> bool:
        """Whether it fits, and is as good as this problem's variants can be."""
        if not self.fits(instance):
            return False
        allowance = gravity(self.tolerated)
        for fault in self.faults(instance):
            allowance -= fault.failing
            if allowance < 0:
                return False
        return True

    @cached_property
    def _tries(self) -> int:
        return max(4, min(_MOST_TRIES, _MOST_STEPS // len(self.own.worksheet.steps)))

    def _unless_refused(self, random: Random, rounds: int = 1) -> Iterator[Instance]:
        try:
            yield from self.offered(random, rounds)
        except Refusal:
            return

    def _cases(self, random: Random) -> Iterator[tuple[str, Instance]]:
        """Unlike cases with their fingerprints, until a long run of repeats shows that no others are left."""
        seen: set[str] = set()
        repeats = 0
        for instance in self._unless_refused(random, RESERVED_SHARE):
            mark = fingerprint(instance)
            repeats = repeats + 1 if mark in seen else 0
            if repeats > self._tries // 2:
                return
            if not repeats:
                seen.add(mark)
                yield mark, instance
