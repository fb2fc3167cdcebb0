import pytest
from django.urls import URLResolver, reverse
from django.utils import timezone

from bayeslab.courses import access, urls
from bayeslab.courses.models import Accommodation
from tests.courses.builders import make_assignment, make_item

STAFF_MAY_READ = {"course", "people", "assignment", "accommodations"}


def routes(patterns, names=()):
    for each in patterns:
        taken = (*names, *each.pattern.converters)
        yield from routes(each.url_patterns, taken) if isinstance(each, URLResolver) else [(each.name, taken)]


@pytest.fixture
def links(cast):
    item, member = make_item(make_assignment(cast.course)), cast.enrolment(cast.other_student)
    Accommodation.objects.create(assignment=item.assignment, enrolment=member, excused=True)
    ids = {
        "course_id": cast.course.pk,
        "assignment_id": item.assignment_id,
        "item_id": item.pk,
        "enrolment_id": member.pk,
    }
    return {
        name: reverse(f"courses:{name}", args=[ids[each] for each in names])
        for name, names in routes(urls.urlpatterns)
        if "course_id" in names
    }


def test_only_instructors_change_a_course(cast, links, client_for):
    outsider, student, assistant = map(client_for, (cast.outsider, cast.student, cast.assistant))
    for name, link in links.items():
        assert outsider.post(link).status_code == 404, name
        assert name == "course" or student.post(link).status_code == 403, name
        assert assistant.post(link).status_code == (
            200 if name in STAFF_MAY_READ - {"accommodations"} else 403
        ), name


def test_each_page_opens_for_those_it_is_for(cast, links, client_for):
    for user in (cast.owner, cast.admin, cast.assistant):
        client = client_for(user)
        for name, link in links.items():
            allowed = user != cast.assistant or name in STAFF_MAY_READ
            assert client.get(link).status_code in (200 if allowed else 403, 405), name


def test_another_courses_records_are_not_found_through_ones_own(cast, links, client_for):
    outsider = client_for(cast.outsider)
    for name, names in routes(urls.urlpatterns):
        if len(names) > 1:
            link = links[name].replace(f"/courses/{cast.course.pk}/", f"/courses/{cast.other_course.pk}/")
            assert outsider.post(link).status_code == 404, name


def test_entering_takes_one_query(cast, rf, django_assert_num_queries):
    request = rf.get("/")
    request.user = cast.assistant
    with django_assert_num_queries(1), timezone.override("UTC"):
        here = access.staff(request, cast.course.pk)
        assert timezone.get_current_timezone_name() == "America/Chicago"
        assert (here.course.title, here.is_instructor) == ("Machine Learning", False)


def test_a_courses_clock_does_not_outlast_the_request(cast, owner, settings):
    owner.get(cast.course.get_absolute_url())
    assert timezone.get_current_timezone_name() == settings.TIME_ZONE


def test_the_admin_finds_and_opens_a_course(cast, client_for):
    admin = client_for(cast.admin)
    page = admin.get(reverse("admin:courses_course_changelist"), {"q": "machine"}).text
    assert "Machine Learning" in page and "Statistics" not in page
    assert admin.get(reverse("admin:courses_course_change", args=[cast.course.pk])).status_code == 200
