"""A place on the roster, joined to an account that was already in the course."""

from datetime import timedelta

import pytest
from django.utils import timezone

from bayeslab.attempts.models import AuditEntry, Status
from bayeslab.courses import people, scheduling
from bayeslab.courses.models import Accommodation
from classifier.engine.refusal import Refusal
from tests.attempts.builders import grade_of, make_submission
from tests.courses.builders import make_assignment, make_item


def test_an_extension_reaches_work_that_was_late(cast, place):
    now = timezone.now()
    homework = make_assignment(cast.course, due_at=now - timedelta(days=1))
    make_submission(make_item(homework), cast.student)
    scheduling.accommodate(
        Accommodation(assignment=homework, enrolment=place, due_at=now + timedelta(days=1))
    )
    assert grade_of(homework, cast.student).points == 5
    people.hand_over(place, cast.student)
    assert grade_of(homework, cast.student).points == 10


def test_an_excusal_comes_along_with_its_log(cast, place):
    homework = make_assignment(cast.course)
    scheduling.accommodate(Accommodation(assignment=homework, enrolment=place, excused=True), cast.owner)
    own = people.hand_over(place, cast.student)
    assert grade_of(homework, cast.student).status == Status.EXCUSED
    assert AuditEntry.objects.get(by=cast.owner).enrolment == own


def test_extra_time_reaches_a_running_exam(cast, place):
    exam = make_assignment(cast.course, time_limit=20)
    sitting = scheduling.start_sitting(exam, cast.enrolment(cast.student), timezone.now())
    place.extra_time = 50
    place.save()
    people.hand_over(place, cast.student)
    sitting.refresh_from_db()
    assert sitting.ends_at - sitting.started_at == timedelta(minutes=30)


def test_a_place_with_work_of_its_own_is_kept(cast, place):
    make_submission(make_item(make_assignment(cast.course)), place)
    with pytest.raises(Refusal, match="Work is already recorded"):
        people.hand_over(place, cast.student)
    assert AuditEntry.objects.get().enrolment.user == place.user
