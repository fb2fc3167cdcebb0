"""What variants are made from: the author's data, case and conventions."""

import json
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, lru_cache
from random import Random

from ....counting import tally, words_of
from ....data import Data
from ....fields import Field, FieldType, Settings, rational
from ....numbers import real, sqrt
from ....refusal import Refusal
from ....tally import Measurements, Sums, Tally, Words
from ...resemblance import rough
from ..settings import MOST_ROWS_SHOWN, Conventions, narrow
from .aims import PRIOR_OVERTURNS, TIE

ROWS = Field(
    "rows",
    "Rows in a student's table",
    FieldType.INTEGER,
    14,
    "There are more if the classes need them. No more than three quarters of a dataset is drawn.",
    varying=True,
)
FEWEST_IN_A_CLASS = 3


@dataclass(frozen=True, eq=False)
class Source:
    settings: Settings
    given: Data  # what a student would be given of the author's data
    counts: Tally

    @cached_property
    def conventions(self) -> Conventions:
        return Conventions.from_settings(self.settings)

    @cached_property
    def query(self) -> dict[str, str]:
        return dict(self.settings["query"])

    @cached_property
    def query_words(self) -> dict[str, Counter[str]]:
        """For each text feature, the case's uses of the words that the author's data has, without case."""
        uses = {}
        for feature in self.counts.features:
            if isinstance(feature, Words):
                known = set(map(str.casefold, feature.vocabulary))
                words = map(str.casefold, words_of(self.query.get(feature.name, "")))
                uses[feature.name] = Counter(word for word in words if word in known)
        return uses

    @cached_property
    def point(self) -> dict[str, float]:
        """The case's numeric values."""
        names = (f.name for f in self.counts.features if isinstance(f, Measurements) and f.name in self.query)
        return {name: rough(rational(self.query[name], "query", name)) for name in names}

    def priors(self, sizes: Sequence[int]) -> list[float]:
        """In proportion only."""
        rules = self.conventions
        k = float(rules.k(len(sizes))) if rules.prior == "smoothed" else 0
        return list(map(float, rules.priors)) or [size + k for size in sizes]

    @property
    def rows(self) -> int:
        rows = self.settings[ROWS.name]
        if not isinstance(rows, int) or not 1 <= rows <= MOST_ROWS_SHOWN:
            raise Refusal(f"A student's table can have from 1 to {MOST_ROWS_SHOWN} rows.", ROWS.name)
        return rows

    def class_sizes(self, rows: int, room: list[int], aims: frozenset[str], random: Random) -> list[int]:
        """Sizes that fit the room and lean as the author's do. Equal ones could not show a lost prior."""
        if TIE in aims:  # With unequal sizes the denominators seldom cancel.
            return [min(max(rows // len(room), FEWEST_IN_A_CLASS), most) for most in room]
        sizes = [min(FEWEST_IN_A_CLASS, most) for most in room]
        shares = [size / self.counts.size + 0.2 for size in self.counts.sizes]
        if PRIOR_OVERTURNS in aims:
            shares[shares.index(max(shares))] *= 3
        for _ in range(max(rows, sum(sizes) + 1) - sum(sizes)):
            weights = [share * (size < most) for share, size, most in zip(shares, sizes, room, strict=True)]
            if any(weights):
                sizes[random.choices(range(len(sizes)), weights)[0]] += 1
        gainer, loser = random.sample(range(len(sizes)), 2)
        if len(set(sizes)) == 1 and sizes[gainer] < room[gainer] and sizes[loser] > FEWEST_IN_A_CLASS:
            sizes[gainer] += 1
            sizes[loser] -= 1
        return sizes


def source_of(settings: Settings, data: Data | None) -> Source:
    return _source(json.dumps(dict(settings)), data)


@lru_cache(maxsize=8)  # so that a large table is not counted again for each student
def _source(settings_json: str, data: Data | None) -> Source:
    settings = json.loads(settings_json)
    given = narrow(settings, data)
    return Source(settings, given, given if isinstance(given, Tally) else tally(given, given.names[-1]))


@dataclass(frozen=True)
class Scale:
    """A numeric feature in whole units, which are powers of ten: each class's mean and spread."""

    exponent: int
    means: tuple[float, ...]
    spreads: tuple[float, ...]

    @classmethod
    def of(cls, feature: Measurements) -> Scale:
        spreads = list(map(_spread, feature.sums))
        usual = sum(spreads, Decimal(0)) / len(spreads) or Decimal(1)
        exponent = (usual / 3).adjusted()
        return cls(
            exponent,
            tuple(float(real(sums.total / sums.size).scaleb(-exponent)) for sums in feature.sums),
            tuple(max(2.0, float(spread.scaleb(-exponent))) for spread in spreads),
        )

    def text(self, units: float) -> str:
        return f"{Decimal(math.floor(units + 0.5)).scaleb(self.exponent):f}"


def _spread(sums: Sums) -> Decimal:
    return real(sqrt(sums.squares / sums.size - (sums.total / sums.size) ** 2))
