"""What a question kind supplies."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from random import Random

from .data import Data
from .fields import Field, Settings
from .worksheet import Mistake, Worksheet

type Case = tuple[Settings, Data | None]


@dataclass(frozen=True)
class Aim:
    """Something that an instructor may want of every variant."""

    title: str
    holds: Callable[[Settings, Data | None, Worksheet], bool]


@dataclass(frozen=True)
class Preset:
    """A usual choice of steps to ask, by `Step.part`."""

    title: str
    parts: frozenset[str]

    def slots(self, worksheet: Worksheet) -> tuple[str, ...]:
        return tuple(slot for slot, step in worksheet.steps.items() if step.part in self.parts)


@dataclass(frozen=True)
class Variation:
    """A way to give each student different numbers.

    `candidates` yields random cases without end from the author's own, given the codes of the aims.
    Each has numbers friendly to hand calculation; `variants` keeps the ones that are fair and telling.
    """

    title: str
    candidates: Callable[[Settings, Data | None, frozenset[str], Random], Iterator[Case]]
    shared: bool = False  # one sound case is found, and everyone is given it


@dataclass(frozen=True)
class Kind:
    code: str
    title: str
    summary: str
    fields: tuple[Field, ...]
    build: Callable[[Settings, Data | None], Worksheet]  # raises Refusal, naming the field
    presets: Mapping[str, Preset]  # the first is the default
    mistakes: tuple[Mistake, ...]
    variations: Mapping[str, Variation] = field(default_factory=dict)
    aims: Mapping[str, Aim] = field(default_factory=dict)
    uses_dataset: bool = False
    # Cuts the author's dataset down to what a student is given.
    narrow: Callable[[Settings, Data | None], Data | None] = lambda settings, data: data
    # What would make a case unfair or pointless (a tie, a foregone result), by the code of the aim
    # that asks for it, or any other word, with a sentence for the author.
    flaws: Callable[[Worksheet], Mapping[str, str]] = lambda worksheet: {}

    def complete(self, settings: Settings) -> dict[str, object]:
        """The settings, with defaults for those left out."""
        return {field.name: settings.get(field.name, field.default) for field in self.fields}
