"""A rough forecast of the decision, in floats. Like the sieve, it only steers the search."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ....tally import Feature, Frequencies, Measurements
from ...resemblance import reads_as
from .aims import CERTAIN, CLOSE, FOREGONE, PRIOR_OVERTURNS, SMOOTHING_REVERSES, TIE
from .sieve import density, moments, used_cells
from .source import Source

_MARGIN = 0.04


class Factors(NamedTuple):
    """One feature's share of each class's likelihood."""

    own: list[float]
    otherwise: list[float]  # on the raw counts; or, if the question does not smooth, with 1 added
    lopsided: list[float]  # with k added above the line only


def factors(source: Source, feature: Feature) -> Factors:
    classes = range(len(source.counts.classes))
    if feature.name not in source.query:
        ones = [1.0 for _ in classes]
        return Factors(ones, ones, ones)
    if isinstance(feature, Measurements):
        densities = [density(source.point[feature.name], *moments(source, sums)) for sums in feature.sums]
        return Factors(densities, densities, densities)
    used = used_cells(source, feature)
    presence = not isinstance(feature, Frequencies) and source.conventions.bernoulli
    k = float(source.conventions.k(2 if presence else len(used) or 1))

    def factor(c: int, k: float, below: float) -> float:
        if isinstance(feature, Frequencies):
            times = list(map(int, used))
        elif presence:
            shares = ((row[c] + k) / (feature.sizes[c] + 2 * below or 1) for row in feature.documents)
            return math.prod(p if has else 1 - p for p, has in zip(shares, used, strict=True))
        else:
            times = [source.query_words[feature.name][word.casefold()] for word in feature.vocabulary]
        total = sum(row[c] + below for row in feature.counts) or 1
        return math.prod(((row[c] + k) / total) ** n for row, n in zip(feature.counts, times, strict=True))

    other = 0 if k else 1
    return Factors(*([factor(c, *added) for c in classes] for added in ((k, k), (other, other), (k, 0))))


def is_promising(
    source: Source, sizes: Sequence[int], found: Sequence[Factors], aims: frozenset[str]
) -> bool:
    """Whether the decision meets the aims, is worth working out, and would show up the commonest mistakes."""
    if not source.query:
        return True
    priors = source.priors(sizes)
    likelihoods = _shares([factor.own for factor in found])
    posteriors = _shares([priors, likelihoods])
    *_, second, best = sorted(posteriors)
    winner = posteriors.index(best)
    if FOREGONE in aims:
        return best > float(CERTAIN)
    if TIE in aims:
        return math.isclose(second, best)
    if best > float(CERTAIN) and second:
        return False
    if second > float(CLOSE) * best:
        return False
    if PRIOR_OVERTURNS in aims and likelihoods[winner] == max(likelihoods):
        return False
    otherwise = _shares([priors, *(factor.otherwise for factor in found)])
    if SMOOTHING_REVERSES in aims and otherwise[winner] == max(otherwise):
        return False
    rivals = [likelihoods]
    if any(factor.own != factor.lopsided for factor in found):
        rivals += [otherwise, _shares([priors, *(factor.lopsided for factor in found)])]
    pairs = (pair for rival in rivals for pair in zip(rival, posteriors, strict=True))
    return not any(0 < right < 1 and reads_as(wrong, right, _MARGIN) for wrong, right in pairs)


def _shares(rows: Sequence[Sequence[float]]) -> list[float]:
    products = list(map(math.prod, zip(*rows, strict=True)))
    total = sum(products) or 1
    return [product / total for product in products]
