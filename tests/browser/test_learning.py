from playwright.sync_api import expect

from bayeslab.learn.models import Practice
from tests.browser.checks import check, sign_in
from tests.courses.builders import make_user
from tests.engine.students import key_sheet


def test_a_figure_follows_its_controls_with_and_without_javascript(new_page):
    user = make_user("alone")
    for scripted in (True, False):
        page = new_page(java_script_enabled=scripted)
        sign_in(page, user)
        page.goto("/learn/1/")
        bias = page.get_by_role("radio", name="0.13")
        bias.check()
        if not scripted:
            page.get_by_role("button", name="Redraw").click()
        expect(page.locator(".readout")).to_contain_text("0.34242156")
        if scripted:
            expect(bias).to_be_focused()
            check(page)


def test_a_student_checks_one_step_at_a_time_then_sees_the_solution(page):
    sign_in(page, make_user("alone"))
    page.goto("/practice/")
    page.get_by_role("button", name="Practise Wet and dry days").click()
    blanks = page.locator(".answer > input")
    expect(blanks.first).to_be_visible()
    practice = Practice.objects.get()
    first, *_ = key_sheet(practice.instance.worksheet, practice.problem_json["asked"]).items()
    blank = page.locator(f"#blank-{first[0]}")
    blank.fill(first[1])
    blank.press("Enter")
    expect(page.locator(".answer.correct")).to_have_count(1)
    expect(blank).to_be_focused()

    blanks.last.fill("0.987")
    page.locator(".check-step").last.click()
    expect(page.locator(".answer.wrong")).to_have_count(1)
    expect(page.locator(".answer.marked")).to_have_count(2)
    check(page)

    page.get_by_role("button", name="Show the solution").click()
    expect(page.get_by_text("Here is the worked solution")).to_be_focused()
    page.get_by_role("button", name="New numbers").click()
    expect(blanks.first).to_have_value("")
