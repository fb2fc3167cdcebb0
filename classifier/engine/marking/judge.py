"""Judges each answer against the key and against the student's own earlier answers."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import reduce
from itertools import islice

from ..formula import Choose, Equal, Formula, Span, Value
from ..marks import Verdict
from ..numbers import UNDEFINED, real
from ..reading import Reading
from ..worksheet import Quantity, Skipped, Step, Worksheet
from .agreement import Window, hull, in_range, overlap, widened, window
from .answers import Answer, Choice, is_among
from .diagnosis import Explanation, Suspect, slipped_points, suspects
from .working import Working, point


@dataclass(slots=True)
class Finding:
    verdict: Verdict
    rests_on: tuple[str, ...] = ()  # the inputs that were not right, where it follows from them
    explanations: list[Explanation] = field(default_factory=list)
    unexplained: bool = False  # wrong for no known reason, or following from such a value
    junk: tuple[str, ...] = ()  # the inputs from which it follows, but nothing carries

    @property
    def right(self) -> bool:
        return self.verdict is not Verdict.WRONG and not self.rests_on


class Judge:
    """Use it within the WIDE context."""

    def __init__(
        self, worksheet: Worksheet, answers: Mapping[str, Answer], given: Iterable[str], figures: int
    ) -> None:
        self.worksheet, self.answers = worksheet, answers
        self.findings: dict[str, Finding] = {}
        self.windows: dict[str, Window] = {
            slot: window(
                a, a.value, worksheet.steps[slot], worksheet, max(figures, worksheet.steps[slot].figures)
            )
            for slot, a in answers.items()
            if isinstance(a, Reading) and a.value is not UNDEFINED
        }
        written = {slot: worksheet.key(slot) for slot in given} | {s: a.value for s, a in answers.items()}
        decimals = {
            s: self.windows[s] for s, a in answers.items() if isinstance(a, Reading) and a.decimal is not None
        }
        arithmetic = {s for s, a in answers.items() if isinstance(a, Reading) and a.rounded}
        fractions = {s for s, value in written.items() if isinstance(value, Fraction)} - arithmetic
        self.working = Working(worksheet, written, decimals, fractions, self._behind)
        self._behinds: dict[str, Span | None] = {}

    def judge(self) -> dict[str, Finding]:
        steps = [self.worksheet.steps[slot] for slot in self.answers]
        for step in steps:
            self.findings[step.slot] = self.accept(step) or self._reject(step)
        # A step may have been worked from a later one: the first posterior as 1 minus the second.
        for step in steps:
            if step.others and self.findings[step.slot].verdict is Verdict.WRONG:
                found = self.accept(step)
                if found and not found.junk and not self._is_circular(step, found):
                    self.findings[step.slot] = found
        return self.findings

    def _is_circular(self, step: Step, finding: Finding) -> bool:
        """Whether it rests on a later answer that is itself wrong, or that rests on this one."""
        inputs = [self.findings[slot] for slot in finding.rests_on]
        return any(each.verdict is Verdict.WRONG or step.slot in each.rests_on for each in inputs)

    def accept(self, step: Step) -> Finding | None:
        """The finding for an answer that agrees with the key or follows from the student's own values."""
        if self._is(step, self.worksheet.key(step.slot)):
            return Finding(Verdict.CORRECT)
        best = None
        for formula in self._routes(step):
            inputs_right = self._rests_on_right_values(formula)
            if inputs_right and isinstance(formula, Equal):
                continue  # Rounding neither makes nor breaks an equality.
            if (inputs_right or best is None or best.junk) and self._follows(step, formula):
                best = self._carried(step, formula, Verdict.FOLLOW_THROUGH)
                if inputs_right:
                    break
        return best

    def _reject(self, step: Step) -> Finding:
        """Imprecise, unless the answer is exactly a known mistake's value; else wrong."""
        explanations = list(self._explain(step))
        near = self.windows[step.slot].imprecise if step.slot in self.windows else None
        if near and not any(self._is_exactly(step, e) for e in explanations):
            if _holds(near, self.worksheet.key(step.slot)):
                return Finding(Verdict.IMPRECISE)
            if any(self._values(step, step.formula, Window.of(near))):
                return self._carried(step, step.formula, Verdict.IMPRECISE)
        known = any(e.suspect.is_direct(step) for e in explanations)
        return Finding(Verdict.WRONG, explanations=explanations, unexplained=not known)

    def _is(self, step: Step, value: Value) -> bool:
        answer = self.answers[step.slot]
        if isinstance(answer, Choice):
            return is_among(step, answer.value, value)
        if answer.value is UNDEFINED:
            return value is UNDEFINED
        return _holds(self.windows[step.slot].precise, value)

    def _is_exactly(self, step: Step, explanation: Explanation) -> bool:
        typed = self.answers[step.slot].value
        plain = explanation.suspect.is_direct(step) and not explanation.rounded
        return plain and _holds(explanation.behind and widened(explanation.behind), typed)

    def _routes(self, step: Step) -> Iterator[Formula]:
        """The step's formula; then each further one that this sheet could have used to other effect."""
        yield step.formula
        working = self.working
        for formula in step.others:
            if not all(map(self._is_known, formula.refs())) or working.is_same_route(formula, step.formula):
                continue
            unwritten = working.written.keys().isdisjoint(formula.refs())
            if formula is step.others[0] or not unwritten or not working.is_unseen(step.formula):
                yield formula

    def _is_known(self, slot: str) -> bool:
        if slot in self.working.written:
            return slot in self.findings or slot not in self.answers
        return self.worksheet.steps[slot].skipped is not Skipped.NEVER

    def _follows(self, step: Step, formula: Formula) -> bool:
        answer, working = self.answers[step.slot], self.working
        if step.slot not in self.windows:
            value = formula.evaluate(working.own)
            if value is UNDEFINED and step.quantity.is_choice and self._rests_on_right_values(formula):
                return False  # The logarithm of one zero score does not leave the prediction undefined.
            return self._is(step, value) or self._could_choose(step, formula)
        target = self.windows[step.slot]
        if not answer.value and self._rests_on_right_values(formula):
            return False  # Rounding never makes 0 right.
        return bool(working.as_typed.within(formula, target.precise)) or any(
            self._values(step, formula, target)
        )

    def _values(self, step: Step, formula: Formula, target: Window) -> Iterator[Span]:
        """The values that this formula may have given the student; the rarer ways only if no other fits."""
        working = self.working
        if not working.could_give(formula, target):
            return
        found = None
        for found in (working.values if formula is step.formula else working.corner_values)(formula, target):
            yield found
        if found is None and formula is step.formula:
            yield from islice(working.mixed_values(formula, target), 1)

    def _could_choose(self, step: Step, formula: Formula) -> bool:
        """Whether the unrounded values behind the student's own could lead to their choice."""
        answer = self.answers[step.slot]
        if not (
            isinstance(formula, Choose) and isinstance(answer, Choice) and step.quantity is Quantity.CHOICE
        ):
            return False
        try:
            return answer.value <= formula.possible(self.working.world().span)
        except ArithmeticError:
            return False

    def _rests_on_right_values(self, formula: Formula) -> bool:
        return all(map(self._is_right, self.working.reach(formula).written))

    def _is_right(self, slot: str) -> bool:
        return slot not in self.findings or self.findings[slot].right

    def _carried(self, step: Step, formula: Formula, verdict: Verdict) -> Finding:
        """The finding for an answer that follows by this formula."""
        wrong = tuple(slot for slot in self.working.reach(formula).written if not self._is_right(slot))
        if not wrong:
            return Finding(Verdict.CORRECT if verdict is Verdict.FOLLOW_THROUGH else verdict)
        unexplained = [slot for slot in wrong if self.findings[slot].unexplained]
        if junk := tuple(slot for slot in unexplained if self._is_junk(slot, step, formula)):
            return Finding(Verdict.WRONG, unexplained=True, junk=junk)
        return Finding(verdict, wrong, unexplained=bool(unexplained))

    def _is_junk(self, slot: str, step: Step, formula: Formula) -> bool:
        """Whether the input is out of range, is a 0 or 1 that fixes the result, or makes a tie."""
        value, result = self.answers[slot].value, formula.evaluate(self.working.own)
        if isinstance(value, frozenset):
            return False
        if (
            value is UNDEFINED
            or self.findings[slot].junk
            or not in_range(value, self.worksheet.steps[slot].quantity)
        ):
            return True
        if isinstance(result, frozenset):
            return value in (0, 1) or (step.quantity is Quantity.CHOICE and len(result) > 1)
        return value in (0, 1) and result in (0, 1, UNDEFINED)

    def _explain(self, step: Step) -> Iterator[Explanation]:
        working = self.working
        if step.slot not in self.windows:
            for suspect in suspects(step, working):
                if suspect.swaps:
                    continue
                value = suspect.formula.evaluate(working.own)
                # A wrong rule that breaks down makes no choice, so it explains none.
                if self._is(step, value) and not (value is UNDEFINED and step.quantity.is_choice):
                    yield Explanation(suspect, None)
            return
        target, plain, unseen = self.windows[step.slot], working.world(), working.is_unseen(step.formula)
        for suspect in (*suspects(step, working), *self._slipped_points(step)):
            formula, swaps = suspect.formula, suspect.swaps
            # A mistake and rounding together, both unseen, could explain almost anything.
            plain_only = unseen and bool(swaps)
            if not plain_only and not working.could_give(formula, target, swaps):
                continue
            if behind := plain.swapping(swaps).within(formula, target.precise):
                yield Explanation(suspect, behind)
            elif not plain_only and (behind := next(working.values(formula, target, swaps), None)):
                yield Explanation(suspect, behind, rounded=True)

    def _slipped_points(self, step: Step) -> Iterable[Suspect]:
        typed, right = self.answers[step.slot].value, step.formula.evaluate(self.working.own)
        if isinstance(typed, Fraction | Decimal) and isinstance(right, Fraction | Decimal):
            return slipped_points(step, real(typed), real(right))
        return ()

    def _behind(self, slot: str) -> Span | None:
        """The unrounded values that a typed decimal may stand for."""
        if slot not in self.findings:
            return None
        if slot not in self._behinds:
            self._behinds[slot] = None  # Two posteriors may each be 1 minus the other.
            spans = list(self._sources(self.worksheet.steps[slot]))
            self._behinds[slot] = reduce(hull, spans) if spans else None
        return self._behinds[slot]

    def _sources(self, step: Step) -> Iterator[Span]:
        finding, typed = self.findings[step.slot], self.windows[step.slot]
        if finding.verdict is Verdict.WRONG:
            yield from (e.behind for e in finding.explanations if e.behind)
            return
        target = (
            Window.of(typed.imprecise) if finding.verdict is Verdict.IMPRECISE and typed.imprecise else typed
        )
        if _holds(target.precise, key := self.worksheet.key(step.slot)):
            yield point(key)
        for formula in self._routes(step):
            yield from self._values(step, formula, target)


def _holds(span: Span | None, value: Value) -> bool:
    return bool(span and isinstance(value, Fraction | Decimal) and overlap(span, point(value)))
