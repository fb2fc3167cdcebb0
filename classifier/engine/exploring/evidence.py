"""Weight of evidence: ln of how much likelier something is in one class than in another."""

import math
from typing import NamedTuple

from .. import numbers
from ..numbers import Number
from .experiment import Experiment, Term


class Weight(NamedTuple):
    label: str
    ratio: Number | None  # None where the second class's term is zero
    weight: float | None  # infinite where one term is zero; None where both are


class Weighing(NamedTuple):
    first: int  # the class that a positive weight favours
    second: int
    weights: list[Weight]  # of the prior, then of each factor
    total: Weight  # the log of the posterior odds


def weigh(experiment: Experiment) -> Weighing:
    """Between the two likeliest classes, in the dataset's order so that bars keep their sides."""
    scores = experiment.scores
    second, first = sorted(sorted(range(len(scores)), key=lambda at: numbers.real(scores[at]))[-2:])

    def weight(term: Term) -> Weight:
        above, below = term.values[first], term.values[second]
        if not below:
            return Weight(term.label, None, math.inf if above else None)
        ratio = numbers.divide(above, below)
        return Weight(term.label, ratio, float(numbers.ln(ratio)) if ratio else -math.inf)

    return Weighing(first, second, list(map(weight, experiment.terms)), weight(Term("Posterior", scores)))
