"""Different rows and cases for the kinds that count whole combinations of values."""

from collections.abc import Iterator
from itertools import product
from random import Random

import numpy as np

from ..data import Data
from ..fields import Settings
from ..kind import Case, Variation
from ..refusal import Refusal
from ..table import Column, Table
from .joint_counts import narrow
from .naive_bayes.settings import MOST_ROWS_SHOWN

# With one yes-or-no condition, tables of a single size would be too few for a large class.
_LEEWAY = 3
_SIZES = range(6, MOST_ROWS_SHOWN + 1)


def _size(settings: Settings) -> int:
    if settings["rows"] not in _SIZES:
        raise Refusal(f"Give each student from {_SIZES[0]} to {_SIZES[-1]} rows.", "rows")
    return int(settings["rows"])


def _any_query(table: Table, random: Random) -> list[list[str]]:
    return [[column.name, random.choice(column.values)] for column in table.columns[:-1]]


def _table_of(own: Table, rows: list[tuple[int, ...]]) -> Table:
    codes = np.array(rows, np.int32).T
    return Table(tuple(Column(c.name, c.type, c.values, x) for c, x in zip(own.columns, codes, strict=True)))


def generated(settings: Settings, data: Data | None, aims: frozenset[str], random: Random) -> Iterator[Case]:
    """Rows in which the case is common enough to be counted, unless it is meant to be unseen."""
    own, size = narrow(settings, data), _size(settings)
    *features, labels = own.columns
    classes = range(len(labels.values))
    while True:
        case = tuple(random.randrange(len(feature.values)) for feature in features)
        rows: list[tuple[int, ...]] = []
        weights = [random.uniform(1, 3) for _ in classes]
        for c in random.choices(classes, weights, k=size + random.randint(-_LEEWAY, _LEEWAY)):
            values = (
                case if random.random() < 0.2 else tuple(random.randrange(len(f.values)) for f in features)
            )
            if "unseen" in aims and values == case:
                at = random.randrange(len(case))
                values = (*case[:at], (case[at] + 1) % len(features[at].values), *case[at + 1 :])
            rows.append((*values, c))
        yield _case(settings, own, case, rows)


def independent(settings: Settings, data: Data | None, random: Random) -> Iterator[Case]:
    """Rows whose features are exactly independent within each class, which chance would not give."""
    own = narrow(settings, data)
    *features, labels = own.columns
    while True:
        case = tuple(random.randrange(len(feature.values)) for feature in features)
        rows: list[tuple[int, ...]] = []
        for c in range(len(labels.values)):
            most = 3 if len(features) <= 2 else 2
            spread = [
                [code] * random.randint(1, most)
                + [(code + random.randrange(1, max(len(f.values), 2))) % len(f.values)] * random.randint(1, 2)
                for f, code in zip(features, case, strict=True)
            ]
            rows += [(*values, c) for values in product(*spread)] * random.choice((1, 1, 2))
        random.shuffle(rows)
        yield _case(settings, own, case, rows)


def _case(settings: Settings, own: Table, case: tuple[int, ...], rows: list[tuple[int, ...]]) -> Case:
    query = [[column.name, column.values[code]] for column, code in zip(own.columns, case, strict=False)]
    return {**settings, "query": query}, _table_of(own, rows)


def _samples(settings: Settings, data: Data | None, aims: frozenset[str], random: Random) -> Iterator[Case]:
    own, size = narrow(settings, data), _size(settings)
    size = min(size, -(-own.size * 3 // 4))
    while True:
        yield settings, own.take(random.sample(range(own.size), size))


def _drawn(settings: Settings, data: Data | None, aims: frozenset[str], random: Random) -> Iterator[Case]:
    own = narrow(settings, data)
    for _, sample in _samples(settings, data, aims, random):
        yield {**settings, "query": _any_query(own, random)}, sample


def _queries(settings: Settings, data: Data | None, aims: frozenset[str], random: Random) -> Iterator[Case]:
    own = narrow(settings, data)
    while True:
        yield {**settings, "query": _any_query(own, random)}, own


VARIATIONS = {
    "table": Variation("A generated table with the dataset's names, and a different case", generated),
    "rows": Variation("Rows drawn from the dataset, and a different case", _drawn),
    "query": Variation("The same rows, with a different case", _queries),
    "sample": Variation("One short sample of the rows, the same for everyone", _samples, shared=True),
}
