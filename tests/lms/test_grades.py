from datetime import datetime, timedelta
from fractions import Fraction

import pytest
from django.db import connection as database
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from bayeslab.attempts.erasing import erase_work
from bayeslab.attempts.overriding import override_total, set_voided
from bayeslab.attempts.regrading import regrade
from bayeslab.courses import editing, scheduling
from bayeslab.courses.models import Accommodation, Assignment, Enrolment, Release, Sitting
from bayeslab.lms import outbox, sending, tasks
from bayeslab.lms.lti import transport
from bayeslab.lms.lti.services import Services
from bayeslab.lms.models import Connection, Delivery, Platform
from tests.attempts.builders import make_submission, sheet_for
from tests.courses.builders import make_item
from tests.lms.builders import enrolment_of, launch, link_to, register
from tests.lms.mock_lms import INSTRUCTOR, MockLms

ADA = ("link-1", "ada")


@pytest.fixture(params=["canvas", "moodle"])
def either(request, lms):
    lms.gradebook.like = request.param


@pytest.fixture
def ada(lms, item):
    launch(lms, **link_to(item.assignment))
    return enrolment_of("ada")


@pytest.fixture
def give(item, cast):
    return lambda who, share: override_total(sheet_for(item, who), share, "", cast.owner)


@pytest.fixture
def sent(lms):
    """Run the outbox, and give the LMS's gradebook."""

    def run():
        tasks.send_grades()
        return lms.gradebook.scores

    return run


@pytest.fixture
def wait(monkeypatch):
    def move_the_clock(**by):
        later = timezone.now() + timedelta(**by)
        monkeypatch.setattr(timezone, "now", lambda: later)

    return move_the_clock


@pytest.fixture
def tab(cast, client_for):
    owner, path = client_for(cast.owner), f"/courses/{cast.course.pk}/lms/"
    return lambda **resend: (
        (owner.post(f"{path}resend/", resend, follow=True) if resend else owner.get(path)).text
    )


def test_submissions_and_overrides_arrive_as_one_attempt(either, lms, item, ada, give, sent):
    at = timezone.now().replace(microsecond=0) - timedelta(hours=1)
    make_submission(item, ada, at=at)
    assert sent() == {ADA: (10, 10)}
    for share, points in ((Fraction(1, 3), 3.33), (Fraction(0), 0), (None, 10)):
        give(ada, share)
        assert sent() == {ADA: (points, 10)}
    sent()
    assert (len(lms.gradebook.posts), lms.gradebook.attempts[ADA], lms.calls.count("token")) == (4, 1, 1)
    assert datetime.fromisoformat(lms.gradebook.submitted[ADA]) == at


def test_a_regrade_arrives(item, ada, cast, sent):
    assignment = item.assignment
    make_submission(item, ada)
    assert sent() == {ADA: (10, 10)}
    assignment.due_at, assignment.late_credit = timezone.now() - timedelta(days=1), 40
    editing.save_settings(assignment, ["due_at", "late_credit"])
    regrade(item, item.version, cast.owner, lower=True)
    assert sent() == {ADA: (4, 10)}
    second = make_item(assignment, "Second")
    assert sent() == {ADA: (4, 20)}
    set_voided(second, True, cast.owner)
    assert sent() == {ADA: (4, 10)}


def test_nothing_is_sent_without_points_or_for_staff_or_strangers(lms, item, ada, cast, give, sent, tab):
    launch(lms, "bob")
    launch(lms, "grace", [INSTRUCTOR])
    sheet_for(item, ada)
    scheduling.accommodate(
        Accommodation(assignment=item.assignment, enrolment=enrolment_of("bob"), excused=True)
    )
    give(enrolment_of("grace"), Fraction(1))
    give(cast.student, Fraction(1))
    assert sent() == {} and "token" not in lms.calls
    assert "2 students did not come from Simulated LMS" in tab()


def test_a_dropped_students_grade_waits_for_their_return(lms, ada, give, sent):
    give(ada, Fraction(1))
    Enrolment.objects.filter(pk=ada.pk).update(dropped=True)
    assert sent() == {}
    launch(lms)
    assert sent() == {ADA: (10, 10)}


def test_a_grade_that_goes_away_is_cleared(either, item, ada, cast, give, sent):
    give(ada, Fraction(1))
    sent()
    scheduling.accommodate(Accommodation(assignment=item.assignment, enrolment=ada, excused=True))
    assert sent() == {ADA: None}
    erase_work(ada, cast.owner)
    assert not Delivery.objects.exists()


