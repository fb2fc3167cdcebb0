from playwright.sync_api import expect

from bayeslab.jobs.queue import HANDLERS, Result, enqueue
from bayeslab.jobs.worker import run_pending
from tests.accounts.builders import PASSWORD
from tests.browser.checks import assert_accessible, sign_in


def test_a_bad_form_puts_focus_on_its_errors(page):
    page.goto("/register/")
    page.get_by_role("button", name="Create account").click()
    expect(page.locator(".error-summary")).to_be_focused()
    assert_accessible(page)


def test_a_student_registers_signs_out_and_signs_in(page):
    page.goto("/password/")
    page.get_by_role("link", name="Create an account").click()
    page.get_by_label("Full name").fill("New Student")
    page.get_by_label("Username").fill("newcomer")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Change your password")
    page.get_by_role("button", name="Sign out").click()
    page.get_by_label("Username or email").fill("newcomer")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="New Student")).to_be_visible()


def test_the_progress_page_turns_into_the_result(page, instructor, monkeypatch):
    monkeypatch.setitem(HANDLERS, "test", lambda job: Result("Exported.", filename="a.csv", content=b"1"))
    sign_in(page, instructor)
    page.goto(enqueue("test", owner=instructor, title="Exporting").get_absolute_url())
    assert_accessible(page)
    run_pending()
    expect(page.get_by_role("link", name="Download the file")).to_be_visible()


def test_being_signed_out_keeps_the_page_and_signing_in_again_mends_it(page, student):
    def post():
        page.evaluate(
            "htmx.ajax('POST', '/password/', {source: 'main form', target: 'main', select: 'main'})"
        )

    sign_in(page, student)
    page.goto("/password/")
    page.get_by_label("Current password").fill("typed")
    page.context.clear_cookies(name="sessionid")
    post()
    expect(page.locator("#site-alert")).to_contain_text("signed out")
    expect(page.get_by_label("Current password")).to_have_value("typed")

    tab = page.context.new_page()
    tab.goto("/sign-in/")
    tab.get_by_label("Username or email").fill("student")
    tab.get_by_label("Password").fill(PASSWORD)
    tab.get_by_role("button", name="Sign in").click()
    expect(tab.get_by_role("button", name="Sign out")).to_be_visible()
    post()
    expect(page.locator(".error-summary")).to_contain_text("not your current password")


def test_the_admins_link_for_a_new_account_can_be_read_in_the_dark(new_page, admin):
    page = new_page(color_scheme="dark")
    sign_in(page, admin)
    page.goto("/admin/accounts/user/add/")
    page.get_by_label("Username").fill("lecturer")
    page.get_by_role("button", name="Save", exact=True).click()
    message = page.locator(".messagelist li", has_text="this link")
    # axe passes over text on an element that has a picture in its background.
    message.evaluate("element => element.style.backgroundImage = 'none'")
    assert_accessible(page)
