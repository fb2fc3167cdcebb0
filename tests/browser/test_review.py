from playwright.sync_api import expect

from tests.browser.checks import check, sign_in
from tests.courses.builders import make_assignment
from tests.review.builders import JOINT, grade, link, make_short_item, submit


def test_staff_move_through_submissions_and_rule_by_keyboard(cast, page):
    item = make_short_item(make_assignment(cast.course))
    submit(item, cast.student, JOINT)
    submit(item, cast.assistant)
    submit(item, cast.other_student, JOINT)
    sign_in(page, cast.assistant)
    page.goto(link("submissions", cast.course) + "?verdict=wrong")

    heading = page.get_by_role("heading", level=1)
    page.keyboard.press("j")
    for key, name in (("Enter", "Simulated other-student"), ("j", "Simulated student")):
        with page.expect_navigation():
            page.keyboard.press(key)
        expect(heading).to_have_text(name)

    page.get_by_role("link", name="Change : P(Outlook=sunny|Play=yes)").click()
    expect(page.get_by_label("Credit (%)")).to_be_focused()
    check(page)
    page.get_by_label("Credit (%)").fill("100")
    page.keyboard.press("Tab")
    page.keyboard.type("just ok")
    page.get_by_label("Apply to 1 like answer").check()
    page.get_by_role("button", name="Save mark").click()
    expect(page.get_by_text("Staff mark: 100%")).to_be_visible()
    assert grade(item, cast.other_student) == "10/10"

    with page.expect_navigation():
        page.keyboard.press("t")
    expect(page.get_by_label("Points, out of 10")).to_be_focused()
