import pytest
from playwright.sync_api import expect

from bayeslab.lab.panels import PANELS
from classifier.models import Dataset
from tests.browser.checks import check, sign_in
from tests.courses.builders import make_cast
from tests.engine.problems import TENNIS, random_table
from tests.lab.builders import bench


def open_lab(page, data, /, **state):
    cast = make_cast()
    sign_in(page, cast.owner)
    page.goto(bench(cast.course, dataset=Dataset.store(cast.course.bank, "Data", data).pk, **state))
    return page.locator("#lab-verdict strong")


def test_typing_updates_the_page_and_its_address_and_keeps_focus(page):
    shares = open_lab(page, TENNIS, **{"q.Outlook": "sunny"})
    page.get_by_role("slider").fill("0")
    expect(shares).to_have_text(["60%", "40%"])
    expect(page.get_by_role("slider")).to_be_focused()
    page.get_by_role("button", name="Edit the data").click()
    page.get_by_label("Play, row 1", exact=True).fill("yes")
    expect(shares).to_have_text(["40%", "60%"])
    expect(page.get_by_label("Play, row 1", exact=True)).to_be_focused()
    page.get_by_role("button", name="Add a row").click()
    expect(page.get_by_label("Outlook, row 15")).to_be_focused()
    page.keyboard.type("sunny")
    page.get_by_label("Play, row 15").fill("no")
    page.keyboard.press("Enter")
    expect(shares).to_have_text(["50%", "50%"])
    page.reload()
    expect(shares).to_have_text(["50%", "50%"])
    page.get_by_role("button", name="Make it a question").click()
    expect(page.get_by_label("Title")).to_have_value("Naïve Bayes: Data, edited")


def test_it_is_a_plain_form_without_javascript(new_page):
    page = new_page(java_script_enabled=False)
    shares = open_lab(page, TENNIS, page=1, **{"q.Outlook": "sunny"})
    page.get_by_label("Smoothing, k or m").fill("0")
    page.get_by_label("Play, row 1", exact=True).fill("yes")
    page.get_by_role("button", name="Update").click()
    expect(shares).to_have_text(["40%", "60%"])


def test_a_chart_follows_its_controls(page):
    open_lab(page, random_table(1, 30), view="regions")
    page.locator(".xtitle", has_text="X").wait_for()
    page.get_by_label("Across").select_option("Y")
    expect(page.locator(".xtitle")).to_have_text("Y")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_view_is_accessible_and_fits_a_phone(new_page, scheme):
    page = new_page(color_scheme=scheme)
    open_lab(page, random_table(1, 12).select(["X", "Y", "A", "Class"]), page=1)
    for panel in list(PANELS.values())[scheme == "dark" :: 2]:
        page.get_by_role("button", name=panel.title).click()
        expect(page.get_by_role("button", name=panel.title, pressed=True)).to_be_focused()
        check(page)
    page.get_by_role("link", name="All datasets").click()
    check(page)
