from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from bayeslab.attempts import exams
from bayeslab.attempts.models import Sheet, Submission
from bayeslab.courses.models import Sitting
from tests.attempts.builders import grade_of
from tests.attempts.visiting import Visitor, item_in
from tests.browser.checks import check, sign_in

NO, YES = "#blank-prior-c1", "#blank-prior-c2"
DRAFTS = "**/drafts/**"


@pytest.fixture
def url(cast, page):
    """The address of a question that the student has open in `page`."""
    item = item_in(cast.course, asked=["prior-c1", "prior-c2", "prediction"], why="Why smooth?")
    sign_in(page, cast.student)
    page.goto(Visitor(None, item).url)
    return page.url


def status(page):
    return page.locator("#draft-status")


def test_a_sheet_is_saved_hinted_and_marked(cast, page, url):
    page.fill(NO, "5/14")
    page.get_by_role("radio", name="no").check()
    expect(status(page)).to_contain_text("Draft saved")
    assert Sheet.objects.get().draft == {"prior-c1": "5/14", "prediction": "no"}
    page.locator(".sheet-hints summary").first.click()
    page.locator("[name=_hint][value=prior-c2]").click()
    expect(page.locator(YES)).to_be_focused()
    page.fill(YES, "0.99")
    page.get_by_role("button", name="Submit").dblclick()
    expect(page.locator("#result")).to_contain_text("Attempt 1 submitted: 5/10")
    expect(page.locator("#result, #outcome").first).to_be_focused()
    assert Submission.objects.count() == 1
    check(page)
    page.get_by_role("link", name="Homework 1").click()
    check(page)
    page.goto(reverse("attempts:course", args=[cast.course.pk]))
    expect(page.get_by_text("5/10")).to_be_visible()
    check(page)


def test_the_plain_form_works_without_javascript(cast, new_page, url):
    page = new_page(java_script_enabled=False)
    sign_in(page, cast.student)
    page.goto(url)
    page.fill(NO, "5/14")
    page.get_by_role("button", name="Save draft").click()
    page.goto(url)
    page.get_by_role("button", name="Submit").click()
    expect(page.locator("#result")).to_contain_text("2.5/10")


def test_without_javascript_an_older_tab_keeps_newer_answers(cast, new_page, url):
    newer = new_page(java_script_enabled=False)
    sign_in(newer, cast.student)
    older = newer.context.new_page()
    for tab in (newer, older):
        tab.goto(url)
    newer.fill(NO, "5/14")
    newer.get_by_role("button", name="Save draft").click()
    expect(newer.locator("#outcome")).to_contain_text("Draft saved")
    older.fill(YES, "9/14")
    older.get_by_role("button", name="Submit").click()
    expect(older.locator("#outcome")).to_contain_text("not submitted")
    expect(older.locator(NO)).to_have_value("5/14")
    older.fill(NO, "")
    older.get_by_role("button", name="Submit").click()
    expect(older.locator("#result")).to_be_visible()
    assert Submission.objects.get().answers == {"prior-c2": "9/14"}


def test_a_closed_tab_loses_nothing_even_offline(page, url):
    page.context.set_offline(True)
    page.fill(NO, "5/14")
    page.get_by_label("Explain").fill("To avoid zeros.")
    expect(status(page)).to_contain_text("Not saved yet")
    page.close()
    page.context.set_offline(False)
    again = page.context.new_page()
    again.goto(url)
    expect(again.locator(NO)).to_have_value("5/14")
    expect(status(again)).to_contain_text("Draft saved")
    assert Sheet.objects.get().draft == {"prior-c1": "5/14", "_why": "To avoid zeros."}


def test_an_unsent_answer_does_not_undo_a_newer_one_from_elsewhere(page, url):
    page.route(DRAFTS, lambda route: route.abort())
    page.fill(NO, "0.3")
    expect(status(page)).to_contain_text("Not saved yet")
    Sheet.objects.update(draft={"prior-c1": "5/14"})
    page.reload()
    expect(page.locator("#site-alert")).to_contain_text("0.3")
    expect(page.locator(NO)).to_have_value("5/14")


def test_a_server_in_trouble_is_tried_again(page, url):
    page.route(
        "**/work/**", lambda route: route.fulfill(status=503, content_type="text/plain", body="Try later.")
    )
    page.fill(NO, "5/14")
    page.get_by_role("button", name="Submit").click()
    expect(page.locator("#site-alert")).to_have_text("Try later.")
    expect(status(page)).to_contain_text("Not saved yet")
    page.unroute("**/work/**")
    expect(status(page)).to_contain_text("Draft saved")
    assert Sheet.objects.get().draft == {"prior-c1": "5/14"}


def test_two_tabs_keep_each_others_answers(page, url):
    other = page.context.new_page()
    other.goto(url)
    page.fill(NO, "5/14")
    other.fill(YES, "9/14")
    expect(page.locator(YES)).to_have_value("9/14")
    expect(other.locator(NO)).to_have_value("5/14")
    for tab in (page, other):
        expect(status(tab)).to_contain_text("Draft saved")
    assert Sheet.objects.get().draft == {"prior-c1": "5/14", "prior-c2": "9/14"}


def test_signing_in_again_returns_to_the_same_answers(cast, page, url):
    cast.student.set_password("a long password")
    cast.student.save()
    Session.objects.all().delete()
    page.fill(NO, "5/14")
    page.get_by_role("button", name="Submit").click()
    expect(page.locator("#site-alert")).to_contain_text("signed out")
    page.get_by_role("link", name="Sign in again").click()
    page.fill("[name=username]", "student")
    page.fill("[name=password]", "a long password")
    page.get_by_role("button", name="Sign in").click()
    expect(page.locator(NO)).to_have_value("5/14")
    page.get_by_role("button", name="Submit").click()
    expect(page.locator("#result")).to_contain_text("2.5/10")


def test_an_exam_keeps_the_servers_time_on_a_laptop_five_hours_out(cast, page, new_page):
    item = item_in(cast.course, time_limit=20, room_code="blue")
    links = Visitor(None, item)
    sign_in(page, cast.student)
    page.clock.set_system_time(timezone.now() + timedelta(hours=5))
    page.goto(links.at("assignment"))
    check(page)
    page.get_by_label("Room code").fill("Blue")
    page.get_by_role("button", name="Start the exam").click()
    expect(page.get_by_role("timer")).to_contain_text("19:5")
    page.fill(NO, "5/14")
    expect(status(page)).to_contain_text("Draft saved")
    check(page)

    staff = new_page()
    sign_in(staff, cast.assistant)
    staff.goto(links.at("monitor"))
    staff.get_by_role("button", name="Add time").click()
    check(staff)
    expect(staff.locator("[hx-trigger^=every]")).to_have_count(1)
    staff.get_by_role("link", name="Pause updates").click()
    expect(staff.get_by_role("link", name="Resume updates")).to_be_visible()
    expect(staff.locator("[hx-trigger^=every]")).to_have_count(0)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.get_by_role("timer")).to_contain_text("24:")

    Sitting.objects.update(ends_at=timezone.now() + timedelta(seconds=2))
    page.reload()
    expect(page.get_by_role("heading", name="Time is up")).to_be_visible(timeout=10_000)
    exams.finish_overdue(timezone.now() + timedelta(minutes=1))
    assert grade_of(item.assignment, cast.student).earned == 1
