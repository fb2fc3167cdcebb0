"""Walks every URL, by GET and POST, as each kind of visitor, and holds it to `access_rules`."""

import re
from copy import deepcopy
from itertools import product
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

import pytest
from django.conf import settings
from django.db import connection, transaction
from django.shortcuts import resolve_url
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.access_rules import ANYONE, MEMBERS, RULES, STAFF, THE_STUDENT
from tests.access_site import PRIVATE, make_records, records_elsewhere
from tests.lms.conftest import lms, quick_keys  # noqa: F401
from tests.routes import ROUTES

# A message for the visitor is kept in their session, and changes nothing.
WRITE = re.compile(r'(?:INSERT INTO|UPDATE|DELETE FROM) "(?!django_session")|INSERT OR')
METHODS = ("get", "post")
# These answer for a record that is not there, with a redirect or an empty clock.
NEVER_MISSING = {"attempts:clock", "datasets:preview", "review:move"}
SIGN_IN_PAGES = (resolve_url(settings.LOGIN_URL), "/admin/login/")
RULED = [route for route in ROUTES if route.name in RULES]


class Visit(NamedTuple):
    status: int
    turned_away: bool
    wrote: bool
    body: bytes


def visit(client, method, address):
    """Whatever it changes is undone, so each visit meets the same site."""
    cookies = deepcopy(client.cookies)
    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        response = getattr(client, method)(address, dict(parse_qsl(urlsplit(address).query)))
        body = response.getvalue()
        transaction.set_rollback(True)
    client.cookies = cookies
    to_sign_in = response.get("Location", "").startswith(tuple(f"{page}?next=" for page in SIGN_IN_PAGES))
    return Visit(
        response.status_code,
        to_sign_in or response.status_code in (403, 404, 410),
        any(WRITE.match(query["sql"]) for query in queries),
        body,
    )


def fault(outcome, allowed):
    if outcome.status >= 500:
        return "crashed"
    if allowed:
        return "was turned away" if outcome.turned_away else ""
    if not (outcome.turned_away or outcome.status == 405):
        return "was let in"
    return "changed something" if outcome.wrote else ""


def expected_statuses(who, method, rule):
    """Within a course. An outsider is not told that it exists, nor anyone that a student's own page does."""
    allowed = getattr(rule, method)
    if who in allowed:
        return {200, 302, 405} if method == "get" else {200, 302, 400, 422}
    if who == "anonymous":
        return {302}
    return {403 if who in MEMBERS and "owner" in allowed else 404, 405}


@pytest.fixture
def records(cast, lms):  # noqa: F811
    return make_records(cast, lms)


def test_every_url_has_a_rule_and_every_rule_a_url():
    names = {route.name for route in ROUTES}
    assert names - RULES.keys() == set(), "Say who may use these in tests/access_rules.py."
    assert RULES.keys() - names == set()


@pytest.mark.parametrize("who", sorted(ANYONE))
def test_each_visitor_gets_what_the_rules_say(cast, records, client_for, who):
    client = Client() if who == "anonymous" else client_for(getattr(cast, who))
    client.raise_request_exception = False
    faults = []
    for route in RULED:
        for method in METHODS:
            outcome = visit(client, method, route.address(records))
            found = fault(outcome, who in getattr(RULES[route.name], method))
            if "<int:course_id>" in route.pattern and outcome.status not in expected_statuses(
                who, method, RULES[route.name]
            ):
                found = found or "got the wrong status"
            if who not in STAFF | THE_STUDENT and any(text.encode() in outcome.body for text in PRIVATE):
                found = "saw the student's name or answers"
            if found:
                faults.append(f"{method.upper()} {route.name}: {found} ({outcome.status})")
    assert not faults, "\n".join(faults)


def test_a_record_is_not_reached_through_another_course(cast, records, client_for):
    """Under their own course's id, the outsider cannot tell a record from one that is not there."""
    client, ours = client_for(cast.outsider), {"course_id": cast.other_course.pk}
    missing = {name: 10**9 for name in records if name.endswith("_id")}
    nested = [route for route in RULED if re.search(r"<int:course_id>.*<int:\w+_id>", route.pattern)]
    faults = []
    for route, method in product(nested, METHODS):
        outcome = visit(client, method, route.address(records | ours))
        if route.name in NEVER_MISSING:
            hidden = outcome == visit(client, method, route.address(records | missing | ours))
        else:
            hidden = outcome.status == 404 or (method, outcome.status) == ("get", 405)
        if outcome.wrote or not hidden:
            faults.append(f"{method.upper()} {route.name}: {outcome.status}")
    assert nested and not faults, "\n".join(faults)
    move = reverse("review:move", args=[cast.other_course.pk, records["submission_id"]])
    assert client.get(move, follow=True).status_code == 404


def test_nor_by_way_of_a_record_of_ones_own(cast, records, client_for):
    """An address names two records, and only one of them is from another course."""
    theirs = records_elsewhere(cast)
    pairs = [route for route in RULED if route.pattern.count("_id>") > 2]
    faults = []
    for route, method in product(pairs, METHODS):
        client = client_for(cast.owner if "owner" in RULES[route.name].post else cast.student)
        for name in re.findall(r"<int:(\w+_id)>", route.pattern)[1:]:
            outcome = visit(client, method, route.address(records | {name: theirs[name]}))
            if outcome.wrote or outcome.status not in (404, 405):
                faults.append(f"{method.upper()} {route.name} with their {name}: {outcome.status}")
    assert pairs and not faults, "\n".join(faults)
