import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from bayeslab.review import filters
from bayeslab.review.models import Appeal
from bayeslab.review.views import lists
from tests.courses.builders import enrol, make_assignment, make_user
from tests.review.builders import JOINT, SUNNY_YES, link, make_short_item, submit


def listed(response):
    return [int(pk) for pk in re.findall(r'/review/(\d+)/[^"]*" data-row', response.text)]


@pytest.mark.parametrize("many", [0, filters.MANY_SHEETS])
def test_filters(cast, item, work, owner, monkeypatch, many):
    monkeypatch.setattr(filters, "MANY_SHEETS", many)
    slip, right, other = (each.pk for each in work)
    for query, expected in [
        ({}, [other, right, slip]),
        ({"assignment": item.assignment_id}, [right, slip]),
        ({"item": item.pk, "counted": "on"}, [right]),
        ({"section": "B"}, [other]),
        ({"student": cast.enrolment(cast.student).pk}, [right, slip]),
        ({"q": "OTHER simul"}, [other]),
        ({"q": "00417"}, [other]),
        ({"verdict": "wrong"}, [slip]),
        ({"verdict": "blank"}, [other]),
        ({"verdict": "blank", "slot": SUNNY_YES}, []),
        ({"mistake": "joint-for-conditional", "slot": SUNNY_YES}, [slip]),
        ({"mistake": "joint-for-conditional", "counted": "on"}, []),
        (
            {"assignment": "9" * 40, "verdict": "?", "mistake": "(", "before": "x"},
            [other, right, slip],
        ),
    ]:
        assert listed(owner.get(link("submissions", cast.course), query)) == expected, query
    assert listed(owner.get(link("assignment", cast.course, item.assignment))) == [right, slip]


def test_a_long_list_goes_on_from_where_it_stopped(cast, work, owner, monkeypatch):
    monkeypatch.setattr(lists, "PAGE", 2)
    first = owner.get(link("submissions", cast.course))
    assert listed(first) == [work[2].pk, work[1].pk] and f'href="?before={work[1].pk}"' in first.text
    assert listed(owner.get(link("submissions", cast.course), {"before": work[1].pk})) == [work[0].pk]


def test_next_and_previous_keep_to_the_filters(cast, item, work, owner):
    slip, right, _ = work
    query = f"?assignment={item.assignment_id}"
    assert (
        owner.get(link("move", cast.course, right) + query).url
        == link("submission", cast.course, slip) + query
    )
    at_the_top = owner.get(link("move", cast.course, right) + query + "&back=1", follow=True)
    assert "This is the first submission" in at_the_top.text and "attempt 2" in at_the_top.text


@pytest.mark.parametrize(("name", "most"), [("submissions", 10), ("appeals", 9), ("written", 11), ("log", 9)])
def test_lists_make_a_constant_number_of_queries(cast, owner, name, most):
    def queries_with(students):
        item = make_short_item(make_assignment(cast.course), why="Why?")
        for number in students:
            user = enrol(cast.course, make_user(f"student-{number}")).user
            Appeal.objects.create(submission=submit(item, user, JOINT, "So."), slot=SUNNY_YES, reason="Look")
        with CaptureQueriesContext(connection) as queries:
            assert f"student-{students[-1]}" in owner.get(link(name, cast.course)).text
        return len(queries)

    assert queries_with([1]) == queries_with([2, 3, 4]) <= most


@pytest.mark.parametrize("name", ["submissions", "log"])
def test_a_filter_does_not_reach_into_another_course(cast, item, owner, client_for, name):
    submit(item, cast.student, JOINT)
    query = {"student": cast.enrolment(cast.student).pk}
    assert "Simulated student" in owner.get(link(name, cast.course), query).text
    assert "Simulated student" not in client_for(cast.outsider).get(link(name, cast.other_course), query).text
