"""What marking gives back."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Any, Self


class Verdict(StrEnum):
    CORRECT = "correct"
    FOLLOW_THROUGH = "follow-through"
    IMPRECISE = "imprecise"
    WRONG = "wrong"
    BLANK = "blank"
    UNREADABLE = "unreadable"


@dataclass(frozen=True)
class StepMark:
    verdict: Verdict
    credit: Fraction  # the share of the step's weight
    mistakes: tuple[str, ...] = ()  # codes, likeliest first
    feedback: str = ""
    rests_on: tuple[str, ...] = ()  # the earlier wrong steps that a follow-through went on from
    read_as: str = ""


@dataclass(frozen=True)
class SheetMark:
    steps: Mapping[str, StepMark]  # by slot, in the order of the working
    score: Fraction  # from 0 to 1

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        steps = {
            slot: StepMark(
                Verdict(verdict), Fraction(credit), tuple(mistakes), feedback, tuple(rests_on), read
            )
            for slot, verdict, credit, mistakes, feedback, rests_on, read in stored["steps"]
        }
        return cls(steps, Fraction(stored["score"]))

    def to_json(self) -> dict[str, Any]:
        steps = [
            [slot, m.verdict.value, str(m.credit), list(m.mistakes), m.feedback, list(m.rests_on), m.read_as]
            for slot, m in self.steps.items()
        ]
        return {"score": str(self.score), "steps": steps}
