"""What an author asks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from .fields import Settings
from .kind import Kind
from .kinds import kind_named


@dataclass(frozen=True)
class Problem:
    kind_code: str
    settings: Settings = field(default_factory=dict)
    asked: tuple[str, ...] = ()  # slots; a step that is neither asked nor given is hidden
    given: tuple[str, ...] = ()
    variation: str = ""  # one of the kind's; empty when everyone has the same numbers
    aims: tuple[str, ...] = ()

    @property
    def kind(self) -> Kind:
        return kind_named(self.kind_code)

    @property
    def varies(self) -> bool:
        """Whether students' numbers differ."""
        return bool(self.variation) and not self.kind.variations[self.variation].shared

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        asked, given, aims = (tuple(stored.get(name, ())) for name in ("asked", "given", "aims"))
        return cls(
            stored["kind"], stored.get("settings", {}), asked, given, stored.get("variation", ""), aims
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "kind": self.kind_code,
            "settings": dict(self.settings),
            "asked": list(self.asked),
            "given": list(self.given),
            "variation": self.variation,
            "aims": list(self.aims),
        }
