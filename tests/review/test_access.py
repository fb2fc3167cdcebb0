import pytest

from bayeslab.review import urls
from tests.courses.test_access import routes
from tests.review.builders import JOINT, SUNNY_YES, link, submit

INSTRUCTORS_ONLY = {"regrade", "regrade_preview", "void", "personal_data", "export"}


@pytest.fixture
def records(cast, item):
    """What follows the course in each address."""
    known = {
        "assignment_id": item.assignment,
        "item_id": item,
        "enrolment_id": cast.enrolment(cast.student),
        "submission_id": submit(item, cast.student, JOINT),
        "slot": SUNNY_YES,
    }
    return {name: [known[each] for each in names[1:]] for name, names in routes(urls.urlpatterns)}


def test_each_page_opens_for_those_it_is_for(cast, records, client_for):
    people = ("outsider", "other_student", "student", "assistant", "owner", "admin")
    clients = {who: client_for(getattr(cast, who)) for who in people}
    for name, rest in records.items():
        staff = {"owner", "admin"} if name in INSTRUCTORS_ONLY else {"assistant", "owner", "admin"}
        for who, client in clients.items():
            send = client.post if name == "store_paper" else client.get
            allowed = who == "student" if name == "ask" else who in staff
            expected = (200, 302, 400) if allowed else (403, 404)
            assert send(link(name, cast.course, *rest)).status_code in expected, (name, who)


def test_another_courses_records_are_not_found_through_ones_own(cast, records, client_for):
    outsider = client_for(cast.outsider)
    for name, rest in records.items():
        if rest and name != "move":
            assert outsider.post(link(name, cast.other_course, *rest)).status_code == 404, name
    assert outsider.get(link("move", cast.other_course, *records["move"]), follow=True).status_code == 404
    for name in ("submissions", "log"):
        page = outsider.get(link(name, cast.other_course), {"student": records["student"][0].pk})
        assert "Simulated student" not in page.text
