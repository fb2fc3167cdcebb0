import re
import time

from bayeslab.courses.models import Assignment, Course, Enrolment
from bayeslab.lms.models import Connection, Link
from tests.courses.builders import make_assignment, make_item
from tests.lms.builders import enrolment_of, launch, link_to
from tests.lms.mock_lms import CLAIM, INSTRUCTOR, ISSUER


def teacher(lms, **click):
    return launch(lms, "grace", [INSTRUCTOR], **click)


def send(page, **data):
    return page.client.post(page.request["PATH_INFO"], data)


def value_of(page, attribute):
    return re.search(f'{attribute} value="([^"]+)"', page.text)[1]


def test_pages_keep_out_those_they_are_not_for(lms, connection, cast, client_for):
    for path in ("/platforms/", "/platforms/new/", f"/platforms/{lms.platform.pk}/"):
        assert client_for(cast.owner).post(path).status_code == 403
    for user, status in ((cast.student, 403), (cast.assistant, 403), (cast.outsider, 404)):
        for action in ("", "sync/", "resend/", "disconnect/"):
            assert client_for(user).post(f"/courses/{cast.course.pk}/lms/{action}").status_code == status


def test_an_instructor_starts_a_course_from_the_lms(lms):
    early = launch(lms)
    assert "An instructor needs to open this link first" in early.text
    send(early, new="", title="Mine", time_zone="UTC")
    assert not Course.objects.exists()
    page = teacher(lms, picking=True)
    assert "There is a problem" in send(page, new="", title="", time_zone="UTC").text
    for _ in range(2):
        send(page, new="", title="Probability", time_zone="Europe/London")
    course = Course.objects.get()
    assert (course.title, course.lms_connection.title) == ("Probability", "Machine Learning")
    assert enrolment_of("grace").role == "instructor"
    assert "no assignment with a question yet" in send(page).text


def test_a_code_connects_an_existing_course_once(lms, cast, client_for, monkeypatch):
    code = value_of(client_for(cast.owner).get(f"/courses/{cast.course.pk}/lms/"), 'id="code"')
    page = teacher(lms)
    assert "This code is wrong" in send(page, by_code="", code=code + "x").text
    send(page, own="", course=cast.course.pk)
    send(page, copied="", course=cast.course.pk, title="Mine", weeks=0)
    assert not Connection.objects.exists() and Course.objects.count() == 2
    with monkeypatch.context() as patch:
        later = time.time() + 3700
        patch.setattr(time, "time", lambda: later)
        assert "This code is wrong" in send(page, by_code="", code=code).text
    send(page, by_code="", code=f" {code}\n")
    assert Connection.objects.get().course == enrolment_of("grace").course == cast.course
    assert enrolment_of("grace").user != cast.owner
    assert "This code is wrong" in send(teacher(lms, context="context-2"), by_code="", code=code).text


def test_deep_linking_gives_a_signed_link_with_a_column(lms, item, cast):
    elsewhere = make_item(make_assignment(cast.other_course)).assignment
    page = teacher(lms, picking=True)
    assert "Choose an assignment to go on" in send(page, assignment=elsewhere.pk).text
    token = value_of(send(page, assignment=item.assignment_id), 'name="JWT"')
    [link] = lms.config.validate_deeplinking_resp({"JWT": token})
    assert (link["title"], link["url"]) == ("Homework 1", "http://testserver/lti/launch/")
    assert link["lineItem"]["scoreMaximum"] == 10
    claims = lms.config.tool_validate_and_decode(token)
    assert (claims["iss"], claims["aud"], claims[CLAIM + "deployment_id"]) == (
        "client-1",
        [ISSUER],
        "deployment-1",
    )
    assert claims["https://purl.imsglobal.org/spec/lti-dl/claim/data"] == {"form": 7}
    assert launch(lms, link="link-1", custom=link["custom"]).url.endswith(f"/{item.assignment_id}/")
    assert Link.objects.get().line_item_url == lms.column("link-1")


def test_a_student_cannot_pick(lms, item):
    assert "Only the course’s instructors" in launch(lms, picking=True).text


def test_a_link_never_opens_another_courses_assignment(lms, item, cast):
    foreign = link_to(make_item(make_assignment(cast.other_course)).assignment)
    page = launch(lms, **foreign)
    assert "to choose its assignment" in send(page, assignment=item.assignment_id).text
    assert not Link.objects.exists()
    send(teacher(lms, **foreign), assignment=item.assignment_id)
    assert launch(lms, **foreign).url.endswith(f"/{item.assignment_id}/")


def test_an_unpublished_assignment_says_so(lms, item):
    Assignment.objects.update(published=False)
    assert "has not published" in launch(lms, **link_to(item.assignment)).text
    assert teacher(lms, **link_to(item.assignment)).url == item.assignment.get_absolute_url()


def test_copied_links_open_the_copied_assignments(lms, item, cast):
    link = link_to(item.assignment)
    teacher(lms, **link)
    send(teacher(lms, context="next-year", **link), copied="", course=cast.course.pk, title="Next", weeks=52)
    copy = Assignment.objects.get(course__title="Next")
    assert teacher(lms, context="next-year", **link).url == copy.get_absolute_url()


def test_disconnecting_keeps_the_people_and_can_be_undone(lms, connection, cast):
    launch(lms)
    teacher(lms).client.post(f"/courses/{cast.course.pk}/lms/disconnect/")
    assert (
        not Connection.objects.exists() and Enrolment.objects.filter(user__lms_identity__sub="ada").exists()
    )
    send(teacher(lms), own="", course=cast.course.pk)
    assert launch(lms).url == cast.course.get_absolute_url()
