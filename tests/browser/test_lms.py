"""Launches in a browser that blocks third-party cookies. To it, 127.0.0.1 and localhost are two sites."""

import re
from fractions import Fraction
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from bayeslab.attempts.models import Submission
from bayeslab.attempts.overriding import override_total
from bayeslab.lms import tasks
from bayeslab.lms.models import Identity
from bayeslab.lms.views import handshake
from tests.attempts.builders import sheet_for
from tests.browser.checks import check, sign_in
from tests.courses.builders import make_assignment, make_item
from tests.lms.builders import connect, enrolment_of, link_to, register
from tests.lms.mock_lms import INSTRUCTOR, MockLms


@pytest.fixture(scope="module")
def browser(browser, chromium):
    strict = browser.browser_type.launch(
        executable_path=chromium, args=["--test-third-party-cookie-phaseout"]
    )
    yield strict
    strict.close()


@pytest.fixture
def lms(request, live_server, transactional_db):
    with MockLms(live_server.url, host=getattr(request, "param", "127.0.0.1")) as lms:
        yield register(lms)
    assert lms.gradebook.faults == []


@pytest.fixture
def item(lms, cast):
    connect(lms, cast.course)
    return make_item(make_assignment(cast.course))


def framed(page, lms, url):
    page.goto(f"{lms.url}/course?{urlencode({'tool': url, 'framed': 1})}")
    return page.frame_locator("iframe")


def opened(page, control):
    with page.context.expect_page() as window:
        control.click()
    return window.value


def windowed(page, lms, url):
    page.goto(f"{lms.url}/course?{urlencode({'tool': url})}")
    return opened(page, page.get_by_role("link"))


def shows(place, heading):
    expect(place.get_by_role("heading", level=1)).to_contain_text(heading)


def open_question(place):
    shows(place, "Homework 1")
    place.locator("main a[href*='/questions/']").first.click()
    shows(place, "Play")


def submit(place, answer):
    place.locator("input[id^=blank-]:not([type])").first.fill(answer)
    place.get_by_role("button", name=re.compile("^Submit")).click()
    expect(place.locator("#result")).to_contain_text("Attempt 1 submitted")


def test_from_the_picker_in_a_frame_to_a_grade_in_the_gradebook(lms, cast, new_page):
    make_item(make_assignment(cast.course))
    page = new_page()
    sign_in(page, cast.owner)
    page.goto(f"/courses/{cast.course.pk}/lms/")
    code = page.get_by_role("textbox", name="Connection code").input_value()
    frame = framed(page, lms, lms.click("grace", [INSTRUCTOR], picking=True))
    frame.get_by_text("Use a course from your own BayesLab account").click()
    frame.get_by_label("Connection code").fill(code)
    frame.get_by_role("button", name="Connect with the code").click()
    window = opened(page, frame.get_by_role("button", name="Open the course in a new window"))
    expect(window.get_by_role("link", name="Simulated grace")).to_be_visible()
    frame.get_by_label("Homework 1").check()
    frame.get_by_role("button", name="Add to Simulated LMS").click()
    shows(frame, "Link saved")

    student = windowed(new_page(), lms, lms.click("ada", link="link-1", custom=lms.picked[0]["custom"]))
    open_question(student)
    submit(student, "0.987")
    tasks.send_grades()
    assert lms.gradebook.scores == {("link-1", "ada"): (0, 10)}
    assert [each["sameSite"] for each in student.context.cookies() if each["name"] == "sessionid"] == ["Lax"]


@pytest.mark.parametrize("lms", ["127.0.0.1", "localhost"], indirect=True, ids=["another site", "same site"])
def test_a_student_works_in_frames_in_two_tabs(lms, item, page, faults):
    second = make_item(make_assignment(item.assignment.course))
    one = framed(page, lms, lms.click("ada", **link_to(item.assignment)))
    open_question(one)
    two = framed(page.context.new_page(), lms, lms.click("ada", **link_to(second.assignment, "link-2")))
    open_question(two)
    submit(one, "0.111")
    submit(two, "0.222")
    typed = {each.sheet.item: list(each.answers.values()) for each in Submission.objects.all()}
    assert typed == {item: ["0.111"], second: ["0.222"]} and Identity.objects.count() == 1

    kept = page.frames[1].evaluate("document.cookie = 'plain=1; SameSite=None; Secure', document.cookie")
    assert ("plain=1" in kept) == ("localhost" in lms.url), "third-party cookies should be blocked"
    one.get_by_role("button", name="Sign out").click()
    shows(one, "Sign in")
    assert "sessionid" not in [each["name"] for each in page.context.cookies()]
    faults[:] = [fault for fault in faults if "Blocked autofocusing" not in fault]


def test_a_second_window_leaves_a_plain_form_in_the_first_working(lms, item, page):
    first = windowed(page, lms, lms.click("ada", **link_to(item.assignment)))
    shows(first, "Homework 1")
    shows(windowed(page, lms, lms.click("ada", **link_to(item.assignment))), "Homework 1")
    first.get_by_role("button", name="Sign out").click()
    shows(first, "Sign in")


def test_a_frame_that_keeps_no_cookie_offers_a_window(lms, item, page, monkeypatch):
    with monkeypatch.context() as patch:
        # Chromium then drops the cookie, as a browser without partitioned cookies would.
        patch.setattr(handshake, "partition_cookies", lambda request: None)
        frame = framed(page, lms, lms.click("ada", **link_to(item.assignment)))
        shows(frame, "its own window")
    shows(opened(page, frame.get_by_role("button", name="Open in a new window")), "Homework 1")
    assert lms.calls.count("auth") == 1


def test_a_site_that_is_not_registered_cannot_frame_it(lms, item, page, faults):
    shows(framed(page, lms, lms.click("ada", **link_to(item.assignment))), "Homework 1")
    with MockLms() as stranger, page.expect_event("requestfailed") as failed:
        framed(page, stranger, page.frames[1].url)
    assert "BLOCKED_BY_RESPONSE" in failed.value.failure
    faults[:] = [fault for fault in faults if "frame-ancestors" not in fault]


def test_the_pages_are_accessible(lms, item, cast, page, new_page):
    visitor = new_page()
    for click, heading in (
        (lms.click("ada", **link_to(item.assignment)), "Homework 1"),
        (lms.click("grace", [INSTRUCTOR], picking=True), "Choose an assignment"),
        (lms.click("grace", [INSTRUCTOR], context="context-2"), "Connect Machine Learning"),
        (lms.click("parent", []), "could not be opened"),
    ):
        visitor.goto(click)
        shows(visitor, heading)
        check(visitor)
    lms.gradebook.published = False
    override_total(sheet_for(item, enrolment_of("ada")), Fraction(3, 4), "", cast.owner)
    tasks.send_grades()
    sign_in(page, cast.admin)
    for course in (cast.other_course, cast.course):
        page.goto(f"/courses/{course.pk}/lms/")
        check(page)
    lms.gradebook.published = True
    page.get_by_role("button", name="Resend Homework 1 for Simulated ada").click()
    expect(page.get_by_text("1 grade queued")).to_be_visible()
    tasks.send_grades()
    assert lms.gradebook.scores == {("link-1", "ada"): (7.5, 10)}
