"""What a student sees when a real site loses its records in the middle of an exam."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible
from tests.faults.hall import Hall
from tests.faults.outages import each_outage

pytestmark = pytest.mark.django_db(transaction=True)
MESSAGE = "cannot reach or save its records"
SLOWLY = {"timeout": 60_000}


@each_outage
def test_answers_outlast_an_outage_with_scripts_and_without(tmp_path, new_page, outage):
    hall = Hall(tmp_path, 2)
    pages = scripted, plain = new_page(), new_page(java_script_enabled=False)
    with hall.site.serving() as server:
        for page, student in zip(pages, hall.students, strict=True):
            session = {"name": "sessionid", "value": student.http.cookies["sessionid"], "url": server.url}
            page.context.add_cookies([session])
            page.goto(server.url + student.path, **SLOWLY)

        with outage(server):
            for page, student in zip(pages, hall.students, strict=True):
                for slot, text in student.answers.items():
                    page.fill(f"#blank-{slot}", text)
                page.click("#submit")
            expect(scripted.locator("#site-alert")).to_contain_text(MESSAGE, **SLOWLY)
            expect(scripted.locator("#draft-status")).to_contain_text("kept in this browser", **SLOWLY)
            for slot, text in hall.students[0].answers.items():
                expect(scripted.locator(f"#blank-{slot}")).to_have_value(text)
            assert_accessible(scripted)
            # Trying too soon loses nothing either.
            with plain.expect_navigation(**SLOWLY):
                plain.get_by_role("button", name="Send it again").click(**SLOWLY)
            expect(plain.locator("h1")).to_contain_text(MESSAGE)

        expect(scripted.locator("#draft-status")).to_contain_text("Draft saved", **SLOWLY)
        scripted.click("#submit")
        plain.get_by_role("button", name="Send it again").click()
        for page, student in zip(pages, hall.students, strict=True):
            expect(page.locator("#result")).to_contain_text("Attempt 1 submitted", **SLOWLY)
            student.acknowledged.append(student.answers)
        expect(scripted.locator("#site-alert")).to_be_empty()
    hall.assert_whole()
