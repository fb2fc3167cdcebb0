"""How a simulated student fills in a worksheet: from their own rounded values, with their own habits."""

from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Self

from classifier.engine.formula import Value
from classifier.engine.kinds import known_mistakes
from classifier.engine.numbers import Undefined, exact, figures, multiply
from classifier.engine.problem import Problem
from classifier.engine.worksheet import Quantity, Step, Worksheet


@dataclass(frozen=True)
class Student:
    weakness: float  # from 0, who never errs, to 1
    misconceptions: frozenset[str]  # made wherever they can be
    digits: int
    likes_fractions: bool

    @classmethod
    def drawn(cls, random: Random) -> Self:
        weakness = random.betavariate(1.6, 2.6)
        held = (
            code
            for code, mistake in known_mistakes().items()
            if random.random() < weakness * (0.4 if mistake.major else 0.05)
        )
        return cls(weakness, frozenset(held), random.choice((2, 3, 3, 3, 4)), random.random() < 0.45)

    def after_feedback(self, random: Random) -> Student:
        kept = frozenset(code for code in sorted(self.misconceptions) if random.random() < 0.35)
        return Student(self.weakness / 2, kept, max(self.digits, 3), self.likes_fractions)

    def answers(self, worksheet: Worksheet, problem: Problem, random: Random) -> dict[str, str]:
        values: dict[str, Value] = {slot: worksheet.key(slot) for slot in problem.given}
        typed = {}
        for slot in worksheet.leading_to(problem.asked):
            if slot in values:
                continue
            step = worksheet.steps[slot]
            if slot in problem.asked:
                typed[slot], values[slot] = self._written(step, self._worked(worksheet, step, values, random))
            else:
                values[slot] = step.formula.evaluate(values.__getitem__)
        gives_up = len(typed) > 4 and random.random() < self.weakness / 10
        return dict(list(typed.items())[: len(typed) * 2 // 3]) if gives_up else typed

    def _worked(self, worksheet: Worksheet, step: Step, values: dict[str, Value], random: Random) -> Value:
        missteps = worksheet.missteps(step.slot)
        made = [each for each in missteps if each.mistake.code in self.misconceptions]
        if not made and missteps and random.random() < self.weakness / 12:
            made = [random.choice(missteps)]
        formula = made[0].formula if made else step.formula
        value = formula.evaluate(lambda slot: values[slot] if slot in values else worksheet.key(slot))
        if isinstance(value, frozenset | Undefined) or step.quantity is Quantity.COUNT:
            return value
        slipped = random.random() < self.weakness / 25
        return multiply(value, Fraction(random.choice((67, 81, 123, 1000)), 100)) if slipped else value

    def _written(self, step: Step, value: Value) -> tuple[str, Value]:
        """What goes in the blank, and the value that later steps go on from."""
        if isinstance(value, Undefined):
            return "undefined", value
        if isinstance(value, frozenset):
            return min(value, default="") if step.quantity is Quantity.CHOICE else "\n".join(
                sorted(value)
            ), value
        if (self.likes_fractions or step.quantity is Quantity.COUNT) and (fraction := exact(value, 6)):
            return fraction, value
        digits = max(self.digits, step.figures)
        text = figures(value, digits)
        return text, Fraction(text)
