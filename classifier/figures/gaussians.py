"""The geometry of Gaussian curves: their outlines, and where each class is the likeliest."""

import math
from collections.abc import Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np

_REACH = 3.6
_STANDARD = [_REACH * step / 18 for step in range(-18, 19)]


class Bell(NamedTuple):
    mean: float
    sd: float

    @property
    def reach(self) -> tuple[float, float]:
        return self.mean - _REACH * self.sd, self.mean + _REACH * self.sd

    def log_height(self, x: float) -> float:
        return -(((x - self.mean) / self.sd) ** 2) / 2 - math.log(self.sd * math.sqrt(math.tau))

    def outline(self) -> tuple[list[float], list[float]]:
        places = 3 - math.floor(math.log10(self.sd))
        xs = [round(self.mean + z * self.sd, places) for z in _STANDARD]
        return xs, [math.exp(self.log_height(x)) for x in xs]


class Region(NamedTuple):
    low: float  # it runs to the next region's
    winner: int


def regions(bells: Sequence[Bell], priors: Sequence[float], low: float, high: float) -> list[Region]:
    """The stretches from low to high in which one class has the largest prior × density."""
    live = {at: math.log(prior) for at, prior in enumerate(priors) if prior}
    crossings = {
        x for a, b in combinations(live, 2) for x in _crossings(bells[a], bells[b], live[a] - live[b])
    }
    found: list[Region] = []
    for left, right in pairwise(sorted({low, high, *(x for x in crossings if low < x < high)})):
        scores = {at: prior + bells[at].log_height((left + right) / 2) for at, prior in live.items()}
        winner = max(scores, key=scores.__getitem__)
        if not found or found[-1].winner != winner:
            found.append(Region(left, winner))
    return found


def _crossings(a: Bell, b: Bell, log_odds: float) -> list[float]:
    """Solved in a's standard units, where a large mean costs no figures."""
    ratio, gap = a.sd / b.sd, (a.mean - b.mean) / b.sd
    roots = np.roots([(ratio**2 - 1) / 2, ratio * gap, gap**2 / 2 + log_odds - math.log(ratio)])
    return [a.mean + a.sd * float(z.real) for z in roots if not z.imag]
