"""Storing submissions.

Everything is read, marked and scored before the transaction, which only writes. It begins by moving the
grade's stamp; if someone else has moved it meanwhile, nothing is stored and the caller starts again.
"""

import secrets
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime

from django.db import IntegrityError, OperationalError, transaction
from django.utils import timezone

from bayeslab import writes
from bayeslab.accounts.models import User
from bayeslab.courses.models import Enrolment, Item
from classifier.engine.marking import mark
from classifier.models import QuestionVersion, Variant
from classifier.publishing import deal, worksheet_of

from . import alike, grading
from .desk import Desk, Work, desk_of
from .models import WHY, Grade, Marking, Override, Sheet, Source, Status, Submission
from .overriding import override_step

TRIES = 12


class StaleDeskError(Exception):
    """Another request changed the student's records after this one had read them."""


def persist[T](action: Callable[[], T]) -> T:
    """Run an action, which reads a desk afresh, until no other request gets in its way."""
    for _ in range(TRIES):
        try:
            return action()
        except StaleDeskError:
            continue
    raise OperationalError("A student's records kept changing.")


def claim(desk: Desk, **values: object) -> None:
    """Lock the desk's grade, provided that nothing has changed since it was read."""
    grade = desk.grade
    assert grade, "Opening a sheet makes its grade."
    if not writes.update(grade, {"stamp": grade.stamp + 1, **values}, stamp=grade.stamp):
        raise StaleDeskError
    grade.stamp += 1


def open_sheet(item: Item, enrolment: Enrolment, variant: Variant | None = None) -> Sheet:
    """A student's sheet for an item, with numbers dealt for it if it is new and none are given."""

    def attempt() -> Sheet:
        desk = desk_of(enrolment, item.assignment_id)
        return desk.sheets.get(item.pk) or start_sheet(desk, desk.item(item.pk), variant)

    return persist(attempt)


def deal_sheet(item: Item, enrolment: Enrolment) -> Sheet:
    """A student's sheet for staff to work on. Making it does not count as the student's starting."""

    def attempt() -> Sheet:
        desk = desk_of(enrolment, item.assignment_id)
        return desk.sheets.get(item.pk) or _keep_sheet(desk, desk.item(item.pk), None, opened_at=None)

    return persist(attempt)


def start_sheet(desk: Desk, item: Item, variant: Variant | None = None) -> Sheet:
    """Record that the student has opened the item, unless they had already."""
    sheet = desk.sheets.get(item.pk)
    return sheet if sheet and sheet.opened_at else _keep_sheet(desk, item, variant, timezone.now())


def _keep_sheet(desk: Desk, item: Item, variant: Variant | None, opened_at: datetime | None) -> Sheet:
    student = desk.standing.enrolment
    sheet = desk.sheets.get(item.pk) or Sheet(
        item=item, enrolment=student, variant=variant or deal(item.version)
    )
    sheet.opened_at = opened_at
    status = Status.STARTED if opened_at else Status.NOT_STARTED
    try:
        with transaction.atomic():
            if desk.grade is None:
                writes.insert(Grade(assignment=desk.assignment, enrolment=student, status=status))
            elif desk.grade.status == Status.NOT_STARTED:
                claim(desk, status=status)
            else:
                claim(desk)
            if sheet.pk:
                sheet.save(update_fields=["opened_at"])
            else:
                writes.insert(sheet)
    except IntegrityError:  # Another tab made the grade a moment ago.
        raise StaleDeskError from None
    desk.sheets[item.pk] = sheet
    return sheet


def mark_answers(answers: Mapping[str, str], variant: Variant, version: QuestionVersion) -> Marking:
    """An unsaved marking, with no submission yet."""
    worksheet = worksheet_of(variant, version)
    return Marking.of(mark(worksheet, version.problem, version.scheme, answers), worksheet, version)


def filled_in(version: QuestionVersion, typed: Mapping[str, str]) -> dict[str, str]:
    """What was typed into the blanks that this version has."""
    slots = (*version.problem.asked, WHY) if version.why else version.problem.asked
    return {slot: typed[slot] for slot in slots if typed.get(slot, "").strip()}


