"""Who may use each page is in tests/access_rules.py."""

import pytest

from tests.review.builders import JOINT, link, submit


@pytest.mark.parametrize("name", ["submissions", "log"])
def test_a_filter_does_not_reach_into_another_course(cast, item, owner, client_for, name):
    submit(item, cast.student, JOINT)
    query = {"student": cast.enrolment(cast.student).pk}
    assert "Simulated student" in owner.get(link(name, cast.course), query).text
    assert "Simulated student" not in client_for(cast.outsider).get(link(name, cast.other_course), query).text
