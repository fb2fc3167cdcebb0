"""What the kinds about a PMF share: its figures, hand-friendly random PMFs, and a mistake."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from random import Random
from typing import NamedTuple

from ..formula import Given, Ref
from ..worksheet import Figure, Mistake

EQUALLY_LIKELY = Mistake("equally-likely-assumed", "Took unequal chances to be equal")


class Series(NamedTuple):
    title: str
    heights: tuple[Ref | Given, ...]


@dataclass(frozen=True)
class Bars(Figure):
    """One or two PMFs over the same values. With a mean, the values are numbers and are drawn to scale."""

    axis: str
    labels: tuple[str, ...]
    series: tuple[Series, ...]
    positions: tuple[Fraction, ...] = ()
    mean: Ref | None = None


@dataclass(frozen=True)
class Outcomes(Figure):
    """The outcomes that were to be counted, set out for the worked solution only."""

    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]  # the first cell of each is its heading


def random_pmf(size: int, parts: int, random: Random) -> list[Fraction]:
    """So many positive multiples of 1/parts that add up to 1."""
    cuts = [0, *sorted(random.sample(range(1, parts), size - 1)), parts]
    return [Fraction(high - low, parts) for low, high in pairwise(cuts)]
