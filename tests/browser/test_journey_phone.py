"""A student who is weak at the subject, on a phone. Expected values are worked by hand."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from bayeslab.attempts.models import Submission
from bayeslab.courses.creating import add_item
from bayeslab.courses.models import Assignment
from classifier.models import Dataset, Question
from classifier.publishing import publish
from tests.attempts.visiting import Visitor
from tests.browser.checks import PHONE, assert_in_sight, check, sign_in
from tests.courses.builders import make_assignment
from tests.engine.problems import WEATHER, asking

TOUCH_PHONE = {"viewport": PHONE, "has_touch": True}
# Of the 9 days with Play=yes, 2 are sunny. This student divides by all 14, and carries on soundly.
FIRST_TRY = {
    "prior-c1": "5/14",
    "prior-c2": "9/14",
    "p-f1-q-c1": "3/5",
    "p-f1-q-c2": "2/14",
    "score-c1": "0.214",
    "score-c2": "0.0918",
    "evidence": "0.306",
    "posterior-c1": "0.70",
    "posterior-c2": "0.30",
}
CORRECTED = {"p-f1-q-c2": "2/9", "score-c2": "2/14", "evidence": "5/14"}
CORRECTED |= {"posterior-c1": "3/5", "posterior-c2": "2/5"}


def homework(course, feature, value):
    table = WEATHER.select([feature, "Play"])
    problem = asking("whole", table, {"target": "Play", "smoothing": "0", "query": [[feature, value]]})
    dataset = Dataset.store(course.bank, "Weather", table)
    question = Question.objects.create(
        bank=course.bank, title="Will they play?", dataset=dataset, problem_json=problem.to_json()
    )
    return add_item(make_assignment(course, closes_at=timezone.now() + timedelta(days=1)), publish(question))


def fill(page, answers):
    for slot, text in answers.items():
        page.fill(f"#blank-{slot}", text)


def press(page, name, role="button"):
    page.get_by_role(role, name=name).first.tap()


def close_and_release(page):
    Assignment.objects.update(closes_at=timezone.now())
    page.reload()
    expect(page.get_by_text("The worked solution is below.")).to_be_visible()


def test_from_registering_through_a_mistake_to_the_solution(cast, new_page):
    homework(cast.course, "Outlook", "sunny")
    page = new_page(**TOUCH_PHONE)
    page.goto("/")
    press(page, "Create an account", "link")
    page.get_by_label("Full name").fill("Simulated student 01")
    page.get_by_label("Username").fill("simulated-01")
    page.get_by_label("Password").fill("four unrelated words here")
    check(page)
    press(page, "Create account")
    page.get_by_label("Join code").fill(cast.course.join_code.lower())
    check(page)
    press(page, "Join")
    press(page, "Homework 1", "link")
    press(page, "Will they play?", "link")
    expect(page.locator("#before-submit")).to_contain_text("10 answers are still blank")

    page.get_by_label("Tick off row 9", exact=True).tap()
    fill(page, FIRST_TRY | {"evidence": "about a third"})
    page.get_by_role("radio", name="no").check()
    press(page, "Submit")
    expect(page.locator(".error-summary")).to_be_focused()
    assert_in_sight(page, ".error-summary")
    assert not Submission.objects.exists()
    fill(page, FIRST_TRY)
    press(page, "Submit")
    expect(page.locator("#result")).to_be_focused()
    expect(page.locator("#result")).to_contain_text("9/10")
    assert_in_sight(page, "#result")

    press(page, "Go to the first step that lost marks", "link")
    assert_in_sight(page, "#blank-p-f1-q-c2")
    expect(page.locator("#note-p-f1-q-c2")).to_contain_text("all 14 rows")
    expect(page.locator("#note-score-c2")).to_contain_text("2/14")
    page.locator(".sheet-hints summary").first.tap()
    for hint in ("the idea", "the formula"):
        press(page, f"Show {hint} (−10%)")
        expect(page.locator("[data-newest]")).to_contain_text(hint)
        expect(page.locator("#blank-p-f1-q-c2")).to_be_focused()
        assert_in_sight(page, "[data-newest]")
    expect(page.get_by_label("Tick off row 9", exact=True)).to_be_checked()
    check(page)

    fill(page, CORRECTED)
    press(page, "Submit")
    expect(page.locator("#result")).to_contain_text("Attempt 2 submitted: 9.8/10")
    close_and_release(page)
    expect(page.locator("#step-p-f1-q-c2 .yours")).to_contain_text("2/9")
    expect(page.get_by_role("figure", name="From prior to posterior")).to_contain_text("no 60%")
    check(page)


def test_a_wrong_mean_shows_in_the_students_own_curves(cast, new_page):
    item = homework(cast.course, "Degrees", "66")
    page, fetched = new_page(color_scheme="dark", **TOUCH_PHONE), []
    page.on("request", lambda request: fetched.append(request.url))
    sign_in(page, cast.student)
    page.goto(Visitor(None, item).url)
    fill(page, {"mean-f1-c1": "47.6", "variance-f1-c1": "62.3"})
    assert not any("plotly" in url for url in fetched)
    press(page, "Draw my curves")
    expect(page.get_by_role("button", name="Redraw my curves")).to_be_focused()
    expect(page.locator(".chart-text")).to_contain_text("μ = 47.6")
    page.locator(".chart .scatterlayer .trace").first.wait_for(state="attached", timeout=60_000)
    assert_in_sight(page, ":focus")
    assert not Submission.objects.exists()
    check(page)

    press(page, "Submit")
    expect(page.locator("#under-mean-f1-c1")).to_contain_text("wrong")
    close_and_release(page)
    expect(page.locator(".chart + .chart-text")).to_contain_text("μ = 74.6")
    check(page)


def test_pages_that_turn_a_student_away_say_what_to_do(cast, new_page):
    page = new_page(**TOUCH_PHONE)
    sign_in(page, cast.student)
    for url, way_on in (
        (reverse("accounts:set_up", args=["cut-short"]), "Get a new link"),
        (reverse("courses:join", args=["OLDCODE1"]), "Your courses"),
        ("/no-such-page/", "Go to your courses"),
    ):
        page.goto(url)
        expect(page.get_by_role("link", name=way_on)).to_be_visible()
        check(page)
