"""Small samples of the author's own rows."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from random import Random

import numpy as np

from ....counting import tally, words_of
from ....data import Data
from ....fields import Settings
from ....kind import Case
from ....refusal import Refusal
from ....table import MISSING, Column, ColumnType, Table
from ....tally import Feature, Frequencies, Measurements, Sums
from ...resemblance import rough
from .aims import SMOOTHING_REVERSES, ZERO_COUNT
from .outlook import factors, is_promising
from .sieve import NEEDED, blemishes, has_zero, patience
from .source import FEWEST_IN_A_CLASS, Source, source_of

_NO_ZERO = 5 * NEEDED
_PERSISTENCE = 5  # times the usual patience, while a step that the case uses is spoilt


def drawn_rows(settings: Settings, data: Data | None, aims: frozenset[str], random: Random) -> Iterator[Case]:
    if not isinstance(data, Table):
        raise Refusal("This dataset has only counts, so no rows can be drawn. Generate a table.", "variation")
    source = source_of(settings, data)
    table = data.select(source.counts.names)
    pools = _pools(table, source.rows)
    room = list(map(len, pools))
    labels = table.columns[-1].codes
    zero_wanted = bool(aims & {ZERO_COUNT, SMOOTHING_REVERSES})

    def judged(rows: list[int]) -> int:
        features = _counted(table, rows)
        found = sum(blemishes(source, feature, zero_wanted) for feature in features)
        found += _NO_ZERO * (zero_wanted and not any(has_zero(source, f) for f in features))
        if found >= NEEDED:
            return found + NEEDED
        return found + NEEDED * (
            not is_promising(source, sizes, [factors(source, f) for f in features], aims)
        )

    failures = 0
    while True:
        sizes = source.class_sizes(min(source.rows, sum(room) * 3 // 4), room, aims, random)
        pinned = _rows_with_query_words(source, table, random)
        rows = list(pinned)
        for c, (pool, size) in enumerate(zip(pools, sizes, strict=True)):
            picks = (int(pool[at]) for at in random.sample(range(len(pool)), size))
            wanted = size - sum(labels[row] == c for row in pinned)
            rows += [row for row in picks if row not in pinned][: max(wanted, 0)]
        random.shuffle(rows)
        least = judged(rows)
        tries = patience(len(rows))
        for turn in range(_PERSISTENCE * tries):
            if not least or (least < NEEDED and turn >= tries):
                break
            at = random.randrange(len(rows))
            pool = pools[labels[rows[at]]]
            if (
                len(pool)
                and rows[at] not in pinned
                and (new := int(pool[random.randrange(len(pool))])) not in rows
            ):
                swapped = [*rows[:at], new, *rows[at + 1 :]]
                if (found := judged(swapped)) <= least:
                    least, rows = found, swapped
        failures = failures + 1 if least >= NEEDED else 0
        if failures != 1:  # One spoilt sample is bad luck; a run of them may be the best there is.
            yield settings, table.take(rows)


def _counted(table: Table, rows: list[int]) -> list[Feature]:
    """As `tally` would, but with rough sums, and far more quickly for so few rows."""
    *columns, labels = table.columns
    by_class: list[tuple[int, ...]] = [() for _ in labels.values]
    for row, c in zip(rows, labels.codes[rows].tolist(), strict=True):
        by_class[c] += (row,)

    def feature(column: Column) -> Feature:
        if column.type is ColumnType.TEXT:
            return tally(Table((column, labels)).take(rows), labels.name).features[0]
        if column.type is ColumnType.NUMERIC:
            return Measurements(column.name, tuple([_sums(column, each) for each in by_class]))
        counts = zip(*[_counts(column, each) for each in by_class], strict=True)
        return Frequencies(column.name, column.values, tuple(counts))

    return list(map(feature, columns))


@lru_cache(maxsize=64)  # A swapped row leaves the other classes as they were.
def _counts(column: Column, rows: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(map(column.codes[list(rows)].tolist().count, range(len(column.values))))


@lru_cache(maxsize=64)
def _sums(column: Column, rows: tuple[int, ...]) -> Sums:
    xs = [rough(float(column.values[code])) for code in column.codes[list(rows)].tolist() if code != MISSING]
    return Sums(len(xs), Fraction(sum(xs)), Fraction(sum([x * x for x in xs])))


def _pools(table: Table, rows: int) -> list[np.ndarray]:
    """Each class's rows: only the complete ones where there are plenty, so that the work is equal."""
    labels = table.columns[-1]
    complete = np.logical_and.reduce([column.codes != MISSING for column in table.columns])
    pools = []
    for c in range(len(labels.values)):
        whole = np.flatnonzero((labels.codes == c) & complete)
        pools.append(whole if len(whole) >= rows + FEWEST_IN_A_CLASS else np.flatnonzero(labels.codes == c))
    return pools


def _rows_with_query_words(source: Source, table: Table, random: Random) -> list[int]:
    """A word that no row had would leave the case, and the student would have fewer steps."""
    rows: list[int] = []
    for name, words in source.query_words.items():
        column = table.column(name)
        for word in words:
            if not any(_has(column, row, word) for row in rows):
                start = random.randrange(table.size)
                order = ((start + step) % table.size for step in range(table.size))
                labelled = (row for row in order if table.columns[-1].codes[row] != MISSING)
                rows.append(next(row for row in labelled if _has(column, row, word)))
    return rows


def _has(column: Column, row: int, word: str) -> bool:
    code = column.codes[row]
    return code != MISSING and word in map(str.casefold, words_of(column.values[code]))
