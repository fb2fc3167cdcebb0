"""One variant of a problem, as data."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from .data import Data, data_from_json
from .fields import Settings
from .kinds import kind_named
from .problem import Problem
from .refusal import Refusal
from .worksheet import Worksheet

FORMAT = 1


@dataclass(frozen=True, eq=False)
class Instance:
    kind_code: str
    settings: Settings
    data: Data | None = None

    @classmethod
    def of(cls, problem: Problem, dataset: Data | None) -> Self:
        """The problem with the author's own numbers."""
        settings = problem.kind.complete(problem.settings)
        return cls(problem.kind_code, settings, problem.kind.narrow(settings, dataset))

    @cached_property
    def worksheet(self) -> Worksheet:
        kind = kind_named(self.kind_code)
        return kind.build(kind.complete(self.settings), self.data)

    def under(self, problem: Problem) -> Instance:
        """The same data under this problem's conventions."""
        if problem.kind_code != self.kind_code:
            raise Refusal("This variant belongs to another kind of question.")
        settings = problem.kind.complete(problem.settings)
        rules = {field.name: settings[field.name] for field in problem.kind.fields if field.convention}
        changed = {**self.settings, **rules}
        return self if changed == self.settings else Instance(self.kind_code, changed, self.data)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(json.dumps(self.to_json(), sort_keys=True).encode()).hexdigest()

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        if stored["format"] > FORMAT:
            raise Refusal("This variant was made by a newer BayesLab.")
        return cls(stored["kind"], stored["settings"], stored["data"] and data_from_json(stored["data"]))

    def to_json(self) -> dict[str, Any]:
        data = self.data and self.data.to_json()
        return {"format": FORMAT, "kind": self.kind_code, "settings": dict(self.settings), "data": data}
