"""What a student can do to an open sheet. The caller has checked `Work.obstacle`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from django.db import transaction

from classifier.engine.hints import hint_count
from classifier.engine.marking import unreadable
from classifier.publishing import deal

from . import drafts, submitting
from .desk import Work
from .models import WHY, Source


@dataclass(frozen=True)
class Outcome:
    message: str = ""
    tone: str = "info"
    errors: Mapping[str, str] = field(default_factory=dict)
    # The step that has just had a hint.
    hinted: str = ""
    submitted: bool = False


def keep(work: Work, typed: Mapping[str, str], now: datetime) -> None:
    sheet, student = work.sheet, work.sheet.enrolment
    if draft := drafts.save(student.user_id, student.course_id, sheet.pk, sheet.variant_id, typed, now):
        sheet.draft, sheet.saved_at = draft, now


def submit(work: Work, typed: Mapping[str, str], seen: str, now: datetime) -> Outcome:
    """Spend an attempt, unless it would be wasted. `seen` is how many submissions the form showed."""
    if refusal := _wasted(work, typed, seen):
        keep(work, typed, now)
        return refusal
    submitting.prepare(work, typed, Source.ONLINE, now, key_after(seen))
    submitting.store(work.desk, [work])
    return Outcome(submitted=True)


def key_after(seen: str) -> str:
    """Every form drawn at one point in a sheet's life shares a key, so only one of them can be spent."""
    return f"after-{seen}"


def _wasted(work: Work, typed: Mapping[str, str], seen: str) -> Outcome | None:
    answers = submitting.filled_in(work.version, typed)
    if not answers:
        return Outcome("Fill in at least one blank before you submit. No attempt was used.", "warning")
    if submitting.repeats_last(work, typed):
        return Outcome("These answers are the same as your last submission, so no attempt was used.")
    if seen != str(work.sheet.submitted):
        return Outcome(
            "Not submitted: an attempt was received after this page was opened, perhaps from another tab. "
            "Your answers are kept below. Submit again to use another attempt on them.",
            "warning",
        )
    answers.pop(WHY, None)
    if errors := unreadable(work.blank.worksheet, work.blank.scheme, answers):
        return Outcome("Not submitted: correct what cannot be read. No attempt was used.", "warning", errors)
    return None


def take_hint(work: Work, slot: str, seen: str) -> Outcome:
    """`seen` is how many hints the form showed, so that a double click pays for one."""
    sheet, problem = work.sheet, work.blank.problem
    if work.assignment.is_exam or slot not in problem.asked:
        return Outcome("There is no hint for that.", "warning")
    taken = sheet.hints.get(slot, 0)
    if seen == str(sum(sheet.hints.values())) and taken < hint_count(work.blank.worksheet, problem, slot):
        sheet.hints = {**sheet.hints, slot: taken + 1}
        with transaction.atomic():
            submitting.claim(work.desk)
            sheet.save(update_fields=["hints"])
    return Outcome(hinted=slot)


def deal_again(work: Work) -> Outcome:
    """New numbers and a clean sheet. Hints stay, since what they taught still holds."""
    sheet = work.sheet
    sheet.variant, sheet.attempts_when_dealt = deal(work.version), sheet.attempts_used
    sheet.draft, sheet.saved_at = {}, None
    with transaction.atomic():
        submitting.claim(work.desk)
        sheet.save(update_fields=["variant", "attempts_when_dealt", "draft", "saved_at"])
    return Outcome("Here are your new numbers.")
