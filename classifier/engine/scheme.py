"""How a problem is marked."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Self

from .formula import Given
from .numbers import ONE, figures
from .worksheet import Quantity, Step

_SHARES = ("follow_through", "imprecise", "hint_cost", "why_weight")


@dataclass(frozen=True)
class Scheme:
    weights: Mapping[str, Fraction] = field(default_factory=dict)  # by slot; 1 where not named
    figures: int = 2
    follow_through: Fraction = ONE
    imprecise: Fraction = Fraction(1, 2)
    arithmetic: bool = True
    hint_cost: Fraction = Fraction(1, 10)  # the share of a step's credit that each hint takes
    why_weight: Fraction = ONE  # of the closing written question, if there is one

    def weight(self, slot: str) -> Fraction:
        return self.weights.get(slot, ONE)

    def rules(self, asked: Collection[Step] = ()) -> tuple[str, ...]:
        """The rules as a student is told them, with those that only some of the steps asked need."""
        agreeing = (
            f"Give a fraction, or a decimal to at least {self.figures} significant "
            f"figure{'s' * (self.figures > 1)}, rounded or cut off. Anything within 0.1% is right too."
        )
        if any(step.quantity is Quantity.COUNT for step in asked):
            agreeing += " Counts must be exact."
        # A mean's leeway is worked out from σ. Whether a step has a fixed one depends on its key.
        if any(step.leeway and not isinstance(step.leeway, Given) for step in asked):
            agreeing += " Keep enough figures in a mean to stay within a quarter of a standard deviation."
        return (
            agreeing,
            "You may type arithmetic, such as 3/7 * 2/7."
            if self.arithmetic
            else "Work each value out: arithmetic is not accepted.",
            f"The right value with too few figures earns {_marks(self.imprecise)}.",
            f"A step worked soundly from your own earlier mistake earns {_marks(self.follow_through)}, "
            "unless your values are impossible or mostly not from this question.",
        )

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        values: dict[str, Any] = {
            name: Fraction(value) if name in _SHARES else value for name, value in stored.items()
        }
        values["weights"] = {slot: Fraction(weight) for slot, weight in stored.get("weights", {}).items()}
        return cls(**values)

    def to_json(self) -> dict[str, Any]:
        return {
            "weights": {slot: str(weight) for slot, weight in self.weights.items()},
            "figures": self.figures,
            "arithmetic": self.arithmetic,
            **{name: str(getattr(self, name)) for name in _SHARES},
        }


def _marks(share: Fraction) -> str:
    if share in (0, 1):
        return "full marks" if share else "no marks"
    return f"{figures(share * 100, 3)}% of its marks"
