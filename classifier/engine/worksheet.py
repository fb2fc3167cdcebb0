"""The worksheet: a small graph of named steps, from which the key, marks, hints and solution all come."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from typing import ClassVar, NamedTuple

from .formula import Formula, Ref, Value
from .table import Table


class Quantity(Enum):
    """What a step's value is, which settles how it is read and compared, and what is out of range."""

    COUNT = "count"
    PROBABILITY = "probability"
    NON_NEGATIVE = "non-negative"
    POSITIVE = "positive"
    REAL = "real"
    CHOICE = "choice"  # One option is picked; any in the value is right.
    CHOICES = "choices"  # Options are ticked; they must be exactly those in the value.

    @property
    def is_choice(self) -> bool:
        return self is Quantity.CHOICE or self is Quantity.CHOICES


class Skipped(Enum):
    """How readily people work through a step without writing it down and rounding it."""

    OFTEN = 1
    SOMETIMES = 2
    RARELY = 3
    NEVER = 4


@dataclass(frozen=True)
class Mistake:
    """A known mistake. Its code is public and stable. A telling variant shows up every major one."""

    code: str
    title: str
    major: bool = False

    def at(self, formula: Formula, feedback: str) -> Misstep:
        return Misstep(self, formula, feedback)


class Misstep(NamedTuple):
    """A mistake at one step: the formula that it amounts to, and what to tell the student.

    The feedback is shown before solutions are released, so it holds no value of any step.
    """

    mistake: Mistake
    formula: Formula
    feedback: str


@dataclass(slots=True)
class _Remembered:
    """Far smaller than `functools.cache`, and there is one for every shared step."""

    make: Callable[[], Iterable[Misstep]]
    made: tuple[Misstep, ...] | None = None

    def __call__(self) -> tuple[Misstep, ...]:
        if self.made is None:
            self.made = tuple(self.make())
        return self.made


class Place(NamedTuple):
    """A step's cell in the lecturer's tables. A group with only empty column labels is a list."""

    group: str
    row: str
    column: str = ""


class Rows(NamedTuple):
    """The rows of the data that a step looks at, and the ones among them that it counts or reads."""

    among: tuple[tuple[str, str], ...] = ()  # (column, value) pairs that all hold
    matching: tuple[tuple[str, str], ...] = ()
    column: str = ""  # the column whose numbers or words are read


class Step(NamedTuple):
    slot: str  # the same in every variant; lower-case letters, digits and hyphens
    name: str  # for people, in the data's own spelling
    formula: Formula
    quantity: Quantity
    place: Place
    idea: str  # the first hint; like feedback, it holds no value of any step
    missteps: Callable[[], Iterable[Misstep]] = tuple  # likeliest first
    others: tuple[Formula, ...] = ()  # further right formulas
    options: tuple[str, ...] = ()  # for a choice
    rows: Rows | None = None
    skipped: Skipped = Skipped.NEVER
    leeway: Formula | None = None  # a typed value must also lie this close
    figures: int = 0  # needed here, where that is more than the scheme asks
    part: str = ""  # which of its kind's parts it is ("prior", "score"), for presets

    def remembering(self) -> Step:
        """The same step, for many worksheets: it makes its missteps only once."""
        return self._replace(missteps=_Remembered(self.missteps))


class Exhibit(NamedTuple):
    """A table of given facts. The first cell of each row is its heading."""

    caption: str
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Figure:
    """A picture. It names the slots of any steps that it shows, and is drawn from whichever values
    the viewer may see: the student's own before release, the key after."""

    title: str
    is_data: ClassVar[bool] = False  # the question's data, which stands beside the working


@dataclass(frozen=True, eq=False)
class Worksheet:
    steps: Mapping[str, Step]  # by slot, in the order of the working
    statement: tuple[str, ...] = ()  # what is asked, as paragraphs of plain text
    conventions: tuple[str, ...] = ()
    table: Table | None = None  # rows that the student counts
    exhibits: tuple[Exhibit, ...] = ()
    figures: tuple[Figure, ...] = ()
    classes: tuple[str, ...] = ()  # labels that keep a colour in tables and charts
    _key: dict[str, Value] = field(default_factory=dict, init=False, repr=False)
    _missteps: dict[str, tuple[Misstep, ...]] = field(default_factory=dict, init=False, repr=False)

    def key(self, slot: str) -> Value:
        value = self._key.get(slot)
        if value is None:
            value = self._key[slot] = self.steps[slot].formula.evaluate(self.key)
        return value

    def missteps(self, slot: str) -> tuple[Misstep, ...]:
        if slot not in self._missteps:
            self._missteps[slot] = tuple(self.steps[slot].missteps())
        return self._missteps[slot]

    @cached_property
    def slots_by_name(self) -> dict[str, str]:
        return {step.name: slot for slot, step in self.steps.items()}

    def key_named(self, name: str) -> Value:
        return self.key(self.slots_by_name[name])

    def leading_to(self, slots: Iterable[str]) -> list[str]:
        """These steps and all that they rest on, in the order of the working."""
        needed = set(slots)
        for slot in reversed(list(self.steps)):
            if slot in needed:
                needed.update(self.steps[slot].formula.refs())
        return [slot for slot in self.steps if slot in needed]


class Steps(dict[str, Step]):
    """A worksheet's steps while a kind adds them."""

    def add(self, step: Step) -> Ref:
        self[step.slot] = step
        return Ref(step.slot)

    def hand_over(self) -> dict[str, Step]:
        """The steps, which this forgets. Their missteps often refer back to it, and a worksheet in such a
        cycle costs the garbage collector as much as it took to build."""
        steps = dict(self)
        self.clear()
        return steps