def test_a_held_grade_that_goes_away_is_never_mentioned(lms, item, ada, give, sent):
    Assignment.objects.update(marks_release=Release.MANUAL)
    give(ada, Fraction(1))
    sent()
    give(ada, None)
    editing.release(item.assignment, "marks", timezone.now())
    assert sent() == {} and not Delivery.objects.exists()


def test_grades_wait_for_release_by_hand(item, ada, give, sent, tab):
    Assignment.objects.update(marks_release=Release.MANUAL)
    give(ada, Fraction(1))
    assert sent() == {} and "until you release the marks" in tab()
    editing.release(item.assignment, "marks", timezone.now())
    assert sent() == {ADA: (10, 10)}
    editing.release(item.assignment, "marks", None)
    give(ada, Fraction(0))
    assert sent() == {ADA: (10, 10)}


def test_grades_wait_for_release_by_the_clock_and_for_extensions(item, ada, cast, give, sent, wait):
    hour = timezone.now() + timedelta(hours=1)
    Assignment.objects.update(marks_release=Release.CLOSED, due_at=hour, closes_at=hour)
    extended = {"enrolment": cast.enrolment(cast.student), "due_at": hour + timedelta(hours=2)}
    scheduling.accommodate(Accommodation(assignment=Assignment.objects.get(), **extended))
    give(ada, Fraction(1))
    assert sent() == {}
    wait(hours=2)
    assert sent() == {}
    wait(hours=2)
    assert sent() == {ADA: (10, 10)}


def test_nothing_is_sent_during_the_students_own_sitting(item, ada, give, sent, wait):
    now = timezone.now()
    Assignment.objects.update(time_limit=30, marks_released_at=now)
    Sitting.objects.create(
        assignment=item.assignment, enrolment=ada, started_at=now, ends_at=now + timedelta(minutes=30)
    )
    give(ada, Fraction(1))
    assert sent() == {}
    wait(minutes=31)
    assert sent() == {ADA: (10, 10)}


def test_earlier_grades_reach_each_new_link(lms, item, give, sent):
    launch(lms)
    give(enrolment_of("ada"), Fraction(1))
    assert sent() == {}
    for link in ("link-1", "link-2"):
        launch(lms, **link_to(item.assignment, link))
        assert sent()[link, "ada"] == (10, 10)
    assert len(lms.gradebook.posts) == 2


def test_a_late_change_in_a_past_course_is_sent(ada, give, sent):
    Connection.objects.update(launched_at=timezone.now() - timedelta(days=90))
    give(ada, Fraction(1))
    tasks.collect_from_past_courses()
    assert sent() == {ADA: (10, 10)}


@pytest.mark.parametrize(
    ("where", "upset"),
    [
        ("scores", (503, "Down")),
        ("scores", (429, "")),
        ("scores", (403, "Rate Limit Exceeded", ("X-Rate-Limit-Remaining", "0.0"))),
        ("token", (502, "Down")),
        ("token", (200, "<p>Maintenance")),
    ],
)
def test_an_outage_is_outlasted_with_growing_pauses(lms, ada, give, sent, wait, tab, where, upset):
    lms.upsets[where] = [upset] * 2
    give(ada, Fraction(1))
    for seconds, calls in ((0, 1), (14, 1), (2, 2), (29, 2)):
        if seconds:
            wait(seconds=seconds)
        assert sent() == {} and lms.calls.count(where) == calls
    assert "Will try again" in tab()
    wait(seconds=2)
    assert sent() == {ADA: (10, 10)} and "not reached" not in tab()


def test_throttling_rests_the_whole_platform(lms, ada, give, sent, wait):
    launch(lms, "bob")
    give(ada, Fraction(1))
    give(enrolment_of("bob"), Fraction(1))
    lms.upsets["scores"] = [(429, "", ("Retry-After", "120"))]
    sent()
    wait(seconds=100)
    assert sent() == {} and lms.calls.count("scores") == 1
    wait(seconds=30)
    assert len(sent()) == 2


def test_a_broken_column_does_not_hold_up_the_others(lms, item, ada, give, sent, wait):
    launch(lms, "bob")
    give(ada, Fraction(1))
    give(enrolment_of("bob"), Fraction(1))
    outbox.collect(Connection.objects.all())
    launch(lms, **link_to(item.assignment, "link-2"))
    lms.upsets["scores"] = [(500, "Broken")]
    sent()
    wait(seconds=20)
    assert [column for column, _ in sent()] == ["link-2", "link-2", "link-1", "link-1"]


