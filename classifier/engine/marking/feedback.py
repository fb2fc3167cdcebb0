"""What a student is told about a step. It speaks of their own numbers, and never of the key."""

from collections.abc import Iterable

from ..marks import Verdict
from ..table import listing
from ..worksheet import Quantity, Step
from .agreement import in_range
from .diagnosis import Explanation
from .judge import Finding, Judge
from .working import point

UNREAD = "This follows from your earlier values, but most of those do not come from this question's data."
_MOST_NAMED = 4
_RANGES = {
    Quantity.COUNT: "a count is a whole number, 0 or more",
    Quantity.PROBABILITY: "a probability lies between 0 and 1",
    Quantity.NON_NEGATIVE: "this value is never negative",
    Quantity.POSITIVE: "this value is always above 0",
}


def feedback(
    judge: Judge, step: Step, finding: Finding, explanations: list[Explanation], figures: int
) -> str:
    if finding.verdict is Verdict.IMPRECISE:
        more = "more figures" if step.leeway else f"at least {max(figures, step.figures)} significant figures"
        return f"This is on the right track, but rounded too far. Give {more}, or a fraction."
    if finding.verdict is Verdict.FOLLOW_THROUGH:
        sources = [slot for slot in finding.rests_on if judge.findings[slot].verdict is Verdict.WRONG]
        return f"Sound working from your {_values(judge, sources or finding.rests_on)}."
    if finding.verdict is Verdict.CORRECT:
        return ""
    if finding.junk:
        return f"Nothing can be carried on from your {_values(judge, finding.junk)}. Put that right first."
    if explanations:
        return _explained(judge, explanations)
    if step.slot in judge.windows and not in_range(point(judge.answers[step.slot].value)[0], step.quantity):
        return f"{judge.answers[step.slot].echo} cannot be right: {_RANGES[step.quantity]}."
    inputs = [slot for slot in judge.working.reach_of(step.slot).written if slot in judge.answers]
    if inputs:
        return f"This does not follow from your {_values(judge, inputs)}. Work it through again."
    return "Not right yet. Check which of the question’s numbers belong in this step, then the arithmetic."


def _explained(judge: Judge, explanations: list[Explanation]) -> str:
    first = explanations[0]
    words, swaps = first.suspect.misstep.feedback, list(first.suspect.swaps)
    if len(explanations) > 1 or swaps or first.rounded:
        words = (
            f"Perhaps {words[0].lower()}{words[1:]}"
            if words.startswith(("You", "The"))
            else f"Perhaps: {words}"
        )
    if len(swaps) == 1:
        return f"At {judge.worksheet.steps[swaps[0]].name}: {words}"
    inputs = [slot for slot in judge.working.reach(first.suspect.formula).written if slot in judge.answers]
    if inputs and not swaps:
        return f"{words} That is what your {_values(judge, inputs)} would then give."
    return words


def _values(judge: Judge, slots: Iterable[str]) -> str:
    named = [f"{judge.worksheet.steps[slot].name} = {judge.answers[slot].echo}" for slot in slots]
    if len(named) > _MOST_NAMED:
        return listing(named, _MOST_NAMED)
    return " and ".join(filter(None, (", ".join(named[:-1]), named[-1])))
