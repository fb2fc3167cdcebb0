"""Submissions and markings as they are stored."""

from fractions import Fraction

import pytest
from django.db import connection
from django.db.models import ProtectedError

from bayeslab.attempts import erasing, overriding
from bayeslab.attempts.models import (
    AuditEntry,
    Marking,
    Override,
    Submission,
    briefs,
)
from bayeslab.attempts.models.base import PermanentRecordError
from tests.attempts.builders import grade_of, make_submission, sheet_for
from tests.attempts.visiting import item_in


def test_markings_are_found_by_verdict_and_mistake(cast):
    item = item_in(cast.course)
    make_submission(item, cast.student)
    slip = make_submission(item, cast.other_student, {"p-f3-q-c1": "4/5", "p-f4-q-c1": "3/5"}).markings.get()
    markings = Marking.objects.counted()
    for found in (markings.with_verdict("wrong"), markings.with_mistake("no-smoothing", "p-f3-q-c1")):
        assert list(found) == [slip]
    assert not markings.with_verdict("wrong", "prior-c1")
    assert not markings.with_mistake("no-smoothing", "prior-c1")
    assert [step.slot for step in briefs(slip.summary) if step.credit == 0] == ["p-f3-q-c1", "p-f4-q-c1"]


def test_a_failure_after_marking_stores_nothing(cast, monkeypatch):
    def fail(assignment, grade, *_):
        assert connection.in_atomic_block and Submission.objects.exists()
        raise RuntimeError(str(grade))

    item = item_in(cast.course)
    monkeypatch.setattr("bayeslab.attempts.grading.audit_entry", fail)
    with pytest.raises(RuntimeError, match="10/10"):
        make_submission(item, cast.student)
    assert (
        Submission.objects.count(),
        grade_of(item.assignment, cast.student).earned,
        sheet_for(item, cast.student).submitted,
    ) == (0, None, 0)


def test_records_are_permanent_until_the_student_is_erased(cast):
    item = item_in(cast.course)
    submission = make_submission(item, cast.student)
    overriding.override_total(submission.sheet, Fraction(1), "", cast.owner)
    for model in (Submission, Marking, Override, AuditEntry):
        row = model.objects.first()
        for tamper in (row.save, row.delete, model.objects.all().delete, model.objects.all().update):
            with pytest.raises(PermanentRecordError):
                tamper()
    for parent in (item, item.assignment, submission.sheet, submission.sheet.enrolment, cast.student):
        with pytest.raises(ProtectedError):
            parent.delete()

    kept = make_submission(item, cast.other_student)
    erasing.erase_work(cast.enrolment(cast.student), cast.owner)
    assert list(Submission.objects.all()) == [kept]
    assert AuditEntry.objects.get(enrolment=None).by == cast.owner
    cast.enrolment(cast.student).delete()
