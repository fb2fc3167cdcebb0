from datetime import UTC, datetime, timedelta

from django.urls import reverse

from bayeslab.courses import editing
from bayeslab.courses.copying import copy_course
from bayeslab.courses.models import Course, Item
from bayeslab.courses.signals import course_copied
from classifier.publishing import deal
from tests.courses.builders import make_assignment, make_item


def test_a_copy_is_unpublished_and_keeps_local_times_across_a_clock_change(cast, owner):
    # 23:59 on 1 February in Chicago, six hours behind; in September it is five.
    exam = make_assignment(
        cast.course, due_at=datetime(2027, 2, 2, 5, 59, tzinfo=UTC), time_limit=20, room_code="blue"
    )
    editing.release(exam, "solutions", datetime.now(UTC))
    owner.post(reverse("courses:copy", args=[cast.course.pk]), {"title": "Again", "first_day": "2027-09-06"})
    course = Course.objects.get(title="Again")
    twin = course.assignments.get()
    assert twin.due_at == datetime(2027, 9, 7, 4, 59, tzinfo=UTC)
    assert (twin.published, twin.solutions_released_at, twin.time_limit) == (False, None, 20)
    assert twin.room_code not in ("", "blue") and course.join_code != cast.course.join_code
    assert [each.user for each in course.enrolments.all()] == [cast.owner]


def test_a_copy_has_a_bank_of_its_own_and_no_variants(cast):
    item = make_item(make_assignment(cast.course))
    deal(item.version)
    copies = []

    def record(questions, **_):
        copies.append(questions)

    course_copied.connect(record)
    course = copy_course(cast.course, cast.owner, "Again", "", timedelta(0))
    version = Item.objects.get(assignment__course=course).version
    assert version.question.bank == version.dataset.bank == version.question.dataset.bank == course.bank
    assert (version.problem_json, version.dataset.data) == (
        item.version.problem_json,
        item.version.dataset.data,
    )
    assert not version.variants.exists()
    assert copies == [{item.version.question_id: version.question}]
    assert Item.objects.get(pk=item.pk).version.question.bank == cast.course.bank


def test_copying_needs_the_right_to_create_courses(cast, client_for):
    cast.course.enrolments.filter(user=cast.assistant).update(role="instructor")
    response = client_for(cast.assistant).post(
        reverse("courses:copy", args=[cast.course.pk]), {"title": "Mine"}
    )
    assert response.status_code == 403
