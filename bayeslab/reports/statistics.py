"""The spread of a class's scores, and the classical item analysis of its steps."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from statistics import fmean, median, stdev

import numpy as np
from numpy.typing import NDArray

BANDS = 10
# With fewer students than this a correlation is mostly noise.
FEWEST = 5
_NO_SPREAD = 1e-9

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Distribution:
    """Percentages. A band holds its lower edge, and the last holds 100 too."""

    bands: list[int]
    mean: float
    median: float
    sd: float | None


def distribution(shares: Sequence[Fraction]) -> Distribution | None:
    if not shares:
        return None
    bands = [0] * BANDS
    for share in shares:
        bands[min(int(share * BANDS), BANDS - 1)] += 1
    scores = [100 * float(share) for share in shares]
    return Distribution(bands, fmean(scores), median(scores), stdev(scores) if len(scores) > 1 else None)


def discriminations(credits: Floats, points: Floats) -> list[float | None]:
    """For each step, the correlation of its credit with the student's share of their other steps' points.

    `credits` has a row a student and a column a step, with NaN for a step that was not submitted.
    """
    submitted = ~np.isnan(credits)
    earned, possible = np.nansum(credits * points, axis=1), (submitted * points).sum(axis=1)
    found = []
    for credit, present, worth in zip(credits.T, submitted.T, points, strict=True):
        usable = present & (possible - worth > _NO_SPREAD)
        rest = (earned - credit * worth)[usable] / (possible - worth)[usable]
        found.append(_correlation(credit[usable], rest))
    return found


def _correlation(xs: Floats, ys: Floats) -> float | None:
    if len(xs) < FEWEST or min(np.ptp(xs), np.ptp(ys)) < _NO_SPREAD:
        return None
    return float(np.corrcoef(xs, ys)[0, 1])
