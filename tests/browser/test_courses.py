from datetime import UTC, datetime

from playwright.sync_api import expect

from bayeslab.courses.models import Assignment, Course
from tests.browser.checks import sign_in
from tests.courses.builders import make_question
from tests.courses.rosters import CANVAS


def test_a_chicago_course_is_set_up_from_phoenix(new_page, instructor):
    page = new_page(timezone_id="America/Phoenix")
    sign_in(page, instructor)
    page.goto("/courses/new/")
    expect(page.get_by_label("Time zone")).to_have_value("America/Phoenix")
    page.get_by_label("Title").fill("Machine Learning")
    page.get_by_label("Time zone").select_option("America/Chicago")
    page.get_by_role("button", name="Create course").click()
    expect(page.get_by_role("heading", name="Getting started")).to_be_visible()
    for title in ("Loans", "Tennis"):
        make_question(Course.objects.get(), title)

    page.get_by_role("link", name="New assignment").click()
    page.get_by_label("Title").fill("Homework 1")
    page.get_by_label("Due", exact=True).fill("2027-03-14T23:59")
    page.get_by_role("button", name="Create and add questions").click()
    page.get_by_label("Loans").check()
    page.get_by_label("Tennis").check()
    # Until the next page's scripts have run, its buttons submit a plain form.
    with page.expect_navigation():
        page.get_by_role("button", name="Add to the assignment").click()
    page.get_by_role("button", name="Move Tennis up").press("Enter")
    expect(page.get_by_role("rowheader", name="1. Tennis")).to_be_visible()
    expect(page.get_by_role("button", name="Move Tennis up")).to_be_focused()
    page.get_by_role("button", name="Publish", exact=True).click()
    expect(page.get_by_role("button", name="Unpublish")).to_be_visible()

    page.get_by_role("link", name="Dates and rules").click()
    page.get_by_role("button", name="Save dates and rules").click()
    expect(page.get_by_text("Dates and rules saved.")).to_be_visible()
    assert Assignment.objects.get().due_at == datetime(2027, 3, 15, 4, 59, tzinfo=UTC)

    page.get_by_role("link", name="People").click()
    page.get_by_role("link", name="Import a roster").click()
    page.get_by_label("Or paste a list").fill(CANVAS)
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="Import").click()
    page.get_by_label("Name, email or ID").fill("00124")
    expect(page.get_by_role("rowheader")).to_have_text(["Simulated Two sim2"])
