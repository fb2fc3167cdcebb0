import pytest
from playwright.sync_api import expect

from bayeslab.courses.models import Item
from classifier.models import Question
from tests.authoring.builders import OUTINGS, fill
from tests.browser.checks import check, sign_in
from tests.courses.builders import make_cast


def check_when_settled(page):
    expect(page.locator(".htmx-request")).to_have_count(0)
    expect(page.locator("#preview, main").last).to_have_css("opacity", "1")
    check(page)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def open_page(page, path):
    cast = make_cast()
    sign_in(page, cast.owner)
    page.goto(f"/courses/{cast.course.pk}/{path}")
    return cast


@pytest.mark.parametrize("scripts", [True, False])
def test_from_a_file_to_a_published_exercise_in_five_screens(new_page, scripts):
    page, screens = new_page(java_script_enabled=scripts), set()
    page.on("framenavigated", lambda frame: screens.add(frame.url.partition("?")[0]))
    open_page(page, "datasets/upload/")
    page.get_by_label("Data file").set_input_files(
        {"name": "a.csv", "mimeType": "", "buffer": OUTINGS.encode()}
    )
    press(page, "Upload and preview")
    press(page, "Save dataset")
    page.get_by_role("link", name="Write a question").click()
    page.get_by_role("combobox", name="Sky").select_option("dull")
    page.get_by_label("Smoothing", exact=True).fill("2")
    if not scripts:
        press(page, "Update the preview")
    expect(page.get_by_role("group", name="P(Sky=dull|Go=yes)")).to_contain_text("0.444")
    if scripts:
        expect(page.get_by_label("Smoothing", exact=True)).to_be_focused()
        check_when_settled(page)
    press(page, "Posterior only")
    expect(page.locator("#preview")).to_contain_text("3 steps asked")
    page.get_by_role("group", name="P(Go=yes)").get_by_label("Ask").check()
    if scripts:
        expect(page.locator("#preview")).to_contain_text("4 steps asked")
    press(page, "Try as a student")
    page.get_by_role("textbox", name="P(Go=yes)").fill("5/8")
    press(page, "Mark my answers")
    expect(page.locator("#preview")).to_contain_text("25% for the steps")
    if scripts:
        check_when_settled(page)
    press(page, "Publish")
    expect(page.locator(".flash")).to_contain_text("is published")
    item = Item.objects.get()
    assert item.assignment.published and len(item.version.problem.asked) == 4
    assert len(screens) == 5


def test_variants_are_paged_through_and_their_warnings_arrive(page):
    cast = open_page(page, "questions/")
    page.goto(f"{page.url}{fill(cast.course).questions['outings'].pk}/")
    page.get_by_label("with a different case").check()
    expect(page.locator("#warnings")).to_contain_text("sound variant", timeout=15_000)
    press(page, "Next →")
    expect(page.locator("#preview")).to_contain_text("Sample variant 2")
    expect(page.locator("#sample-after")).to_be_focused()
    page.get_by_label("Class column").select_option("Wind")
    expect(page.get_by_role("combobox", name="Go", exact=True)).to_be_visible()
    expect(page.get_by_role("combobox", name="Wind", exact=True)).to_have_count(0)


def test_the_grid_is_edited_by_clicking(page):
    open_page(page, "questions/new/?kind=independence")
    press(page, "Add a row to Grid of outcomes")
    expect(page.locator(".painting tr").last.locator("td:not([data-events=''])")).to_have_count(0)
    cell = page.locator(".painting tr").last.get_by_role("button").first
    cell.click()
    press(page, "Event Y")
    cell.click()
    expect(cell).to_have_text("RY")
    check_when_settled(page)
    press(page, "Save to the bank")
    expect(page.locator(".flash")).to_contain_text("saved")
    assert Question.objects.get().problem.settings["grid"][-1][:2] == ["RY", ""]


def test_the_bank_and_the_papers(page):
    cast = open_page(page, "questions/files/")
    check_when_settled(page)
    assignment = fill(cast.course).assignments["week-1"]
    page.get_by_role("link", name="Questions").first.click()
    page.get_by_role("searchbox").fill("coin")
    expect(page.locator("#found tbody tr")).to_have_count(1)
    check_when_settled(page)
    page.goto(f"{assignment.get_absolute_url()}print/")
    page.get_by_label("Number of papers").fill("2")
    press(page, "Make the papers")
    expect(page.locator(".paper-code")).to_have_count(4)
    check_when_settled(page)
