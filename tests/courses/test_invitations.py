import re

import pytest
from django.test import Client
from django.urls import reverse

from bayeslab.accounts import links
from bayeslab.accounts.models import User
from bayeslab.courses import people
from bayeslab.courses.invitations import link_for
from bayeslab.courses.models import Enrolment, Role
from bayeslab.jobs.worker import run_pending
from tests.accounts.builders import PASSWORD
from tests.courses.builders import enrol, make_user

LINK = r"/invitation/[^/]+/"


def ask(client, cast, **data):
    return client.post(reverse("courses:links", args=[cast.course.pk]), data)


def assert_no_link(client, cast, enrolment):
    page = client.get(ask(client, cast, person=enrolment.pk).url).text
    assert "used outside this course" in page and not re.search(LINK, page)


def set_up(link, **data):
    return Client().post(
        link, {"username": "sim1", "email": "sim1@example.edu", "password": PASSWORD, **data}
    )


def test_a_listed_link_sets_the_password_once(cast, owner, place):
    [link] = re.findall(LINK, ask(owner, cast).text)
    assert 'value="sim1@example.edu"' in Client().get(link).text
    assert set_up(link).url == cast.course.get_absolute_url()
    user = User.objects.get(pk=place.user_id)
    assert (user.check_password(PASSWORD), user.email, user.self_registered) == (
        True,
        "sim1@example.edu",
        False,
    )
    assert set_up(link, password="another good password").status_code == 410


def test_the_download_keeps_a_name_as_text(cast, owner, place):
    assert (
        "'=Sim One,sim1,sim1@example.edu,http://testserver/invitation/" in ask(owner, cast, download="").text
    )


def test_links_go_by_email_to_the_rosters_address(cast, owner, place, mailoutbox):
    ask(owner, cast, email="")
    run_pending()
    [message] = mailoutbox
    assert message.to == ["sim1@example.edu"]
    assert Client().get(re.search(LINK, message.body)[0]).status_code == 200


def test_a_student_who_joined_by_code_can_be_given_a_new_password(cast, owner):
    joined = people.join(cast.course, make_user("sim1"))
    [link] = re.findall(LINK, ask(owner, cast, person=joined.pk).text)
    assert set_up(link).status_code == 302
    assert User.objects.get(pk=joined.user_id).check_password(PASSWORD)


def in_another_course(cast, user):
    enrol(cast.other_course, user, dropped=True)


def made_an_instructor(cast, user):
    User.objects.filter(pk=user.pk).update(is_instructor=True)


def made_an_admin(cast, user):
    User.objects.filter(pk=user.pk).update(is_superuser=True)


@pytest.mark.parametrize("event", [in_another_course, made_an_instructor, made_an_admin])
def test_no_link_reaches_an_account_in_use_elsewhere_even_if_made_earlier(cast, owner, place, event):
    earlier = link_for(place, cast.owner, ""), links.setup_url("", place.user, cast.owner)
    event(cast, place.user)
    assert [set_up(link).status_code for link in earlier] == [403, 403]
    assert_no_link(owner, cast, place)
    assert not User.objects.get(pk=place.user_id).has_usable_password()


def test_adding_a_stranger_to_the_staff_gives_no_link_to_their_account(cast, owner):
    added = people.add_staff(cast.course, make_user("stranger"), Role.ASSISTANT)
    Enrolment.objects.filter(pk=added.pk).update(role=Role.STUDENT)
    assert_no_link(owner, cast, added)


def test_a_link_dies_with_its_issuers_role(cast, place):
    link = link_for(place, cast.owner, "")
    cast.course.enrolments.filter(user=cast.owner).update(role=Role.ASSISTANT)
    assert set_up(link).status_code == 403


@pytest.mark.parametrize("joined_first", [False, True])
def test_a_student_takes_their_place_with_an_account_they_have(cast, place, client_for, joined_first):
    own = make_user("own")
    enrol(cast.other_course, own)
    if joined_first:
        people.join(cast.course, own)
    link = link_for(place, cast.owner, "")
    client_for(own).post(link, {"take": ""})
    taken = cast.enrolment(own)
    assert (taken.on_roster, taken.student_id) == (True, "007")
    assert not User.objects.filter(pk=place.user_id).exists()
    assert Client().get(link).status_code == 410


def test_an_instructor_who_tries_a_link_does_not_take_the_place(cast, owner, place):
    owner.post(link_for(place, cast.owner, ""), {"take": ""})
    assert cast.enrolment(cast.owner).role == Role.INSTRUCTOR
    assert Enrolment.objects.get(pk=place.pk).user == place.user


def test_an_instructor_matches_a_student_to_the_roster(cast, owner, place):
    member = cast.enrolment(cast.student)
    owner.post(reverse("courses:match", args=[cast.course.pk, member.pk]), {"place": place.pk})
    assert cast.course.enrolments.get(on_roster=True, student_id="007") == member
