"""Reads back the form that a sheet was drawn in."""

from django.http import QueryDict

from classifier.engine.marking.answers import NO_OPTION
from classifier.engine.problem import Problem
from classifier.engine.reading.answer import MAX_LENGTH
from classifier.engine.worksheet import Quantity, Step, Worksheet

from .sheet import ASK, GIVE, Sheet

# No slot has an underscore, so these cannot be the name of a blank.
HINT, CHECK, DRAW, ROLE = "_hint", "_check", "_draw", "_role-"


def answers_from(post: QueryDict, sheet: Sheet) -> dict[str, str]:
    """The text of each blank."""
    steps = sheet.worksheet.steps
    return {slot: _answer(post, steps[slot]) for slot in sheet.asked}


def _answer(post: QueryDict, step: Step) -> str:
    if not step.quantity.is_choice:
        # One character over the limit is kept, so that the reader refuses it rather than reads a part.
        return post.get(step.slot, "").strip()[: MAX_LENGTH + 1]
    sent = post.getlist(step.slot)
    picked = [option for option in step.options if option in sent]
    if step.quantity is Quantity.CHOICE:
        return picked[0] if picked else ""
    return "\n".join(picked) or (NO_OPTION if NO_OPTION in sent else "")


def roles_from(
    post: QueryDict, worksheet: Worksheet, problem: Problem
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The slots asked and given, from an author's preview. A step that it did not show stays as it was."""
    before = Sheet(worksheet, problem).roles
    roles = {slot: post.get(ROLE + slot, before.get(slot)) for slot in worksheet.steps}
    asked, given = (tuple(slot for slot in roles if roles[slot] == role) for role in (ASK, GIVE))
    return asked, given
