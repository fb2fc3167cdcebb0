"""Opening a sheet and submitting it. Marking is done before the write lock is taken."""

import secrets
from collections.abc import Mapping
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from bayeslab.accounts.models import User
from bayeslab.courses.models import Enrolment, Item
from classifier.engine.refusal import Refusal
from classifier.models import QuestionVersion, Variant

from . import grading
from .models import WHY, Marking, Sheet, Source, Status, Submission
from .standing import standing_of


def open_sheet(item: Item, enrolment: Enrolment, variant: Variant | None = None) -> Sheet:
    """A student's sheet for an item, with numbers dealt for it if it is new and none are given."""
    from classifier.publishing import deal

    if sheet := Sheet.objects.filter(item=item, enrolment=enrolment).first():
        return sheet
    variant = variant or deal(item.version)
    with transaction.atomic():
        grade = grading.lock(item.assignment, [enrolment])[enrolment.pk]
        sheet, _ = Sheet.objects.get_or_create(item=item, enrolment=enrolment, defaults={"variant": variant})
        if grade.status == Status.NOT_STARTED:
            grade.status = Status.STARTED
            grade.save(update_fields=["status"])
    return sheet


def mark_answers(answers: Mapping[str, str], variant: Variant, version: QuestionVersion) -> Marking:
    """An unsaved marking, with no submission yet."""
    from classifier.engine.marking import mark
    from classifier.publishing import worksheet_of

    worksheet = worksheet_of(variant, version)
    return Marking.of(mark(worksheet, version.problem, version.scheme, answers), worksheet, version)


def record(
    sheet: Sheet,
    typed: Mapping[str, str],
    *,
    source: Source = Source.ONLINE,
    key: str = "",
    at: datetime | None = None,
    variant: Variant | None = None,
    by: User | None = None,
) -> Submission:
    """Mark `{slot: text}`, with any written answer under `WHY`, and store it with its grade."""
    item, variant = sheet.item, variant or sheet.variant
    answers = {slot: typed[slot] for slot in item.version.problem.asked if typed.get(slot, "").strip()}
    marking = mark_answers(answers, variant, item.version)
    with transaction.atomic():
        grading.lock(item.assignment, [sheet.enrolment])
        if key and (stored := sheet.submissions.filter(key=key).first()):
            return stored
        sheet.refresh_from_db(fields=["submitted", "attempts_used", "hints"])
        if (
            source == Source.ONLINE
            and standing_of(item.assignment, sheet.enrolment).attempts_left(sheet) == 0
        ):
            raise Refusal("You have used all your attempts at this question.")
        sheet.submitted += 1
        sheet.attempts_used += source == Source.ONLINE
        sheet.save(update_fields=["submitted", "attempts_used"])
        marking.submission = Submission.objects.create(
            sheet=sheet,
            number=sheet.submitted,
            variant=variant,
            answers=answers,
            why=typed.get(WHY, "").strip() if item.version.why else "",
            hints={} if source == Source.PAPER else sheet.hints,
            key=key or secrets.token_hex(16),
            source=source,
            submitted_at=at or timezone.now(),
            entered_by=by,
        )
        marking.save()
        reason = f"“{item}”, attempt {sheet.submitted}: {source.label.lower()}."
        grading.refresh(item.assignment, [sheet.enrolment], by, reason, item=item)
    return marking.submission


def submit_paper(
    item: Item, enrolment: Enrolment, variant: Variant, typed: Mapping[str, str], by: User, key: str = ""
) -> Submission:
    """Answers from a paper exam. They are never late, spend no attempt, and replace an earlier entry."""
    sheet = open_sheet(item, enrolment, variant)
    return record(sheet, typed, source=Source.PAPER, key=key, variant=variant, by=by)
