"""Entering a course. Who may use each page is in tests/access_rules.py."""

from django.urls import reverse
from django.utils import timezone

from bayeslab.courses import access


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
