"""What an author should know before publishing."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from random import Random

from ..data import Data
from ..instance import Instance
from ..problem import Problem
from ..scheme import Scheme
from .checking import checked
from .dealer import Dealer
from .faults import Failing, Fault
from .likeness import RESERVED_SHARE, fingerprint
from .trial import Trial, population

STUDENTS = 1000
_AMPLE = STUDENTS * RESERVED_SHARE // (RESERVED_SHARE - 1)  # with those set aside for practice
_SAMPLES = 4
_LOOKS = 120  # among 1,000 variants, so many show a repeat 999 times in 1,000


@dataclass(frozen=True)
class Caution:
    code: str  # a flaw's, an aim's or a mistake's, or "few-variants"
    message: str


@dataclass(frozen=True)
class Survey:
    cautions: tuple[Caution, ...]
    distinct: int | None  # about how many unlike variants there are; None when ample


def survey(problem: Problem, scheme: Scheme, dataset: Data | None) -> Survey:
    """Raises Refusal where publishing would."""
    checked(problem, scheme, dataset)
    return survey_of(Dealer(problem, dataset, scheme.figures))


def survey_of(dealer: Dealer) -> Survey:
    """For a problem that has been `checked`. Raises Refusal if its variation can make nothing."""
    problem = dealer.problem
    dealer.require_variants()
    if not dealer.problem.varies:
        return Survey(tuple(_cautions(dealer, [dealer.fallback])), 1)
    samples = list(islice(dealer.trial.sound.values(), _SAMPLES)) or [dealer.fallback]
    cautions = [] if dealer.trial.sound and not dealer.tolerated else list(_cautions(dealer, samples))
    distinct = _distinct(dealer)
    if distinct is not None:
        count = "is only one sound variant" if distinct == 1 else f"are only about {distinct} sound variants"
        message = f"There {count}, so in a larger class some students will have the same numbers."
        code, freest = next(iter(problem.kind.variations.items()))
        if code != problem.variation:
            message += f" For more, choose “{freest.title}”."
        cautions.append(Caution("few-variants", message))
    return Survey(tuple(cautions), distinct)


def _cautions(dealer: Dealer, instances: list[Instance]) -> Iterator[Caution]:
    found: dict[Fault, list[Instance]] = {}
    for instance in instances:
        for fault in dealer.faults(instance):
            found.setdefault(fault, []).append(instance)
    kind, varied = dealer.problem.kind, dealer.problem.varies
    titles = {mistake.code: mistake.title for mistake in kind.mistakes}
    told = set()
    for fault in sorted(found, key=lambda fault: -fault.failing):
        if fault.code in told:
            continue
        told.add(fault.code)
        worksheet = found[fault][0].worksheet
        where = "in some variants" if varied else "with these numbers"
        match fault.failing:
            case Failing.FLAW:
                message = "Some variants cannot avoid this. " * varied + kind.flaws(worksheet)[fault.code]
            case Failing.AIM:
                message = f"The aim “{kind.aims[fault.code].title}” cannot be met {where}."
            case Failing.UNNOTICED:
                message = (
                    f"The mistake “{titles[fault.code]}” would pass unnoticed {where}: it gives the "
                    "right answer at every step asked. Change the numbers, or ask more steps."
                )
            case Failing.BLIND_SPOT:
                message = (
                    f"The mistake “{titles[fault.code]}” gives the right answer at "
                    f"{worksheet.steps[fault.slot].name} {where}, though another step catches it."
                )
        yield Caution(fault.code, message)


def _distinct(dealer: Dealer) -> int | None:
    trial = dealer.trial
    if trial.ended_early:
        offered = list(islice(dealer.offered(Random(0)), _LOOKS))
        times = list(Counter(map(fingerprint, offered)).values())
        if max(times) == 1 or population(times) * len(trial.sound) / len(trial.times) > _AMPLE:
            return None
        trial = Trial.run(offered, dealer.judge, thorough=True)
    elif max(trial.times.values()) == 1:
        return None
    return count if (count := trial.distinct()) < _AMPLE else None
