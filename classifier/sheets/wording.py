"""How a sheet's marks, values and formulas are put to its reader."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from markupsafe import Markup

from classifier.engine.hints import Hint, hints_for
from classifier.engine.marks import Verdict
from classifier.engine.numbers import figures
from classifier.engine.table import listing
from classifier.engine.worksheet import Quantity, Step
from classifier.engine.writing import as_mathml, figures_for, value_mathml, value_text

from .sheet import Sheet

# A sign and a word for each verdict, so that none is told by colour alone.
VERDICTS = {
    Verdict.CORRECT: ("✓", "correct"),
    Verdict.FOLLOW_THROUGH: ("↳", "follow-through"),
    Verdict.IMPRECISE: ("≈", "imprecise"),
    Verdict.WRONG: ("✗", "wrong"),
    Verdict.BLANK: ("–", "blank"),
    Verdict.UNREADABLE: ("?", "unreadable"),
}
_EQUALS = '<math><mo form="infix">=</mo></math>'


def percent(share: Fraction) -> str:
    return f"{figures(share * 100, 3)}%"


@dataclass(frozen=True)
class Wording:
    sheet: Sheet

    @cached_property
    def explanations(self) -> dict[str, str]:
        """What there is to say at each step, beyond its verdict."""
        marks = self.sheet.current_marks
        return {slot: mark.feedback for slot, mark in marks.items() if mark.feedback} | dict(
            self.sheet.errors
        )

    def announcement(self) -> str:
        """What a screen reader says when the sheet is swapped in."""
        sheet = self.sheet
        if sheet.errors:
            names = listing([sheet.worksheet.steps[slot].name for slot in sheet.errors], 4)
            return f"Not marked. Correct what cannot be read: {names}."
        if sheet.latest:
            return ""  # Focus moves to that blank, which its mark and hints describe.
        counts = ", ".join(f"{count} {verdict}" for verdict, count in sheet.verdict_counts.items())
        return counts and f"Marked: {counts}."

    def rules(self) -> tuple[str, ...]:
        """The rules for typed numbers, if any are asked, with the figures that those steps really need."""
        scheme, steps = self.sheet.scheme, [self.sheet.worksheet.steps[slot] for slot in self.sheet.asked]
        if all(step.quantity.is_choice for step in steps):
            return ()
        needs = [s.figures for s in steps if not s.quantity.is_choice and s.quantity is not Quantity.COUNT]
        return replace(scheme, figures=max(scheme.figures, min(needs, default=0))).rules(steps)

    def hints(self, step: Step) -> tuple[Hint, ...]:
        return hints_for(self.sheet.worksheet, self.sheet.problem, step.slot)

    def hinted(self, slot: str, hint: Hint) -> Markup:
        worksheet = self.sheet.worksheet
        known = self.sheet.own_values.get if hint.with_values else None
        return Markup(f"{_EQUALS}{as_mathml(worksheet.steps[slot].formula, worksheet, known, labels=True)}")

    def awaited(self, hint: Hint) -> str:
        """The blanks whose values a hint would show, if they were filled in."""
        sheet = self.sheet
        steps = sheet.worksheet.steps
        inputs = {ref for slot in hint.formulas if hint.with_values for ref in steps[slot].formula.refs()}
        return listing([steps[s].name for s in sheet.asked if s in inputs and s not in sheet.own_values], 4)

    def key(self, step: Step) -> str:
        return value_text(self.sheet.worksheet.key(step.slot), figures_for(step))

    def worked(self, step: Step) -> list[Markup]:
        """The step in symbols, then with the numbers in and its value; no part twice."""
        worksheet = self.sheet.worksheet
        value = value_mathml(worksheet.key(step.slot), figures_for(step))
        symbols, numbers = (as_mathml(step.formula, worksheet, known) for known in (None, worksheet.key))
        result = f'<span class="result">{_EQUALS}{value}</span>'
        bare = not step.formula.parts
        last = result if bare or _begins(value, numbers) else f"{_EQUALS}{numbers}<wbr>{result}"
        return [Markup(last)] if bare or symbols == numbers else [Markup(f"{_EQUALS}{symbols}"), Markup(last)]


def _begins(value: str, numbers: str) -> bool:
    """Whether the value opens with the numbers just as they are, as 2/9 ≈ 0.2222 does with 2/9."""
    value, numbers = (text.replace("<mrow>", "").replace("</mrow>", "") for text in (value, numbers))
    return value.startswith(numbers.removesuffix("</math>"))
