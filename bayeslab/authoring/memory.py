"""What the question page remembers between requests, in a hidden field. The server keeps no drafts."""

from dataclasses import asdict, dataclass, field, replace
from typing import Self

from django.core import signing
from django.core.exceptions import BadRequest

from classifier.engine.problem import Problem
from classifier.engine.worksheet import Worksheet
from classifier.models import Question
from classifier.sheets.sheet import ASK, GIVE

_SALT = "authoring.memory"


@dataclass
class Memory:
    preset: str = ""  # that the steps follow, until one is clicked
    roles: dict[str, str] = field(default_factory=dict)  # by slot; a hidden step has none
    parts: dict[str, str] = field(default_factory=dict)  # the role of each part whose steps all share one
    weights: dict[str, str] = field(default_factory=dict)  # by slot, as typed
    view: str = "steps"
    sample: int = 1
    hints: dict[str, int] = field(default_factory=dict)
    dataset: int | None = None
    target: str = ""
    saved_at: str = ""  # when the question that the page began from was saved

    @classmethod
    def of(cls, question: Question) -> Self:
        problem = question.problem
        return cls(
            preset="" if question.pk else next(iter(problem.kind.presets)),
            roles=_roles(problem),
            weights={slot: str(weight) for slot, weight in question.scheme.weights.items()},
            saved_at=str(question.updated_at),
        )

    @classmethod
    def read(cls, packed: str) -> Self:
        try:
            return cls(**signing.loads(packed, salt=_SALT))
        except signing.BadSignature:
            raise BadRequest("This page is out of date. Open the question again.") from None

    def packed(self) -> str:
        return signing.dumps(asdict(self), salt=_SALT, compress=True)

    def steps_of(self, problem: Problem, worksheet: Worksheet) -> Problem:
        """The problem with the steps as they were. A new step is treated like the others of its part."""
        if self.preset:
            return replace(problem, asked=problem.kind.presets[self.preset].slots(worksheet), given=())
        roles = {
            slot: self.parts.get(step.part, self.roles.get(slot)) for slot, step in worksheet.steps.items()
        }
        asked, given = (tuple(slot for slot in roles if roles[slot] == role) for role in (ASK, GIVE))
        return replace(problem, asked=asked, given=given)

    def keep_steps(self, problem: Problem, worksheet: Worksheet) -> None:
        self.roles = _roles(problem)
        in_part: dict[str, set[str]] = {}
        for slot, step in worksheet.steps.items():
            in_part.setdefault(step.part, set()).add(self.roles.get(slot, ""))
        self.parts = {part: roles.pop() for part, roles in in_part.items() if len(roles) == 1}
        fitting = [
            code
            for code, preset in problem.kind.presets.items()
            if preset.slots(worksheet) == problem.asked and not problem.given
        ]
        self.preset = self.preset if self.preset in fitting else next(iter(fitting), "")


def _roles(problem: Problem) -> dict[str, str]:
    return dict.fromkeys(problem.given, GIVE) | dict.fromkeys(problem.asked, ASK)
