from datetime import timedelta

import pytest
from django.db import connection as database
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from bayeslab.courses.models import Enrolment, Origin
from bayeslab.jobs.worker import run_pending
from bayeslab.lms import people, tasks
from bayeslab.lms.claims import Person
from bayeslab.lms.linking import label_of
from bayeslab.lms.models import Connection, Identity, Link
from bayeslab.lms.syncing import sync
from classifier.engine.refusal import Refusal
from tests.courses.builders import enrol, make_user
from tests.lms.builders import enrolment_of, launch, member
from tests.lms.mock_lms import INSTRUCTOR, MEMBERSHIP


def roster():
    enrolments = Enrolment.objects.active().filter(user__lms_identity__isnull=False)
    return dict(enrolments.values_list("user__lms_identity__sub", "role"))


def test_the_roster_is_followed_over_its_pages(lms, connection, cast, client_for):
    lms.members = [
        member("ada", lis_person_sourcedid="00123", email="ada@example.edu"),
        member("grace", INSTRUCTOR),
        member("grace"),
        member("parent", f"{MEMBERSHIP}#Mentor"),
        {"user_id": "bob", "given_name": "Simulated", "family_name": "bob", "roles": ["Learner"]},
        member("carol"),
    ]
    owner = client_for(cast.owner)
    job = owner.post(f"/courses/{cast.course.pk}/lms/sync/").url
    run_pending()
    assert "The LMS lists 3 students. 4 people added, 0 dropped." in owner.get(job).text
    assert roster() == {"ada": "student", "grace": "instructor", "bob": "student", "carol": "student"}
    assert (enrolment_of("ada").student_id, str(enrolment_of("bob"))) == ("00123", "Simulated bob")
    assert launch(lms).client.session["_auth_user_id"] == str(enrolment_of("ada").user_id)

    lms.members = [member("ada"), member("bob", status="Inactive"), member("grace")]
    assert sync(connection).endswith("0 people added, 2 dropped.")
    assert roster() == {"ada": "student", "grace": "student"}
    assert not cast.enrolment(cast.student).dropped and not cast.enrolment(cast.owner).dropped
    lms.members.append(member("carol"))
    sync(connection)
    assert "carol" in roster() and Identity.objects.count() == 4


def test_someone_who_has_just_launched_is_not_dropped(lms, connection):
    lms.members = [member("bob")]
    launch(lms)
    sync(connection)
    assert "ada" in roster()
    Identity.objects.update(launched_at=timezone.now() - timedelta(hours=3))
    sync(connection)
    assert "ada" not in roster()


@pytest.mark.parametrize("listed", [[], [member("grace", INSTRUCTOR), member("ada", status="Inactive")]])
def test_a_course_that_has_ended_keeps_its_students(lms, connection, listed):
    lms.members = [member("ada")]
    sync(connection)
    lms.members = listed
    sync(connection)
    assert "ada" in roster()


@pytest.mark.parametrize(
    ("second_page", "reason"),
    [
        ((500, "Down"), "answered 500"),
        ((200, "<p>Maintenance"), "could not be read"),
        ((200, {}), "could not be read"),
    ],
)
def test_half_a_roster_changes_nothing(lms, connection, cast, client_for, second_page, reason):
    lms.members = [member("ada"), member("bob")]
    sync(connection)
    first_page = (200, {"members": [member("ada")]}, ("Link", f'<{lms.url}/members?Start=1>; rel="next"'))
    lms.upsets["members"] = [first_page, second_page]
    with pytest.raises(Refusal, match=reason):
        sync(connection)
    assert set(roster()) == {"ada", "bob"}
    assert reason in client_for(cast.owner).get(f"/courses/{cast.course.pk}/lms/").text


def test_the_token_is_not_taken_to_another_site(lms, connection):
    elsewhere = lms.url.replace("127.0.0.1", "localhost")
    lms.upsets["members"] = [(200, {"members": []}, ("Link", f'<{elsewhere}/members>; rel="next"'))]
    with pytest.raises(Refusal, match="another site"):
        sync(connection)
    assert lms.calls.count("members") == 1


def test_a_real_site_never_calls_over_plain_http(lms, connection, settings):
    settings.SECURE_SSL_REDIRECT = True
    with pytest.raises(Refusal, match="https://"):
        sync(connection)
    assert lms.calls == []


def test_an_unused_place_gives_up_its_extra_time_but_a_used_account_is_left_alone(lms, connection, cast):
    made = {"origin": Origin.MADE, "on_roster": True, "extra_time": 25}
    unused = enrol(cast.course, make_user("unused"), student_id="001", **made)
    used = enrol(cast.course, make_user("used", last_login=timezone.now()), student_id="002", **made)
    lms.members = [member("ada", lis_person_sourcedid="001"), member("bob", lis_person_sourcedid="002")]
    sync(connection)
    ada, bob = enrolment_of("ada"), enrolment_of("bob")
    assert (ada.extra_time, ada.origin, bob.extra_time) == (25, Origin.ADDED, 0)
    assert ada.user_id != unused.user_id and bob.user_id != used.user_id
    assert list(Enrolment.objects.filter(origin=Origin.MADE)) == [used]


def test_a_column_is_found_without_a_click(lms, connection, item):
    ours = {"id": lms.column("link-9"), "resourceLinkId": "link-9", "resourceId": label_of(item.assignment)}
    lms.items = [{"id": lms.column("a")}, {"id": lms.column("b"), "resourceId": "other"}, ours]
    sync(connection)
    assert list(Link.objects.values_list("assignment", "line_item_url")) == [(item.assignment_id, ours["id"])]


def test_courses_in_use_are_synced_by_the_clock(lms, connection):
    tasks.sync_due()
    tasks.sync_due()
    assert lms.calls.count("members") == 1
    Connection.objects.update(sync_at=timezone.now(), launched_at=timezone.now() - timedelta(days=31))
    tasks.sync_due()
    assert lms.calls.count("members") == 1
    launch(lms)
    tasks.sync_due()
    assert lms.calls.count("members") == 2


def test_more_people_take_no_more_queries(lms, connection):
    def queries(names):
        with CaptureQueriesContext(database) as made:
            people.enrol(
                lms.platform, connection.course, [Person(f"s{n}", "", "", "", "student") for n in names]
            )
        return len(made)

    assert queries(range(2)) == queries(range(2, 40))
    assert queries(range(2)) == queries(range(40))
