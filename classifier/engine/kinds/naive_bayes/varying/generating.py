"""Made-up tables that have the author's columns and values, and lean as the author's data does."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice, product
from random import Random

from ....counting import tally
from ....data import Data
from ....fields import Settings, rational
from ....kind import Case
from ....table import Column, ColumnType, Table
from ....tally import Feature, Frequencies, Measurements, Tally, Words
from .aims import FOREGONE, SMOOTHING_REVERSES, ZERO_COUNT
from .outlook import Factors, factors, is_promising
from .sieve import blemishes, patience, used_cells
from .source import Scale, Source, source_of

_TRIES = 25
_OTHER_WORDS = 4
# A mean's distance from the case, in σ. No density is tiny, and mixing up n and n − 1, which changes
# nothing at 1 σ, raises one class's density and lowers the others'.
_NEAR, _FAR = (0.1, 0.6), (1.4, 2.0)
_KEPT_FOR = 12  # new columns that are made for one set of class sizes
_MIXES = 30  # of the columns so far, that are tried with each new one


def generated_tables(
    settings: Settings, data: Data | None, aims: frozenset[str], random: Random
) -> Iterator[Case]:
    source = source_of(settings, data)
    while True:
        draft = _Draft.begin(source, aims, random)
        for columns in draft.mixes(aims):
            table = Table((*columns, draft.labels))
            yield settings, tally(table, draft.labels.name) if isinstance(data, Tally) else table


@dataclass(frozen=True)
class _Draft:
    """The classes of a table's rows, for which it makes up columns."""

    source: Source
    random: Random
    classes: list[int]  # of each row
    labels: Column
    zero: tuple[str, int] | None  # the feature and the class that have a zero count
    favoured: int | None  # the class that the other features speak for

    @classmethod
    def begin(cls, source: Source, aims: frozenset[str], random: Random) -> _Draft:
        counts = source.counts
        sizes = source.class_sizes(source.rows, [source.rows + 4] * len(counts.classes), aims, random)
        classes = [at for at, size in enumerate(sizes) for _ in range(size)]
        random.shuffle(classes)
        cells = [counts.classes[at] for at in classes]
        labels = Column.from_cells(counts.target, ColumnType.CATEGORICAL, cells, counts.classes)
        counted = [feature.name for feature in counts.features if not isinstance(feature, Measurements)]
        zero = None
        if counted and aims & {ZERO_COUNT, SMOOTHING_REVERSES}:
            name = random.choice([name for name in counted if name in source.query] or counted)
            zero = name, random.randrange(len(sizes))
        favoured = zero[1] if zero and SMOOTHING_REVERSES in aims else None
        if FOREGONE in aims:
            favoured = sizes.index(max(sizes))
        return cls(source, random, classes, labels, zero, favoured)

    def mixes(self, aims: frozenset[str]) -> Iterator[list[Column]]:
        """A column for each feature. Making one is slow and mixing them is quick, so each is used again."""
        features = self.source.counts.features
        sizes = [self.classes.count(c) for c in range(len(self.labels.values))]
        made = [[self._column(feature)] for feature in features]
        at, any_promising = 0, False
        for turn in range(_KEPT_FOR):
            if turn and features:
                at = self.random.randrange(len(features))
                made[at].append(self._column(features[at]))
            choices = (each[-1:] if n == at else each[::-1] for n, each in enumerate(made))
            for mix in islice(product(*choices), _MIXES):
                if is_promising(self.source, sizes, [found for _, found in mix], aims):
                    any_promising = True
                    yield [column for column, _ in mix]
                    break
        if not any_promising:
            yield [each[-1][0] for each in made]

    def _column(self, feature: Feature) -> tuple[Column, Factors]:
        tried = []
        for _ in range(patience(len(self.classes))):
            match feature:
                case Measurements():
                    column = self._numbers(feature)
                case Frequencies():
                    column = self._categories(feature)
                case Words():
                    column = self._texts(feature)
            [counted] = tally(Table((column, self.labels)), self.labels.name).features
            found = blemishes(self.source, counted, self._zero_class(feature) is not None)
            tried.append((found, column, counted))
            if not found or isinstance(feature, Measurements):
                break
        _, column, counted = min(tried, key=lambda each: each[0])
        return column, factors(self.source, counted)

    def _zero_class(self, feature: Feature) -> int | None:
        return self.zero[1] if self.zero and self.zero[0] == feature.name else None

    def _weights(self, feature: Frequencies | Words, kept: list[int]) -> list[list[float]]:
        """For each class, the chance of each kept value: halfway between the author's and an even one."""
        used = used_cells(self.source, feature)
        weights = []
        for c in range(len(self.source.counts.classes)):
            total = sum(feature.counts[at][c] for at in kept) or 1
            lean = 1 if self.favoured is None else 3 if c == self.favoured else 1 / 2
            weights.append(
                [(feature.counts[at][c] / total + 1 / len(kept)) * (lean if used[at] else 1) for at in kept]
            )
        if (lacking := self._zero_class(feature)) is not None and len(kept) > 1:
            missing = self.random.choice([n for n, at in enumerate(kept) if used[at]] or range(len(kept)))
            weights[lacking][missing] = 0
            if self.favoured is not None:
                for other in weights:
                    other[missing] /= 2
        return weights

    def _categories(self, feature: Frequencies) -> Column:
        weights = self._weights(feature, list(range(len(feature.values))))
        drawn = [
            self.random.choices(feature.values, w, k=self.classes.count(c)) for c, w in enumerate(weights)
        ]
        cells = [drawn[c].pop() for c in self.classes]
        return Column.from_cells(feature.name, ColumnType.CATEGORICAL, cells, feature.values)

    def _texts(self, feature: Words) -> Column:
        kept = list(range(len(feature.vocabulary)))
        if feature.name in self.source.query and not self.source.conventions.bernoulli:
            used = used_cells(self.source, feature)
            others = sorted((at for at in kept if not used[at]), key=lambda at: -sum(feature.counts[at]))
            kept = [at for at in kept if used[at]] + others[:_OTHER_WORDS]
        words, weights = [feature.vocabulary[at] for at in kept], self._weights(feature, kept)
        texts = [self.random.choices(words, weights[c], k=self.random.randint(2, 3)) for c in self.classes]
        written = {word for text in texts for word in text}
        for at, word in enumerate(words):
            if word not in written:
                self.random.choices(texts, [weights[c][at] for c in self.classes])[0].append(word)
        return Column.from_cells(feature.name, ColumnType.TEXT, list(map(" ".join, texts)))

    def _numbers(self, feature: Measurements) -> Column:
        scale = Scale.of(feature)
        typed, unit = self.source.query.get(feature.name), Fraction(10) ** scale.exponent
        x = None if typed is None else float(rational(typed, "query", feature.name) / unit)
        near = self.random.randrange(len(scale.means))
        values = [self._measure(scale, c, x, _NEAR if c == near else _FAR) for c in range(len(scale.means))]
        cells = [scale.text(values[c].pop()) for c in self.classes]
        return Column.from_cells(feature.name, ColumnType.NUMERIC, cells)

    def _measure(self, scale: Scale, c: int, x: float | None, distances: tuple[float, float]) -> list[int]:
        """One class's values, with a whole mean and, if it can be found, a whole variance."""
        size, spread = self.classes.count(c), scale.spreads[c]
        divisor = size - self.source.conventions.sample_variance
        positive = min(scale.means) > 0 and (x is None or x > 0)
        tried = []
        for attempt in range(8 * _TRIES):
            deviations = self._deviations(size, spread / (1 + attempt // _TRIES))
            squares = sum(d * d for d in deviations)
            if x is None:
                mean = round(self.random.gauss(scale.means[c], spread / 2))
            else:
                away = self.random.uniform(*distances)
                mean = round(x + math.copysign(away * math.sqrt(squares / divisor), scale.means[c] - x))
            values = [mean + d for d in deviations]
            faults = (not squares, positive and min(values) <= 0, squares % divisor != 0)
            if not any(faults):
                return values
            tried.append((faults, values))
        return min(tried, key=lambda each: each[0])[1]

    def _deviations(self, size: int, spread: float) -> list[int]:
        """Whole numbers that add up to 0."""
        deviations = [round(self.random.gauss(0, max(spread, 2))) for _ in range(size)]
        shift, rest = divmod(sum(deviations), size)
        return [d - shift - (at < rest) for at, d in enumerate(deviations)]