def test_a_post_that_timed_out_is_sent_again_with_a_later_stamp(
    either, lms, ada, give, sent, wait, monkeypatch
):
    give(ada, Fraction(1))
    with monkeypatch.context() as patch:
        patch.setattr(transport, "TIMEOUT", 0.05)
        patch.setattr(lms, "delay", 1)
        assert sent() == {} and "ReadTimeout" in Delivery.objects.get().error
    wait(seconds=20)
    assert sent() == {ADA: (10, 10)}


def test_a_server_that_dies_after_posting_loses_nothing(either, ada, give, sent, monkeypatch):
    post = Services.post_score

    def post_and_die(*arguments):
        post(*arguments)
        raise SystemExit

    give(ada, Fraction(1))
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(Services, "post_score", post_and_die)
        sent()
    assert sent() == {ADA: (10, 10)} and Delivery.objects.get().state == "sent"


def test_a_change_during_a_post_is_not_lost(ada, give, sent, monkeypatch):
    post = Services.post_score
    give(ada, Fraction(1))
    with monkeypatch.context() as patch:
        patch.setattr(
            Services, "post_score", lambda *arguments: (post(*arguments), give(ada, Fraction(1, 2)))
        )
        assert sent() == {ADA: (10, 10)}
    assert sent() == {ADA: (5, 10)}


def test_a_stale_token_is_replaced_once(lms, ada, give, sent):
    give(ada, Fraction(1))
    sent()
    lms.tokens.clear()
    give(ada, Fraction(0))
    assert sent() == {ADA: (0, 10)} and lms.calls.count("token") == 2
    lms.upsets["scores"] = [(401, "No")] * 5
    give(ada, Fraction(1))
    sent()
    assert (Delivery.objects.get().state, lms.calls.count("token")) == ("failed", 3)


def test_two_schools_with_one_issuer_have_tokens_of_their_own(lms):
    with MockLms(client_id="client-2") as other, transport.Session() as session:
        for each in (lms, register(other), lms):
            assert Services(each.platform, session).members(f"{each.url}/members") == []
    assert (lms.calls, other.calls) == (["token", "members", "members"], ["token", "members"])


def test_a_refusal_is_shown_and_can_be_resent(either, lms, ada, give, sent, wait, tab):
    launch(lms, "bob")
    lms.gradebook.not_students.add("ada")
    give(ada, Fraction(1))
    give(enrolment_of("bob"), Fraction(1))
    sent()
    wait(hours=1)
    assert list(sent()) == [("link-1", "bob")] and len(lms.gradebook.posts) == 2
    page = tab()
    assert all(words in page for words in ("1 grade has not reached", "Simulated ada", "is not a student"))
    lms.gradebook.not_students.clear()
    assert "1 grade queued" in tab(all="")
    assert sent()[ADA] == (10, 10) and "not reached" not in tab()
    assert "2 grades queued" in tab(assignment=Assignment.objects.get().pk)
    assert "1 grade queued" in tab(delivery=Delivery.objects.first().pk)


@pytest.mark.parametrize(
    "upset", [(403, "No", ("X-Rate-Limit-Remaining", "600.0")), (302, "", ("Location", "/keys"))]
)
def test_other_answers_are_failures(lms, ada, give, sent, upset):
    lms.upsets["scores"] = [upset]
    give(ada, Fraction(1))
    assert sent() == {} and Delivery.objects.get().state == "failed"


def test_a_switched_off_platform_is_sent_nothing(ada, give, sent):
    Platform.objects.update(enabled=False)
    give(ada, Fraction(1))
    assert sent() == {}


def test_a_submission_makes_no_query_for_the_lms(item, ada):
    with CaptureQueriesContext(database) as made:
        make_submission(item, ada)
    assert len(made) and not any("lms_" in query["sql"] for query in made)


def test_the_tab_takes_as_many_queries_for_a_larger_class(lms, item, ada, give, sent, tab):
    def queries(*names):
        for name in names:
            launch(lms, name)
            give(enrolment_of(name), Fraction(1))
        sent()
        with CaptureQueriesContext(database) as made:
            tab()
        return len(made)

    lms.gradebook.published = False
    assert queries("ada") == queries("bob", "carol", "dan")


def test_a_class_larger_than_a_batch_is_sent_without_a_pause(lms, item, give, sent, monkeypatch):
    monkeypatch.setattr(sending, "BATCH", 2)
    for sub in "abcde":
        launch(lms, sub, **link_to(item.assignment))
        give(enrolment_of(sub), Fraction(1, 2))
    assert sent() == {("link-1", sub): (5, 10) for sub in "abcde"}
    assert len(lms.gradebook.posts) == 5