def typed_in(submission: Submission) -> dict[str, str]:
    return {**submission.answers, WHY: submission.why} if submission.why else dict(submission.answers)


def repeats_last(work: Work, typed: Mapping[str, str]) -> bool:
    def squeezed(answers: Mapping[str, str]) -> dict[str, list[str]]:
        return {slot: text.split() for slot, text in filled_in(work.version, answers).items()}

    last = work.last
    if last is None or last.variant_id != work.sheet.variant_id:
        return False
    return squeezed(typed_in(last)) == squeezed(typed)


def prepare(
    work: Work,
    typed: Mapping[str, str],
    source: Source,
    at: datetime,
    key: str = "",
    variant: Variant | None = None,
    by: User | None = None,
) -> Submission:
    """Mark the answers and add them to the work in memory, ready for `store`."""
    sheet, history, variant = work.sheet, work.history, variant or work.sheet.variant
    answers = filled_in(work.version, typed)
    if source == Source.ONLINE:
        sheet.attempts_used += 1
        sheet.draft, sheet.saved_at = dict(answers), at
    sheet.submitted += 1
    why = answers.pop(WHY, "")
    marking = mark_answers(answers, variant, work.version)
    marking.submission = Submission(
        sheet=sheet,
        number=sheet.submitted,
        variant=variant,
        answers=answers,
        why=why,
        hints={} if source == Source.PAPER else sheet.hints,
        key=key or secrets.token_hex(16),
        source=source,
        submitted_at=at,
        entered_by=by,
    )
    history.markings.append(marking)
    grading.keep_score(sheet, work.result)
    return marking.submission


def store(desk: Desk, prepared: Sequence[Work], by: User | None = None) -> None:
    """Write the prepared submissions with their markings, the grade and its log, or none of them."""
    grade, assignment = desk.grade, desk.assignment
    assert grade
    before = str(grade)
    changed = grading.total_up(grade, desk.items, desk.sheets, desk.standing.excused)
    reasons, due = [], [(work, mark) for work in prepared for mark in alike.rulings_due(work.history)]
    with transaction.atomic():
        claim(desk, **writes.values_of(grade, grading.GRADE_FIELDS))
        for work in prepared:
            marking = work.history.markings[-1]
            submission = marking.submission
            writes.insert(submission)
            marking.submission = submission  # Now that it has an id.
            writes.insert(marking)
            spent = ("attempts_used", "draft", "saved_at") if submission.source == Source.ONLINE else ()
            writes.update(
                work.sheet, writes.values_of(work.sheet, ("submitted", *grading.SCORE_FIELDS, *spent))
            )
            reasons.append(f"“{work.item}”, attempt {submission.number}: {Source(submission.source).label}.")
        if changed:
            writes.insert(grading.audit_entry(assignment, grade, before, by, " ".join(reasons)))
        for work, ruling in due:
            _extend(ruling, work)


def _extend(ruling: Override, work: Work) -> None:
    """Give a standing ruling to the submission just stored, and bring the work in memory up to date."""
    submission = work.history.markings[-1].submission
    work.history.overrides += override_step(
        [submission], ruling.slot, ruling.credit, ruling.comment, ruling.by
    )
    work.sheet.overridden = True
    vars(work).pop("result", None)
    grading.keep_score(work.sheet, work.result)
    assert work.desk.grade
    work.desk.grade.refresh_from_db()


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
    """Mark and store `{slot: text}`, with any written answer under `WHY`, whatever the dates and limits."""

    def attempt() -> Submission:
        work = desk_of(sheet.enrolment, sheet.item.assignment_id).work(sheet.item_id)
        for stored in work.history.submissions:
            if stored.key == key:
                return stored
        submission = prepare(work, typed, source, at or timezone.now(), key, variant, by)
        store(work.desk, [work], by)
        return submission

    return persist(attempt)


def submit_paper(
    item: Item, enrolment: Enrolment, variant: Variant, typed: Mapping[str, str], by: User, key: str = ""
) -> Submission:
    """Answers from a paper exam. They are never late, spend no attempt, and replace an earlier entry."""
    sheet = open_sheet(item, enrolment, variant)
    return record(sheet, typed, source=Source.PAPER, key=key, variant=variant, by=by)
