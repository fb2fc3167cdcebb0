"""A student with only a keyboard sits a timed exam."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from bayeslab.attempts import exams
from bayeslab.attempts.models import Source, Submission
from tests.attempts.builders import grade_of
from tests.attempts.visiting import Visitor, item_in
from tests.browser.checks import assert_in_sight, check, sign_in
from tests.courses.builders import make_item

FOCUS = """() => {
    const focused = document.activeElement;
    return [(focused.ariaLabel ?? focused.labels?.[0]?.innerText ?? focused.innerText).trim(),
            focused === document.body || getComputedStyle(focused).outlineStyle !== "none"];
}"""


def tab_to(page, name):
    """Press Tab until the control with this name has the focus, which must show at every stop."""
    for _ in range(60):
        page.keyboard.press("Tab")
        focused, outlined = page.evaluate(FOCUS)
        assert outlined, f"The focus does not show on {focused}"
        if focused == name:
            return assert_in_sight(page, ":focus")
    raise AssertionError(f"Tab never reaches {name}")


def follow(page, name=None):
    if name:
        tab_to(page, name)
    with page.expect_navigation():
        page.keyboard.press("Enter")


@pytest.fixture
def exam(cast, page):
    """An exam of two questions, 10 points each, begun with its room code."""
    asked = ("prior-c1", "prior-c2", "prediction")
    item = item_in(cast.course, asked=asked, time_limit=20, room_code="blue", max_attempts=1)
    make_item(item.assignment, "Priors again", asked=asked[:2])
    sign_in(page, cast.student)
    page.goto(Visitor(None, item).at("assignment"))
    tab_to(page, "Room code")
    page.keyboard.type("red")
    follow(page)
    expect(page.locator(".error-summary")).to_be_focused()
    tab_to(page, "Room code")
    page.keyboard.type("blue")
    follow(page)
    expect(page.get_by_role("timer")).to_contain_text("left")
    return item.assignment


def test_working_through_and_handing_in(cast, page, exam):
    keys = page.keyboard
    tab_to(page, "Play")
    keys.press("Enter")
    expect(page.locator("[aria-sort=ascending]")).to_have_text("Play")
    tab_to(page, "Tick off row 1")
    for key in ("Space", "ArrowDown", "Space", "ArrowDown", "ArrowDown", "ArrowUp", "Space"):
        keys.press(key)
    assert page.locator(".data-rows tr:has(:checked) th").all_inner_texts() == ["1", "2", "6"]
    expect(page.locator(".data-rows output")).to_have_text("3 ticked")

    tab_to(page, "P(Play=no)")
    keys.type("5/14\n9/14")
    expect(page.locator("#under-prior-c2")).to_contain_text("0.6429")
    keys.press("Enter")
    keys.press("Space")
    expect(page.get_by_role("radio", name="no")).to_be_checked()
    assert page.locator(".sheet-hints").count() == 0
    check(page)
    tab_to(page, "Submit final answers")
    keys.press("Enter")
    expect(page.locator("#result")).to_be_focused()
    assert page.locator(".verdict").count() == 0

    follow(page, "Next question")
    tab_to(page, "P(Play=no)")
    keys.type("5/14")
    expect(page.locator("#draft-status")).to_contain_text("Draft saved")
    follow(page, "Hand in")
    expect(page.get_by_text("1 of 2 filled in")).to_be_visible()
    check(page)
    follow(page, "Hand in the exam")
    expect(page.get_by_role("heading", name="Handed in")).to_be_visible()
    check(page)
    assert grade_of(exam, cast.student).earned == 15


def test_time_runs_out_with_the_browser_closed(cast, page, exam):
    tab_to(page, "P(Play=no)")
    page.keyboard.type("5/14")
    expect(page.locator("#draft-status")).to_contain_text("Draft saved")
    page.close()
    exams.finish_overdue(timezone.now() + timedelta(minutes=21))
    submission = Submission.objects.get()
    assert (submission.source, submission.answers) == (Source.TIME_OUT, {"prior-c1": "5/14"})
