"""Staff's main jobs from start to end, by nothing but what the pages offer."""

from datetime import UTC, datetime, timedelta
from io import BytesIO

from playwright.sync_api import expect
from xlsxwriter import Workbook

from bayeslab.accounts import links
from bayeslab.attempts.models import AuditEntry, Grade
from bayeslab.courses.models import Assignment
from tests.accounts.builders import PASSWORD
from tests.browser.checks import PHONE, check, sign_in
from tests.courses.builders import make_assignment
from tests.review.builders import JOINT, grade, make_short_item, submit

# Five of the eight go, so the priors are 5/8 and 3/8.
OUTINGS = """Sky,Wind,Go
clear,weak,yes
clear,weak,yes
dull,weak,yes
clear,strong,yes
dull,weak,yes
dull,strong,no
clear,strong,no
dull,weak,no
"""
ROSTER = "Name,Email\nSimulated student 01,s1@example.org\nSimulated student 02,s2@example.org"


def go(page, role, name):
    """Press a button or follow a link, and wait for the page that it leads to."""
    with page.expect_navigation():
        page.get_by_role(role, name=name).first.click()


def choose_password(page, button):
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    go(page, "button", button)


def create_account(page, name, username, button):
    page.get_by_label("Full name").fill(name)
    page.get_by_label("Username").fill(username)
    choose_password(page, button)


def start_a_question(page, name, content):
    go(page, "link", "New course")
    page.get_by_label("Title").fill("Machine Learning")
    go(page, "button", "Create course")
    go(page, "link", "Start from your data")
    page.get_by_label("Data file").set_input_files({"name": name, "mimeType": "", "buffer": content})
    go(page, "button", "Upload and preview")
    go(page, "button", "Save dataset")
    go(page, "link", "Write a question")


def spreadsheet(text):
    content = BytesIO()
    with Workbook(content) as book:
        sheet = book.add_worksheet()
        sheet.write(0, 0, "Outings last term")
        for number, line in enumerate(text.splitlines(), 2):
            sheet.write_row(number, 0, line.split(","))
    return content.getvalue()


def test_from_an_empty_site_to_a_marked_answer_that_the_admin_reviews(new_page):
    admin, lecturer, student = new_page(), new_page(), new_page(viewport=PHONE)
    admin.goto(links.first_admin_url(""))
    check(admin)
    create_account(admin, "Simulated admin", "admin", "Create admin")
    check(admin)
    go(admin, "link", "Add an instructor")
    admin.get_by_label("Username").fill("lecturer")
    go(admin, "button", "Save")
    check(admin)

    lecturer.goto(admin.locator(".messagelist a[href^=http]").inner_text())
    choose_password(lecturer, "Save and sign in")
    start_a_question(lecturer, "outings.csv", OUTINGS.encode())
    go(lecturer, "button", "Publish")
    go(lecturer, "link", "join code")

    student.goto("/")
    go(student, "link", "Create")
    create_account(student, "Simulated student 01", "s1", "Create account")
    student.get_by_label("Join code").fill(lecturer.locator(".join-code").inner_text())
    go(student, "button", "Join")
    go(student, "link", "outings")
    go(student, "link", "1. Naïve Bayes")
    student.get_by_role("textbox", name="P(Go=yes)").fill("5/8")
    student.get_by_role("textbox", name="P(Go=no)").fill("0.9")
    student.get_by_role("button", name="Submit").click()
    expect(student.locator("#result")).to_contain_text("Attempt 1 submitted")

    admin.goto("/admin/")
    go(admin, "link", "Submissions")
    admin.locator("#searchbar").fill("student 01")
    go(admin, "button", "Search")
    go(admin, "link", "Wrong")
    go(admin, "link", "Simulated student 01")
    expect(admin.get_by_role("heading", level=1)).to_contain_text("Simulated student 01")
    for step, words in (("P(Go=yes)", ("5/8", "correct")), ("P(Go=no)", ("0.9", "Key 0.375", "wrong"))):
        row = admin.locator("[id^=step-]", has=admin.get_by_role("link", name=f"Change : {step}"))
        for word in words:
            expect(row).to_contain_text(word)
    assert 0 < Grade.objects.get().points < 10


def test_a_lecturer_with_a_spreadsheet_sets_next_weeks_homework_for_a_roster(new_page, instructor):
    page, student = new_page(timezone_id="UTC"), new_page()
    due = (datetime.now(UTC) + timedelta(days=7)).replace(hour=17, minute=0, second=0, microsecond=0)
    sign_in(page, instructor)
    page.goto("/")
    start_a_question(page, "outings.xlsx", spreadsheet(OUTINGS))
    page.get_by_label("Publish in").select_option(index=1)
    go(page, "button", "Publish")
    go(page, "link", "Set a deadline")
    page.get_by_label("Title").fill("Homework 1")
    page.get_by_label("Due", exact=True).fill(f"{due:%Y-%m-%dT%H:%M}")
    go(page, "button", "Save dates and rules")
    go(page, "button", "Publish")
    page.get_by_role("navigation", name="Assignment").get_by_text("More").click()
    expect(page.get_by_role("link", name="Regrade")).to_be_visible()
    check(page)

    go(page, "link", "Import a roster")
    page.get_by_label("Or paste a list").fill(ROSTER)
    go(page, "button", "Preview")
    check(page)
    go(page, "button", "Import")
    go(page, "link", "Assignments")
    go(page, "link", "2 students need a set-up link")
    go(page, "button", "List their links")
    check(page)

    student.goto(page.locator(".share-link").first.inner_text())
    choose_password(student, "Save and sign in")
    go(student, "link", "Homework 1")
    expect(student.get_by_role("link", name="1. Naïve Bayes")).to_be_visible()
    homework = Assignment.objects.get()
    assert (homework.due_at, homework.course.has_roster) == (due, True)


def test_an_admin_settles_a_disputed_mark(cast, new_page):
    admin, student = new_page(), new_page(viewport=PHONE)
    item = make_short_item(make_assignment(cast.course))
    submit(item, cast.student, JOINT)
    before = grade(item, cast.student)
    sign_in(student, cast.student)
    student.goto(cast.course.get_absolute_url())
    go(student, "link", "Homework 1")
    go(student, "link", "1. Tennis")
    go(student, "link", "ask for another look")
    student.get_by_label("Why should it earn more?").fill("The slides divide by every row.")
    go(student, "button", "Send the request")

    sign_in(admin, cast.admin)
    admin.goto(cast.course.get_absolute_url())
    expect(admin.get_by_role("link", name="1 appeal to review")).to_be_visible()
    admin.goto("/")
    go(admin, "link", "Appeals")
    expect(admin.get_by_role("row", name="The slides divide")).to_contain_text("Waiting")
    go(admin, "link", "Simulated student")
    admin.get_by_label("Credit (%)").fill("100")
    admin.get_by_label("Comment").fill("So they do.")
    go(admin, "button", "Save mark")

    student.reload()
    expect(student.locator("#another-look")).to_contain_text("Mark changed")
    expect(student.locator("#another-look")).to_contain_text("So they do.")
    entry = AuditEntry.objects.latest("pk")
    assert (entry.by, entry.before, entry.after) == (cast.admin, before, "10/10")
    assert before != "10/10"
