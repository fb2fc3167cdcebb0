"""What a page puts first, and what it must not hide."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from tests.attempts.builders import make_submission
from tests.browser.checks import PHONE, check, sign_in
from tests.courses.builders import make_assignment, make_item
from tests.datasets.builders import make_dataset

LONG_NAMES = """Weather at the start of the morning,Whether the walk went ahead
clear,yes
clear,yes
dull,yes
dull,no
clear,no
"""
# The number of lines of text, and whether they all lie inside the element.
LINES = """element => {
    const text = document.createRange();
    text.selectNodeContents(element);
    const [lines, box] = [[...text.getClientRects()], element.getBoundingClientRect()];
    return [lines.length, lines.every(line => line.bottom <= box.bottom + 3 && line.right <= innerWidth)];
}"""


def test_a_student_is_led_to_the_first_question_still_to_do(cast, page):
    make_item(make_assignment(cast.course, "Last week", closes_at=timezone.now() - timedelta(days=1)))
    homework = make_assignment(cast.course, "This week")
    first, second = make_item(homework, "First"), make_item(homework, "Second")
    sign_in(page, cast.student)
    page.goto(cast.course.get_absolute_url())
    expect(page.locator("main :is(h2, li a)")).to_have_text(["Current", "This week", "Closed", "Last week"])

    page.get_by_role("link", name="This week").click()
    for item, button, title in ((first, "Start", "First"), (second, "Continue", "Second")):
        page.get_by_role("link", name=button).click()
        expect(page.get_by_role("heading", level=1)).to_have_text(title)
        make_submission(item, cast.student)
        page.get_by_role("link", name="This week").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Submitted")
    expect(page.locator("main .primary")).to_have_count(0)


def test_a_phone_shows_the_whole_of_a_long_name_in_a_fraction(cast, new_page):
    page = new_page(viewport=PHONE)
    dataset = make_dataset(cast.course, text=LONG_NAMES)
    sign_in(page, cast.owner)
    page.goto(f"/courses/{cast.course.pk}/lab/explore/?dataset={dataset.pk}&view=working")
    count, inside = page.locator("mfrac mtext", has_text="morning").first.evaluate(LINES)
    assert count > 1 and inside


def test_a_phone_shows_the_buttons_of_a_row_without_scrolling(cast, new_page):
    page = new_page(viewport=PHONE)
    assignment = make_item(make_assignment(cast.course)).assignment
    sign_in(page, cast.owner)
    page.goto(assignment.get_absolute_url())
    for name in ("Remove Play", "Save points"):
        expect(page.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)


def test_slow_work_shows_progress_until_the_next_page(cast, page):
    sign_in(page, cast.owner)
    page.goto(f"/courses/{cast.course.pk}/datasets/paste/")
    page.get_by_label("Table").fill(LONG_NAMES)
    # An empty reply leaves the page as it is during the wait.
    page.route("**/paste/", lambda route: route.fulfill(status=204), times=1)
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("progressbar", name="Reading the table")).to_be_visible()
    check(page)
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Check how it was read")
    expect(page.get_by_role("progressbar")).to_have_count(0)
