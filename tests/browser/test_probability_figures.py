"""This module is also the site that it visits: one page for each kind's default question."""

import pytest
from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse
from django.template import engines
from django.urls import path
from playwright.sync_api import expect

from bayeslab import urls
from classifier import sheets
from classifier.engine.instance import Instance
from classifier.engine.kinds import kind_named
from tests.browser.checks import check
from tests.browser.sheet_site import PAGE
from tests.engine.problems import asking

pytestmark = pytest.mark.urls(__name__)


@login_not_required
def question(request, code, mode):
    problem = asking(next(iter(kind_named(code).presets)), None, {}, code)
    body = getattr(sheets, f"{mode}_html")(sheets.Sheet(Instance.of(problem, None).worksheet, problem))
    return HttpResponse(engines["jinja2"].from_string(PAGE).render({"body": body}, request))


urlpatterns = [path("kind/<code>/<mode>/", question), *urls.urlpatterns]


@pytest.mark.parametrize(
    ("code", "shapes", "count"),
    [
        ("dice-pmf", ".barlayer .point", 8),
        ("gaussian", ".scatterlayer .trace", 5),
        ("joint-table", ".whole > span", 11),
        ("day-chain", "line", 8),
    ],
)
def test_the_solution_draws_its_figure(page, code, shapes, count):
    page.goto(f"/kind/{code}/solution/")
    page.locator(".figure").first.scroll_into_view_if_needed()
    expect(page.locator(f".figure {shapes}")).to_have_count(count, timeout=15_000)
    check(page)
