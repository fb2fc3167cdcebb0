import json

import pytest
from django.apps import apps

from bayeslab.accounts.models import User
from bayeslab.attempts.models import AuditEntry, Submission
from bayeslab.courses.models import Accommodation, Enrolment, Origin
from bayeslab.lms.models import Identity, Launch, Platform
from bayeslab.review.models import Appeal
from tests.courses.builders import enrol, make_assignment
from tests.review.builders import JOINT, SUNNY_YES, grade, link, make_short_item, submit


@pytest.fixture
def member(cast, item, owner):
    member = cast.enrolment(cast.student)
    submission = submit(item, cast.student, JOINT)
    submit(item, cast.other_student, {SUNNY_YES: "0.987"})
    Appeal.objects.create(submission=submission, slot=SUNNY_YES, reason="Private reason")
    Accommodation.objects.create(assignment=item.assignment, enrolment=member, extra_time=50)
    owner.post(link("step", cast.course, submission, SUNNY_YES), {"mark": 50, "comment": "Private reply"})
    return member


def everything():
    return repr([list(model._base_manager.values()) for model in apps.get_models()])


def test_the_export_has_their_records_and_nobody_elses(cast, member, owner):
    text = b"".join(owner.get(link("export", cast.course, member)).streaming_content).decode()
    exported = json.loads(text)
    assert exported["account"]["username"] == "student" and len(exported["variants"]) == 1
    assert exported["records"]["attempts.submission"][0]["answers"][SUNNY_YES] == "2/14"
    assert exported["records"]["courses.accommodation"][0]["extra_time"] == 50
    assert "Private reason" in text and "Private reply" in text
    assert "0.987" not in text and "password" not in text


def test_erasing_leaves_only_a_nameless_line_in_the_log(cast, item, member, owner):
    Enrolment.objects.filter(pk=member.pk).update(origin=Origin.MADE, dropped=True)
    page = link("personal_data", cast.course, member)
    refused = owner.post(page, {"username": "other-student"}).text
    assert (
        "not their username" in refused and "account is deleted too" in refused and "Private" in everything()
    )
    owner.post(page, {"username": "student"})
    left = everything()
    assert "Private" not in left and "Simulated student" not in left and "2/14" not in left
    assert AuditEntry.objects.get(enrolment=None).by == cast.owner
    assert grade(item, cast.other_student) == "7.5/10"


def test_erasing_spares_an_account_and_its_work_in_another_course(cast, member, owner):
    Enrolment.objects.filter(pk=member.pk).update(origin=Origin.JOINED)
    enrol(cast.other_course, cast.student)
    elsewhere = submit(make_short_item(make_assignment(cast.other_course)), cast.student)
    owner.post(link("personal_data", cast.course, member), {"username": "student"})
    assert list(Submission.objects.filter(sheet__enrolment__user=cast.student)) == [elsewhere]
    assert User.objects.filter(username="student").exists()


def test_staff_cannot_be_erased(cast, owner):
    page = link("personal_data", cast.course, cast.enrolment(cast.assistant))
    assert owner.post(page, {"username": "assistant"}).status_code == 404


def test_records_that_hang_from_the_account_are_covered(cast, member, owner):
    Enrolment.objects.filter(pk=member.pk).update(origin=Origin.MADE)
    platform = Platform.objects.create()
    Identity.objects.create(platform=platform, user=cast.student, sub="lms-user-17")
    launch = Launch.objects.create(platform=platform, user=cast.student)
    text = b"".join(owner.get(link("export", cast.course, member)).streaming_content).decode()
    assert "lms-user-17" in text and launch.ticket not in text
    owner.post(link("personal_data", cast.course, member), {"username": "student"})
    assert "lms-user-17" not in everything() and not Launch.objects.exists()
