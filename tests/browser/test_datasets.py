from playwright.sync_api import expect

from classifier.models import Dataset
from tests.browser.checks import check, sign_in
from tests.courses.builders import make_cast
from tests.datasets.builders import OUTINGS


def open_datasets(page):
    cast = make_cast()
    sign_in(page, cast.owner)
    page.goto(f"/courses/{cast.course.pk}/datasets/")


def upload(page):
    page.get_by_label("Data file").set_input_files(
        {"name": "a.csv", "mimeType": "", "buffer": OUTINGS.encode()}
    )
    page.get_by_role("button", name="Upload and preview").click()


def test_the_preview_follows_each_change_and_the_dataset_is_saved(page):
    open_datasets(page)
    upload(page)
    page.get_by_text("Adjust Sky").click()
    page.locator("#id_c1-declared").fill("snow")
    page.keyboard.press("Tab")
    page.keyboard.type("grey = dull")
    expect(page.locator("#summary-1")).to_contain_text("snow unseen")
    expect(page.locator("#id_c1-merged")).to_be_focused()
    check(page)
    page.get_by_role("button", name="Save dataset").click()
    expect(page.get_by_role("heading", name="Class balance: Go")).to_be_visible()
    assert Dataset.objects.get().data.column("Sky").values == ("clear", "dull", "snow")
    page.get_by_role("switch").click()
    expect(page.get_by_role("switch")).to_be_checked()
    expect(page.get_by_role("switch")).to_be_focused()
    check(page)


def test_the_preview_works_without_javascript(new_page):
    page = new_page(java_script_enabled=False)
    open_datasets(page)
    upload(page)
    page.get_by_label("Type of Warmth").select_option("ignored")
    page.get_by_role("button", name="Update the preview").click()
    expect(page.locator("#summary-2")).to_contain_text("Ignored")


def test_counts_are_typed_and_pasted_as_in_a_spreadsheet(page):
    open_datasets(page)
    page.get_by_role("link", name="enter only the counts").click()
    page.get_by_label("Name of the dataset").fill("Loans")
    page.get_by_label("What is predicted").fill("Decision")
    page.get_by_label("Name of class 1").fill("approve")
    page.get_by_label("Name of class 2").fill("reject")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Rows in class 2")).to_be_focused()
    page.get_by_label("Row 1, feature").evaluate(
        """input => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", "Job\\ttrue\\t4\\t2\\n\\tfalse\\t1\\t3\\n");
            input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }"""
    )
    check(page)
    page.get_by_role("button", name="Save dataset").click()
    expect(page.get_by_role("heading", name="Loans")).to_be_visible()
    assert Dataset.objects.get().data.features[0].counts == ((4, 2), (1, 3))
