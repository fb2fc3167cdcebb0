import pytest
from playwright.sync_api import expect

from tests.browser.checks import PHONE, check

pytestmark = pytest.mark.urls("tests.browser.sheet_site")


def blank(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def test_filling_in_a_sheet(page):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto("/sheet/student/")
    blank(page, "P(Walk=no)").fill("5/13")
    expect(page.get_by_text("5/13 ≈ 0.3846")).to_be_visible()
    page.keyboard.press("Enter")
    expect(blank(page, "P(Walk=yes)")).to_be_focused()
    page.keyboard.type("0.9")

    rows = page.locator(".sheet-data tbody tr")
    page.get_by_role("button", name="Temp").click()
    expect(rows.first).to_contain_text("12")
    rows.first.click()
    blank(page, "mean(Temp|Walk=no)").fill("20")
    blank(page, "variance(Temp|Walk=no)").fill("9")
    assert not any("plotly" in url for url in fetched)

    page.get_by_role("button", name="Submit").click()
    expect(page.get_by_role("status").filter(has_text="Marked: 1 correct")).to_be_attached()
    expect(page.get_by_role("checkbox", name="Tick off row 6")).to_be_checked()
    expect(rows.first).to_contain_text("12")
    page.locator(".chart").scroll_into_view_if_needed()
    expect(page.locator(".chart .scatterlayer .point")).to_have_count(13, timeout=30_000)
    check(page)

    expect(page.locator("#under-prior-c2")).to_contain_text("wrong")
    blank(page, "P(Walk=yes)").fill("8/13")
    expect(page.locator("#under-prior-c2")).not_to_contain_text("wrong")

    page.get_by_text("Hints").first.click()
    page.get_by_role("button", name="Show the idea (−10%)").first.click()
    # The first blank is already correct, so no hint is on sale for it.
    expect(blank(page, "P(Walk=yes)")).to_be_focused()
    expect(page.locator("thead .lit")).to_have_text("Walk")


def test_a_phone_keeps_the_data_in_view_and_off_the_blank(new_page):
    page = new_page(viewport=PHONE)
    page.goto("/sheet/student/")
    page.get_by_role("button", name="Submit").focus()
    for _ in range(12):
        page.keyboard.press("Shift+Tab")
        data = page.locator(".sheet-data").bounding_box()
        assert data["y"] == 0 and page.locator(":focus").bounding_box()["y"] >= data["height"]


def test_without_javascript(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("/sheet/student/")
    blank(page, "P(Walk=no)").fill("5/13")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Submit").click()
    expect(page.locator("#under-prior-c1")).to_contain_text("correct")


def test_the_solution_lights_the_rows_counted(new_page):
    page = new_page(color_scheme="dark")
    page.goto("/sheet/solution/")
    page.get_by_role("button", name="Rows 1, 2, 8", exact=True).click()
    expect(page.locator(".counted th")).to_have_text(["1", "2", "8"])
    check(page)
