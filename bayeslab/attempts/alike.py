"""Which answers are alike, and the rulings that await like answers still to come."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bayeslab.prepared import prepared
from classifier.engine.marks import Verdict
from classifier.engine.reading import read_number
from classifier.engine.refusal import Refusal

from .history import History, histories
from .models import TOTAL, Marking, Override, briefs
from .scoring import latest_overrides


class Ruling(NamedTuple):
    """A staff mark that was given for all like answers, with the marking that staff were looking at."""

    mark: Override
    example: Marking


def likeness(marking: Marking, slot: str) -> tuple[object, ...] | None:
    """The verdict with its likeliest mistake or, where none explains it, with the value and the numbers."""
    step = next((each for each in briefs(marking.summary) if each.slot == slot), None)
    if step is None or step.verdict is Verdict.BLANK:
        return None
    if step.mistakes:
        return step.verdict, step.mistakes[0]
    submission = marking.submission
    return step.verdict, submission.variant.digest, _value(submission.answers.get(slot, ""))


def _value(text: str) -> object:
    try:
        return read_number(text).value
    except Refusal:
        return text.casefold().split()


def is_same_ruling(one: Override, other: Override) -> bool:
    return (one.credit, one.comment, one.by_id) == (other.credit, other.comment, other.by_id)


def let_stand(mark: Override) -> None:
    """Extend a staff mark, just given, to later like answers. That lasts until it is changed or withdrawn."""
    Override.objects.create(
        sheet_id=mark.sheet_id, slot=mark.slot, credit=mark.credit, comment=mark.comment, by=mark.by
    )


def standing_in(history: History) -> Iterator[Ruling]:
    """The rulings that were made on this sheet, and still stand."""
    before: dict[str, Override] = {}
    extended = []
    for each in history.overrides:
        if each.submission_id:
            before[each.slot] = each
        elif each.slot != TOTAL:
            extended.append(before[each.slot])
    for mark in extended:
        if mark in in_force(history.overrides, mark.slot):
            theirs = [each for each in history.markings if each.submission_id == mark.submission_id]
            seen = [each for each in theirs if each.marked_at <= mark.made_at]
            yield Ruling(mark, (seen or theirs)[-1])


_extensions = prepared(
    lambda item: (
        Override.objects.filter(submission=None, sheet__item=item).exclude(slot=TOTAL).select_related("sheet")
    )
)


def rulings_due(history: History) -> list[Override]:
    """The standing rulings that raise the sheet's newest submission: for each step, the most generous."""
    marking = history.markings[-1]
    short = {step.slot: step.credit for step in briefs(marking.summary) if step.credit < 1}
    sheets = (
        [each.sheet for each in _extensions(history.sheet.item_id) if each.slot in short] if short else []
    )
    due: dict[str, Override] = {}
    for ruled in histories(sheets, [marking.version], brief=True).values():
        for mark, example in standing_in(ruled):
            slot = mark.slot
            if (
                mark.credit > short.get(slot, 1)
                and likeness(marking, slot) == likeness(example, slot)
                and not _is_second_choice(history, marking, slot)
                and all(is_same_ruling(mark, own) for own in in_force(history.overrides, slot))
            ):
                due[slot], short[slot] = mark, mark.credit
    return list(due.values())


def in_force(overrides: Sequence[Override], slot: str) -> list[Override]:
    """Of some overrides, oldest first, each submission's mark at this step, unless it was withdrawn."""
    return [each for each in latest_overrides(overrides).values() if each.submission_id and each.slot == slot]


def _is_second_choice(history: History, marking: Marking, slot: str) -> bool:
    """Only the first answer to a choice counts, and a staff mark on a later one would replace it."""
    new = marking.submission
    return slot in marking.choice_slots.split() and any(
        each.number < new.number and each.variant_id == new.variant_id and slot in each.answers
        for each in history.submissions
    )
