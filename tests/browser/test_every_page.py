"""Holds every page in `tests.routes` to WCAG 2.2 AA, wide and narrow, light and dark."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.template.loader import render_to_string
from django.test import Client

from tests.access_rules import RULES
from tests.access_site import make_records
from tests.browser.checks import PHONE, WCAG, sideways, sign_in
from tests.lms.conftest import lms, quick_keys  # noqa: F401
from tests.routes import ROUTES

DESKTOP = {"width": 1280, "height": 900}
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
# Every rule at each width and in each scheme; in the other two pairings, only colour can be new.
LOOKS = [
    (DESKTOP, "light", WCAG),
    (DESKTOP, "dark", COLOUR_RULES),
    (PHONE, "dark", WCAG),
    (PHONE, "light", COLOUR_RULES),
]
RUN_AXE = """async runOnly => {
    const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
    return violations.map(each => `${each.id} at ${each.nodes.slice(0, 3).map(node => node.target)}`);
}"""


def is_theirs(who, allowed):
    """A page is seen by the least visitor it admits, and by staff too where students share it."""
    if who == "admin":
        return allowed == {"admin"}
    return who in allowed and (who == "anonymous" or "anonymous" not in allowed)


def pages(client, addresses):
    """Those of the addresses that are a page, and not a download, a fragment or a redirect."""
    for address in dict.fromkeys(addresses):
        if client.get(address).getvalue().lstrip()[:15].lower() == b"<!doctype html>":
            yield address


def faults_of(page, axe):
    page.evaluate(axe.axe_script)
    for size, scheme, rules in LOOKS:
        page.set_viewport_size(size)
        page.emulate_media(color_scheme=scheme)
        found = page.evaluate(RUN_AXE, rules)
        if overflow := sideways(page):
            found.append(f"scrolls {overflow} px sideways")
        yield from (f"{page.url} at {size['width']} px, {scheme}: {fault}" for fault in found)


@pytest.mark.parametrize(("who", "least"), [("anonymous", 5), ("student", 8), ("owner", 45), ("admin", 12)])
def test_axe_finds_nothing_and_nothing_scrolls_sideways(new_page, cast, lms, who, least):  # noqa: F811
    records, axe = make_records(cast, lms), Axe()
    page, client = new_page(reduced_motion="reduce"), Client()
    if who != "anonymous":
        sign_in(page, getattr(cast, who))
        client.force_login(getattr(cast, who))
    addresses = [route.address(records) for route in ROUTES if is_theirs(who, RULES[route.name].get)]
    if who == "student":
        addresses += ["/nowhere/", "/set-up/dead/", f"/courses/{cast.course.pk}/people/"]

    seen, found = list(pages(client, addresses)), []
    for address in seen:
        page.goto(address)
        found += faults_of(page, axe)
    assert not found, "\n".join(found)
    assert len(seen) >= least


@pytest.mark.parametrize("step", ["new_window", "return"])
def test_nor_on_the_steps_of_an_lms_launch_that_have_no_address(page, step):
    context = {"hints": {}, "launch": {"platform": "Moodle"}, "message": {"return_url": "/"}, "token": ""}
    held = render_to_string(f"lms/{step}.html", context).replace("data-submit-at-once", "")
    page.route(f"**/{step}/", lambda route: route.fulfill(body=held, content_type="text/html"))
    page.goto(f"/{step}/")
    assert list(faults_of(page, Axe())) == []
