from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from django.test import Client

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
PHONE = {"width": 360, "height": 740}


def sign_in(page, user):
    """Give the page this user's session, without going through the form."""
    client = Client()
    client.force_login(user)
    name = settings.SESSION_COOKIE_NAME
    cookie = {"name": name, "value": client.cookies[name].value, "domain": "localhost", "path": "/"}
    page.context.add_cookies([cookie])


def assert_accessible(page):
    results = Axe().run(page, options={"runOnly": WCAG, "resultTypes": ["violations"]})
    assert results.violations_count == 0, results.generate_report()


def sideways(page):
    """How many pixels the page scrolls sideways."""
    return page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")


def assert_fits_a_phone(page):
    size = page.viewport_size
    page.set_viewport_size(PHONE)
    overflow = sideways(page)
    page.set_viewport_size(size)
    assert overflow <= 0, f"{page.url} scrolls {overflow} px sideways at 360 px"


def check(page):
    """For a state that only a journey reaches. `test_every_page` has each page as it first opens."""
    assert_accessible(page)
    assert_fits_a_phone(page)


def assert_in_sight(page, selector):
    """Wait until the element is on the screen, with nothing pinned over its top or its middle."""
    uncovered = """selector => {
        const element = document.querySelector(selector);
        const box = element?.getBoundingClientRect();
        return box && [box.top + 3, box.top + box.height / 2].every(
            y => element.contains(document.elementFromPoint(box.left + Math.min(box.width / 2, 20), y)));
    }"""
    # Playwright's own wait_for_function polls with eval, which the site's policy forbids.
    for _ in range(150):
        if page.evaluate(uncovered, selector):
            return
        page.wait_for_timeout(100)
    raise AssertionError(f"{selector} is off the screen or covered at {page.url}")
