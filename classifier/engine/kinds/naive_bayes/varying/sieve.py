"""A quick look at one feature's counts, so that few worksheets are built only to be thrown away.

It only steers the search. Whether a variant is kept is settled on its worksheet.
"""

import math
from functools import lru_cache

from ....tally import Feature, Frequencies, Measurements, Sums
from ...resemblance import reads_as, rough
from .source import Source

_SHORT = 30  # rows
_MARGIN = 0.06
NEEDED = 100  # a cell that the case uses counts this many times


def patience(rows: int) -> int:
    """How many times to try for a better column or sample. In a long table some ratios always look alike."""
    return 24 if rows <= _SHORT else 1


def blemishes(source: Source, feature: Feature, zero_wanted: bool) -> int:
    """How many of its estimates could be mistaken for another ratio, or are an unwanted zero."""
    if isinstance(feature, Measurements):
        x, power = source.point.get(feature.name), 1 if source.conventions.sample_variance else -1
        return NEEDED * sum(
            sums.size < 2 or _is_confusable_bell(*moments(source, sums), (1 - 1 / sums.size) ** power, x)
            for sums in feature.sums
        )
    present = not isinstance(feature, Frequencies) and source.conventions.bernoulli
    if isinstance(feature, Frequencies):
        cells, totals = feature.counts, tuple(map(sum, zip(*feature.counts, strict=True)))
    else:
        cells = feature.documents if present else feature.counts
        totals = feature.sizes if present else tuple(map(sum, zip(*cells, strict=True)))
    values = 2 if present else len(cells)
    k = float(source.conventions.k(values or 1))
    found = 0
    for row, used in zip(cells, used_cells(source, feature), strict=True):
        if used or present or isinstance(feature, Frequencies) or feature.name not in source.query:
            zeros = row.count(0) * (used and not k and not zero_wanted)
            found += (zeros + _confusable(row, totals, k, values)) * (NEEDED if used else 1)
    return found


def used_cells(source: Source, feature: Feature) -> list[bool]:
    """For each of its values or words, whether the case has it."""
    if isinstance(feature, Measurements):
        return []
    if isinstance(feature, Frequencies):
        return [value == source.query.get(feature.name) for value in feature.values]
    return [word.casefold() in source.query_words[feature.name] for word in feature.vocabulary]


def has_zero(source: Source, feature: Feature) -> bool:
    if isinstance(feature, Measurements):
        return False
    cells = zip(feature.counts, used_cells(source, feature), strict=True)
    return any(0 in row for row, used in cells if used or feature.name not in source.query)


@lru_cache(maxsize=20_000)
def _confusable(row: tuple[int, ...], totals: tuple[int, ...], k: float, values: int) -> int:
    found = 0
    for count, total in zip(row, totals, strict=True):
        if total and count + k:
            wrong_totals = (sum(totals), sum(row))
            rivals: list[tuple[float, float]] = [(count, below) for below in wrong_totals]
            if k:
                rivals += [(count, total), (count + k, total)]
                rivals += [(count + k, below + k * n) for below in wrong_totals for n in (values, len(row))]
            right = (count + k) / (total + k * values)
            found += any(reads_as(above / below, right) for above, below in rivals if below)
    return found


def moments(source: Source, sums: Sums) -> tuple[float, float]:
    """The mean and the variance, which is 0 where there is none."""
    if sums.size < 2:
        return 0, 0
    mean = rough(sums.total) / sums.size
    squares = max(rough(sums.squares) - sums.size * mean * mean, 0)
    return mean, squares / (sums.size - source.conventions.sample_variance)


def density(x: float, mean: float, variance: float) -> float:
    return variance and math.exp(-(x - mean) * (x - mean) / (2 * variance)) / math.sqrt(math.tau * variance)


@lru_cache(maxsize=64)  # A swapped row leaves the other classes as they were.
def _is_confusable_bell(mean: float, variance: float, ratio: float, x: float | None) -> bool:
    """`ratio` is what the wrong one of n and n − 1 does to the variance."""
    if not variance:
        return True
    rivals = variance * ratio, math.sqrt(variance)
    if any(reads_as(rival, variance) for rival in rivals):
        return True
    if x is None:
        return False
    right = density(x, mean, variance)
    wrongs = (*(density(x, mean, rival) for rival in rivals), right * variance**0.25)
    return any(reads_as(wrong, right, _MARGIN) for wrong in wrongs)
