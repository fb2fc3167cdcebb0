import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from bayeslab.courses.models import Course, Role
from tests.courses.builders import enrol, make_assignment, make_user


def url(name, cast, *ids):
    return reverse(f"courses:{name}", args=[cast.course.pk, *ids])


def test_an_instructor_creates_a_course_and_a_student_cannot(cast, owner, client_for):
    data = {"title": "Probability", "time_zone": "Europe/London"}
    assert client_for(cast.student).post(reverse("courses:create"), data).status_code == 403
    response = owner.post(reverse("courses:create"), data)
    course = Course.objects.get(title="Probability")
    assert response.url == course.get_absolute_url()
    assert list(course.enrolments.values_list("user", "role")) == [(cast.owner.pk, "instructor")]
    assert not course.lab_own_data


def test_a_code_joins_as_a_student_however_it_is_typed(cast, client_for):
    code = cast.course.join_code.lower()
    client_for(cast.outsider).post("/", {"code": f" {code[:4]} - {code[4:]}", "role": "instructor"})
    assert cast.enrolment(cast.outsider).role == Role.STUDENT


def test_a_join_link_asks_first(cast, client_for):
    client, link = client_for(cast.outsider), reverse("courses:join", args=[cast.course.join_code])
    assert "Join Machine Learning" in client.get(link).text
    assert not cast.course.enrolments.filter(user=cast.outsider).exists()
    assert client.post(link).url == cast.course.get_absolute_url()


def test_a_changed_or_closed_code_stops_working(cast, owner, client_for):
    newcomer = client_for(make_user("newcomer"))
    owner.post(url("change_code", cast))
    assert "No course is open" in newcomer.post("/", {"code": cast.course.join_code}).text
    cast.course.refresh_from_db()
    owner.post(url("settings", cast), {"title": "Machine Learning", "time_zone": "UTC"})
    assert newcomer.post(reverse("courses:join", args=[cast.course.join_code])).status_code == 404


def test_a_dropped_student_stays_out_until_restored(cast, owner, client_for):
    member, student = cast.enrolment(cast.student), client_for(cast.student)
    owner.post(url("drop", cast, member.pk))
    assert "You were dropped" in student.post("/", {"code": cast.course.join_code}, follow=True).text
    assert student.get(url("course", cast)).status_code == 404
    owner.post(url("drop", cast, member.pk), {"restore": ""})
    assert "Machine Learning" in student.get("/").text


def test_the_last_instructor_cannot_step_down(cast, owner):
    member = cast.enrolment(cast.owner)
    assert "needs an instructor" in owner.post(url("drop", cast, member.pk), follow=True).text
    assert (
        "needs an instructor"
        in owner.post(url("person", cast, member.pk), {"role": "student", "extra_time": 0}).text
    )
    member.refresh_from_db()
    assert (member.role, member.dropped) == (Role.INSTRUCTOR, False)


def test_standing_extra_time_reaches_every_exam(cast, owner, announced):
    exam = make_assignment(cast.course, time_limit=20)
    make_assignment(cast.course)
    member = cast.enrolment(cast.student)
    owner.post(url("person", cast, member.pk), {"role": "student", "extra_time": 25})
    assert [(call["assignment"], call["enrolment"].extra_time) for call in announced] == [(exam, 25)]


def test_adding_staff(cast, owner):
    def add(**data):
        return owner.post(url("add_staff", cast), {"role": "assistant", **data}, follow=True).text

    assert "added as teaching assistant" in add(account="OUTSIDER")
    assert "on the staff already" in add(account="owner")
    assert "No account matches" in add(account="new@example.edu")
    assert "Show a link" in add(account="new@example.edu", name="Simulated assistant")
    assert cast.course.enrolments.filter(role=Role.ASSISTANT).count() == 3


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ({"q": "OTHER simul"}, {"other-student"}),
        ({"q": "007"}, {"listed"}),
        ({"section": "B"}, {"listed"}),
        ({"show": "staff"}, {"owner", "assistant"}),
        ({"q": "%"}, set()),
    ],
)
def test_finding_people(cast, owner, query, found):
    enrol(cast.course, make_user("listed"), section="B", student_id="007")
    page = owner.get(url("people", cast), query).text
    assert {
        each.user.username for each in cast.course.enrolments.all() if url("person", cast, each.pk) in page
    } == found


@pytest.mark.parametrize("name", ["people", "course"])
def test_lists_make_the_same_queries_at_any_length(cast, owner, name):
    counts = []
    for number in range(3):
        enrol(cast.course, make_user(f"extra{number}"))
        make_assignment(cast.course)
        with CaptureQueriesContext(connection) as queries:
            owner.get(url(name, cast))
        counts.append(len(queries))
    assert counts[1] == counts[2] <= 8
