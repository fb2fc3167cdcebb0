"""What naïve Bayes can draw. Each tuple has an entry for every class."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from ...formula import Formula
from ...worksheet import Figure


@dataclass(frozen=True)
class Densities(Figure):
    """A numeric feature's PDFs. Priors, means, variances and sds are slots."""

    feature: str
    classes: tuple[str, ...]
    priors: tuple[str, ...]
    means: tuple[str, ...]
    variances: tuple[str, ...]
    sds: tuple[str, ...]
    query: Fraction | None
    points: tuple[tuple[Decimal, ...], ...]  # empty when only counts are given


@dataclass(frozen=True)
class Contributions(Figure):
    """From prior (slots) to posterior, a factor at a time: its label, and its term for each class."""

    classes: tuple[str, ...]
    priors: tuple[str, ...]
    factors: tuple[tuple[str, tuple[Formula, ...]], ...]
