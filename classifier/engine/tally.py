"""A dataset as counts and sums for each class: all that naïve Bayes needs of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Any, Self

from .numbers import real


@dataclass(frozen=True)
class Frequencies:
    """A categorical feature: `counts[v][c]` rows have value v and class c."""

    name: str
    values: tuple[str, ...]
    counts: tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class Sums:
    """A numeric feature within one class: how many values, their sum and the sum of their squares."""

    size: int
    total: Fraction
    squares: Fraction

    @cached_property
    def least_squares(self) -> tuple[Decimal, Decimal]:
        """The mean, and the sum of squared distances from it."""
        mean = self.total / self.size
        return real(mean), real(self.squares - self.total * mean)

    def __add__(self, other: Sums) -> Sums:
        return Sums(self.size + other.size, self.total + other.total, self.squares + other.squares)


@dataclass(frozen=True)
class Measurements:
    """A numeric feature, class by class."""

    name: str
    sums: tuple[Sums, ...]


@dataclass(frozen=True)
class Words:
    """Text: word w stands `counts[w][c]` times in class c, in `documents[w][c]` of its `sizes[c]` rows."""

    name: str
    vocabulary: tuple[str, ...]
    counts: tuple[tuple[int, ...], ...]
    documents: tuple[tuple[int, ...], ...]
    sizes: tuple[int, ...]


type Feature = Frequencies | Measurements | Words


@dataclass(frozen=True)
class Tally:
    target: str
    classes: tuple[str, ...]
    sizes: tuple[int, ...]
    features: tuple[Feature, ...]

    @property
    def size(self) -> int:
        return sum(self.sizes)

    @property
    def names(self) -> tuple[str, ...]:
        return (*(feature.name for feature in self.features), self.target)

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        features = tuple(map(_feature_from_json, stored["features"]))
        return cls(stored["target"], tuple(stored["classes"]), tuple(stored["sizes"]), features)

    def to_json(self) -> dict[str, Any]:
        return {
            "target": self.target,
            "classes": list(self.classes),
            "sizes": list(self.sizes),
            "features": list(map(_feature_to_json, self.features)),
        }


def _feature_to_json(feature: Feature) -> dict[str, Any]:
    match feature:
        case Frequencies(name, values, counts):
            return {"name": name, "values": list(values), "counts": list(map(list, counts))}
        case Measurements(name, sums):
            return {"name": name, "sums": [[s.size, str(s.total), str(s.squares)] for s in sums]}
        case Words(name, vocabulary, counts, documents, sizes):
            return {
                "name": name,
                "vocabulary": list(vocabulary),
                "counts": list(map(list, counts)),
                "documents": list(map(list, documents)),
                "sizes": list(sizes),
            }


def _feature_from_json(stored: Mapping[str, Any]) -> Feature:
    name = stored["name"]
    if "sums" in stored:
        return Measurements(name, tuple(Sums(n, Fraction(t), Fraction(q)) for n, t, q in stored["sums"]))
    counts = tuple(map(tuple, stored["counts"]))
    if "values" in stored:
        return Frequencies(name, tuple(stored["values"]), counts)
    documents = tuple(map(tuple, stored["documents"]))
    return Words(name, tuple(stored["vocabulary"]), counts, documents, tuple(stored["sizes"]))
