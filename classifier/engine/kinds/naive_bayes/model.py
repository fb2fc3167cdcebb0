"""What the parts of a naïve Bayes worksheet share while it is built."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ... import mistakes as common
from ...formula import Formula, Given, Ref
from ...table import Table
from ...tally import Tally
from ...worksheet import Misstep, Mistake, Place, Quantity, Rows, Step, Steps
from .settings import Conventions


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


@dataclass(frozen=True)
class Model:
    tally: Tally
    table: Table | None
    conventions: Conventions
    query: dict[str, str]
    steps: Steps = field(default_factory=Steps)

    @cached_property
    def classes(self) -> tuple[Class, ...]:
        target = self.tally.target
        return tuple(
            Class(at, label, f"{target}={label}", f"c{at + 1}", ((target, label),))
            for at, label in enumerate(self.tally.classes)
        )

    def others(self, own: Class) -> list[Class]:
        return [c for c in self.classes if c is not own]

    def size(self, c: Class, present: int | None = None) -> Formula:
        """The class's rows; or only the `present` ones, which have a value for some feature."""
        rows = Ref(f"count-{c.slot}")
        absent = 0 if present is None else self.tally.sizes[c.at] - present
        return rows - Given(absent, "rows with no value") if absent else rows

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


def miscounts(count: int) -> Iterator[Misstep]:
    for wrong in (count + 1, count - 1):
        if wrong >= 0:
            yield common.MISCOUNT.at(
                Given(wrong), "You miscounted. Count again, ticking the rows off as you go."
            )
