"""A Chromium `page` on the live server. Helpers are in tests/browser/checks.py."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.programs import required

expect.set_options(timeout=60_000)


@pytest.fixture(scope="package")
def chromium():
    return required("chromium", "chromium-browser")


@pytest.fixture(scope="package")
def browser(chromium):
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop running in this thread, which Django takes for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        browser = playwright.chromium.launch(executable_path=chromium)
        yield browser
        browser.close()


@pytest.fixture
def faults():
    """Script errors, console errors and requests to other hosts. Any left here fails the test."""
    found = []
    yield found
    assert found == []


@pytest.fixture
def new_page(live_server, transactional_db, browser, faults):
    """Opens a page with cookies of its own, given options such as `java_script_enabled=False`."""
    contexts = []

    def on_console(message):
        # Chromium and htmx also log each failed request, which tests provoke on purpose.
        expected = message.text.startswith(
            ("Response Status Error", "htmx:sendError", "htmx:afterRequest")
        ) or ("Failed to load resource" in message.text and "/static/" not in message.location["url"])
        if message.type == "error" and not expected:
            faults.append(f"console: {message.text} at {message.location['url']}")

    def on_request(request):
        url = urlsplit(request.url)
        if url.scheme in ("http", "https") and url.hostname not in ("localhost", "127.0.0.1"):
            faults.append(f"request to another host: {request.url}")

    def open_page(**options):
        context = browser.new_context(base_url=live_server.url, **options)
        contexts.append(context)
        context.set_default_timeout(60_000)
        context.on("console", on_console)
        context.on("request", on_request)
        context.on("weberror", lambda error: faults.append(f"script: {error.error}"))
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def page(new_page):
    return new_page()
