"""A worksheet with one person's work on it."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

from classifier.engine.formula import Value
from classifier.engine.marks import SheetMark, StepMark, Verdict
from classifier.engine.problem import Problem
from classifier.engine.reading import read_number
from classifier.engine.refusal import Refusal
from classifier.engine.scheme import Scheme
from classifier.engine.worksheet import Worksheet

ASK, GIVE = "ask", "give"


@dataclass(frozen=True, eq=False)
class Sheet:
    worksheet: Worksheet
    problem: Problem
    scheme: Scheme = field(default_factory=Scheme)
    answers: Mapping[str, str] = field(default_factory=dict)  # by slot, as typed
    marks: SheetMark | None = None
    marked: Mapping[str, str] | None = None  # the answers that were marked, if not `answers`
    errors: Mapping[str, str] = field(default_factory=dict)  # why an answer cannot be read
    hints: Mapping[str, int] = field(default_factory=dict)  # how many have been taken
    first_choice_counts: bool = False  # whether to warn that a choice is marked only once
    latest: str = ""  # the slot just checked or hinted at
    prompt: str = ""  # the author's words: text, or Markup

    @cached_property
    def roles(self) -> dict[str, str]:
        """ASK or GIVE for each step that a student sees, in the order of the working."""
        roles = dict.fromkeys(self.problem.given, GIVE) | dict.fromkeys(self.problem.asked, ASK)
        return {slot: roles[slot] for slot in self.worksheet.steps if slot in roles}

    @cached_property
    def asked(self) -> list[str]:
        return [slot for slot, role in self.roles.items() if role == ASK]

    @cached_property
    def current_marks(self) -> dict[str, StepMark]:
        """The marks of the answers that have not been changed since."""
        marks = self.marks.steps if self.marks else {}
        marked = self.answers if self.marked is None else self.marked
        return {
            slot: marks[slot]
            for slot in self.asked
            if slot in marks and marked.get(slot, "") == self.answers.get(slot, "")
        }

    @property
    def first_to_lose_marks(self) -> str:
        return next((slot for slot, mark in self.current_marks.items() if mark.credit < 1), "")

    @property
    def verdict_counts(self) -> dict[Verdict, int]:
        counts = Counter(mark.verdict for mark in self.current_marks.values())
        return {verdict: counts[verdict] for verdict in Verdict if verdict in counts}

    @cached_property
    def own_values(self) -> dict[str, Value]:
        """All that may be shown before release: the given values and the student's own numbers."""
        values: dict[str, Value] = {}
        for slot, role in self.roles.items():
            if role == GIVE:
                values[slot] = self.worksheet.key(slot)
            elif (text := self.answers.get(slot)) and not self.worksheet.steps[slot].quantity.is_choice:
                with suppress(Refusal):
                    values[slot] = read_number(text, self.scheme.arithmetic).value
        return values
