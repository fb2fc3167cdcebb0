"""What the parts of a naïve Bayes worksheet share while it is built."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, Self

from ... import mistakes as common
from ...formula import Formula, Given, Ref
from ...table import Table
from ...tally import Frequencies, Tally, Words
from ...worksheet import Misstep, Mistake, Place, Quantity, Rows, Step, Steps
from .settings import Conventions

_MOST_SHARED_CELLS = 100


class Class(NamedTuple):
    at: int
    label: str  # "yes"
    name: str  # "Play=yes"
    slot: str  # "c1"
    rows: tuple[tuple[str, str], ...]


class Factor(NamedTuple):
    """One term of the likelihood, for each class."""

    slot: str
    label: str
    terms: tuple[Formula, ...]
    times: int = 1
    marginal: Formula | None = None
    forgotten: Mistake | None = None  # the mistake of leaving out every factor like this one


@dataclass(frozen=True, eq=False)
class Outline:
    """A model without its counts, which is what its variants have in common."""

    target: str
    labels: tuple[str, ...]
    features: int
    conventions: Conventions
    steps: Steps = field(default_factory=Steps, kw_only=True)

    @cached_property
    def classes(self) -> tuple[Class, ...]:
        return tuple(
            Class(at, label, f"{self.target}={label}", f"c{at + 1}", ((self.target, label),))
            for at, label in enumerate(self.labels)
        )

    def others(self, own: Class) -> list[Class]:
        return [c for c in self.classes if c.at != own.at]

    def size(self, c: Class) -> Formula:
        return Ref(f"count-{c.slot}")

    def totals(self, absent: tuple[int, ...]) -> tuple[Formula, ...]:
        """Each class's rows, less those that have no value for some feature."""
        return tuple(
            self.size(c) - Given(rows, "rows with no value") if rows else self.size(c)
            for c, rows in zip(self.classes, absent, strict=True)
        )

    def add_count(
        self,
        slot: str,
        name: str,
        counts: tuple[int, ...],
        c: Class,
        place: Place,
        idea: str,
        rows: Rows,
        part: str,
    ) -> Ref:
        """The step for class c's entry in one row of a frequency table."""

        def missteps() -> Iterator[Misstep]:
            for other in self.others(c):
                yield common.WRONG_CLASS.at(
                    Given(counts[other.at]), f"You counted the rows of another class; here it is {c.name}."
                )
            yield from miscounts(counts[c.at])

        formula = Given(counts[c.at])
        return self.steps.add(
            Step(slot, name, formula, Quantity.COUNT, place, idea, missteps, rows=rows, part=part)
        )


@dataclass(frozen=True, eq=False)
class Model(Outline):
    tally: Tally
    table: Table | None
    query: dict[str, str]

    @classmethod
    def of(cls, tally: Tally, table: Table | None, conventions: Conventions, query: dict[str, str]) -> Self:
        return cls(tally.target, tally.classes, len(tally.features), conventions, tally, table, query)

    def absent(self, present: tuple[int, ...]) -> tuple[int, ...]:
        """How many of each class's rows have no value for some feature, given how many do."""
        return tuple(size - rows for size, rows in zip(self.tally.sizes, present, strict=True))

    @cached_property
    def cells(self) -> int:
        lines = (len(f.values) if isinstance(f, Frequencies) else 1 for f in self.tally.features)
        return len(self.labels) * sum(lines)

    def share[T, *Ts](self, add: Callable[[Outline, *Ts], T], *arguments: *Ts) -> T:
        """Call a function that adds steps. It sees no counts but its arguments, so every variant with the
        same arguments can have the same steps, built once."""
        if self._outline is None:
            return add(self, *arguments)
        steps, result = _built(add, self._outline, *arguments)
        self.steps.update(steps)
        return result

    @cached_property
    def _outline(self) -> Outline | None:
        """None if the steps may be too many to keep."""
        if self.cells > _MOST_SHARED_CELLS or any(isinstance(f, Words) for f in self.tally.features):
            return None
        return _one_outline(self.target, self.labels, self.features, self.conventions)


_one_outline = lru_cache(maxsize=64)(Outline)


@lru_cache(maxsize=512)
def _built(add: Callable[..., Any], outline: Outline, *arguments: Any) -> tuple[dict[str, Step], Any]:
    fresh = replace(outline, steps=Steps())
    result = add(fresh, *arguments)
    return {slot: step.remembering() for slot, step in fresh.steps.hand_over().items()}, result


def miscounts(count: int) -> Iterator[Misstep]:
    for wrong in (count + 1, count - 1):
        if wrong >= 0:
            yield common.MISCOUNT.at(
                Given(wrong), "You miscounted. Count again, ticking the rows off as you go."
            )
