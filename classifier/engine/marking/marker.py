"""From typed text to a verdict, credit and feedback for each step asked."""

from collections import Counter
from collections.abc import Iterable, Mapping
from decimal import localcontext
from fractions import Fraction

from ..marks import SheetMark, StepMark, Verdict
from ..mistakes import MISCOUNT
from ..numbers import ONE, WIDE, ZERO
from ..problem import Problem
from ..refusal import Refusal
from ..scheme import Scheme
from ..worksheet import Worksheet
from .answers import Answer, read_answer
from .diagnosis import Explanation, rank
from .feedback import UNREAD, feedback
from .judge import Finding, Judge


def mark(worksheet: Worksheet, problem: Problem, scheme: Scheme, answers: Mapping[str, str]) -> SheetMark:
    wanted = set(problem.asked)
    asked = [slot for slot in worksheet.steps if slot in wanted]
    marks = dict.fromkeys(asked, StepMark(Verdict.BLANK, ZERO))
    read: dict[str, Answer] = {}
    for slot in asked:
        if (text := answers.get(slot, "")).strip():
            try:
                read[slot] = read_answer(worksheet.steps[slot], text, scheme)
            except Refusal as refusal:
                marks[slot] = StepMark(Verdict.UNREADABLE, ZERO, feedback=str(refusal))
    given = [slot for slot in problem.given if slot in worksheet.steps and slot not in wanted]
    with localcontext(WIDE):
        judge = Judge(worksheet, read, given, scheme.figures)
        marks |= _marks(judge, scheme, set(asked))
        judge.working.close()
    possible = sum(map(scheme.weight, asked), ZERO)
    earned = sum((scheme.weight(slot) * m.credit for slot, m in marks.items() if m.credit), ZERO)
    return SheetMark(marks, earned / possible if possible else ZERO)


def accepts(worksheet: Worksheet, shown: Iterable[str], figures: int, slot: str, text: str) -> bool:
    """Whether this answer gets full marks on a sheet whose other shown steps hold the key."""
    step = worksheet.steps[slot]
    with localcontext(WIDE):
        judge = Judge(worksheet, {slot: read_answer(step, text, Scheme())}, set(shown) - {slot}, figures)
        return judge.accept(step) is not None


def _marks(judge: Judge, scheme: Scheme, asked: set[str]) -> dict[str, StepMark]:
    findings = judge.judge()
    explained = {slot: f.explanations for slot, f in findings.items() if f.explanations}
    ranked = rank(explained)
    unread = _has_not_read_the_data(judge, ranked, asked)
    marks = {}
    for slot, finding in findings.items():
        echo = judge.answers[slot].echo
        if unread and finding.rests_on:
            marks[slot] = StepMark(Verdict.WRONG, ZERO, feedback=UNREAD, read_as=echo)
            continue
        explanations = ranked.get(slot, [])
        marks[slot] = StepMark(
            finding.verdict,
            _credit(finding, scheme),
            tuple(e.code for e in explanations),
            feedback(judge, judge.worksheet.steps[slot], finding, explanations, scheme.figures),
            finding.rests_on,
            echo,
        )
    return marks


def _credit(finding: Finding, scheme: Scheme) -> Fraction:
    if finding.verdict is Verdict.WRONG:
        return ZERO
    credit = scheme.imprecise if finding.verdict is Verdict.IMPRECISE else ONE
    return credit * scheme.follow_through if finding.rests_on else credit


def _has_not_read_the_data(judge: Judge, ranked: Mapping[str, list[Explanation]], asked: set[str]) -> bool:
    """Of the asked steps with no asked input, two or more are unexplained, and over half are in doubt.

    Small counts let a miscount, or some mistake that appears nowhere else, fit a made-up value by chance.
    So those are in doubt too.
    """
    wrong = {slot for slot, finding in judge.findings.items() if finding.verdict is Verdict.WRONG}
    if len(wrong - ranked.keys()) < 2:
        return False
    reaches = {slot: judge.working.reach_of(slot) for slot in asked}
    first = {slot for slot, reach in reaches.items() if asked.isdisjoint((*reach.written, *reach.unwritten))}
    causes = {slot: ranked[slot][0].code for slot in first & ranked.keys()}
    times = Counter(causes.values())
    unexplained = len(wrong & first) - len(causes)
    by_chance = sum(code == MISCOUNT.code or times[code] == 1 for code in causes.values())
    return unexplained >= 2 and unexplained + by_chance > len(first) / 2
