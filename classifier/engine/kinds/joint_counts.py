"""A dataset counted by whole combinations of values, as the kinds that assume no independence need it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np

from ..data import Data
from ..fields import Field, FieldType, Settings
from ..formula import Ref
from ..refusal import Refusal
from ..table import MISSING, Column, ColumnType, Table, listing, no_such_column
from ..tally import Frequencies, Tally
from ..worksheet import Exhibit, Place, Rows
from .naive_bayes.model import Model
from .naive_bayes.settings import MOST_ROWS_SHOWN, target_of

MOST_CONDITIONS = 6
MOST_CLASSES = 8
MOST_ROWS = 200_000
MOST_COMBINATIONS = 64
_LISTED = 40

FIELDS = (
    Field("target", "Class column", FieldType.COLUMN, ""),
    Field("query", "Conditions", FieldType.QUERY, [], "With none, the first row's first two features."),
    Field(
        "rows",
        "Rows for each student",
        FieldType.INTEGER,
        16,
        "A generated table has up to three more or fewer. A draw takes at most three quarters of the rows.",
        varying=True,
    ),
)


@dataclass(frozen=True)
class JointCounts:
    table: Table  # the columns of the conditions, then the class; no cell is missing
    query: tuple[tuple[str, str], ...]

    @classmethod
    def read(cls, settings: Settings, data: Data | None) -> JointCounts:
        table = narrow(settings, data)
        *features, labels = table.columns
        asked = dict(settings["query"]) or {f.name: f.values[f.codes[0]] for f in features}
        for feature in features:
            if asked[feature.name] not in feature.values:
                raise Refusal(
                    f"“{asked[feature.name]}” is not a value of “{feature.name}”. "
                    f"Its values are {listing(feature.values)}.",
                    "query",
                )
        if not 2 <= len(labels.values) <= MOST_CLASSES:
            raise Refusal(f"“{labels.name}” needs from 2 to {MOST_CLASSES} classes.", "target")
        counts = cls(table, tuple((feature.name, asked[feature.name]) for feature in features))
        for label, size in zip(labels.values, counts.sizes, strict=True):
            if not size:
                raise Refusal(f"No complete row has {labels.name}={label}.", "target")
        return counts

    @property
    def labels(self) -> Column:
        return self.table.columns[-1]

    @property
    def features(self) -> tuple[Column, ...]:
        return self.table.columns[:-1]

    @property
    def case(self) -> str:
        return ",".join(f"{name}={value}" for name, value in self.query)

    @property
    def spoken_case(self) -> str:
        return " and ".join(f"{name}={value}" for name, value in self.query)

    @cached_property
    def sizes(self) -> tuple[int, ...]:
        return self.matching(())

    def matching(self, conditions: tuple[tuple[str, str], ...]) -> tuple[int, ...]:
        """How many rows of each class meet every one of these conditions."""
        met = np.ones(self.table.size, bool)
        for name, value in conditions:
            column = self.table.column(name)
            met &= column.codes == column.values.index(value)
        return tuple(np.bincount(self.labels.codes[met], minlength=len(self.labels.values)).tolist())

    def add_matches(self, model: Model, group: str, name: Callable[[str], str]) -> tuple[Ref, ...]:
        counts = self.matching(self.query)
        return tuple(
            model.add_count(
                f"matches-{c.slot}",
                name(c.name),
                counts,
                c,
                Place(group, "Rows that match the case", c.label),
                f"Among the rows with {c.name}, count those that have {self.spoken_case}.",
                Rows(c.rows, self.query),
                "matches",
            )
            for c in model.classes
        )

    def shown(self) -> tuple[Table | None, tuple[Exhibit, ...]]:
        """A few rows as they are; many as a count of each combination."""
        if self.table.size <= _LISTED:
            return self.table, ()
        counts = Counter(zip(*(column.codes.tolist() for column in self.table.columns), strict=True))
        seen = sorted({row[:-1] for row in counts})
        if len(seen) > MOST_COMBINATIONS:
            if self.table.size <= MOST_ROWS_SHOWN:
                return self.table, ()
            raise Refusal(
                f"These columns show {len(seen):,} combinations of values, and students can be given "
                f"{MOST_COMBINATIONS}. Use fewer conditions.",
                "query",
            )
        rows = tuple(
            (
                ", ".join(f"{f.name}={f.values[code]}" for f, code in zip(self.features, codes, strict=True)),
                *(str(counts[*codes, c]) for c in range(len(self.sizes))),
            )
            for codes in seen
        )
        caption = f"The {self.table.size:,} rows, counted by their values"
        return None, (Exhibit(caption, (self.labels.name, *self.labels.values), rows),)


def narrow(settings: Settings, data: Data | None) -> Table:
    """The columns in use, and the rows that have a value in each."""
    if data is None:
        raise Refusal("Choose a dataset.", "dataset")
    target = target_of(settings, data)
    named = [name for name, _ in settings["query"]]
    for name in named:
        if name not in data.names:
            raise Refusal(str(no_such_column(name, data.names)), "query")
    if target in named:
        raise Refusal(f"“{target}” is the class column, so it cannot be a condition.", "query")
    if data.size > MOST_ROWS:
        raise Refusal(f"This kind of question takes at most {MOST_ROWS:,} rows.", "dataset")
    if isinstance(data, Tally):
        data = _rows_of(data, named)
    usable = [c.name for c in data.columns if c.type is ColumnType.CATEGORICAL and c.name != target]
    for name in named:
        if name not in usable:
            raise Refusal(f"“{name}” does not hold categories, so its values cannot be counted.", "query")
    names = [name for name in usable if name in named] or usable[:2]
    if not 1 <= len(names) <= MOST_CONDITIONS:
        raise Refusal(f"Give from 1 to {MOST_CONDITIONS} conditions, on columns of categories.", "query")
    table = data.select([*names, target])
    complete = np.flatnonzero(np.all([column.codes != MISSING for column in table.columns], axis=0))
    if not len(complete):
        raise Refusal(f"No row has a value for each of {listing(table.names)}.", "query")
    return table.take(complete)


def _rows_of(tally: Tally, named: list[str]) -> Table:
    match [feature for feature in tally.features if feature.name in named]:
        case [Frequencies(name, values, counts)]:
            cells = product(range(len(values)), range(len(tally.classes)))
            codes = np.repeat(np.array(list(cells), np.int32), np.ravel(counts), axis=0).T
            return Table(
                (
                    Column(name, ColumnType.CATEGORICAL, values, codes[0]),
                    Column(tally.target, ColumnType.CATEGORICAL, tally.classes, codes[1]),
                )
            )
    raise Refusal(
        "A frequency table does not say which values occur together. Give one condition, on categories, "
        "or choose a dataset of rows.",
        "query",
    )
