import time
from datetime import timedelta
from urllib.parse import parse_qsl, urlsplit

import jwt
import pytest
from django.core.exceptions import PermissionDenied
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from bayeslab.accounts import links
from bayeslab.accounts.models import User
from bayeslab.courses.models import Enrolment, Origin
from bayeslab.lms import tasks
from bayeslab.lms.claims import role_of
from bayeslab.lms.models import Identity, Launch, Platform
from tests.lms.builders import begin, enrolment_of, finish, launch, link_to, register
from tests.lms.mock_lms import CLAIM, INSTRUCTOR, ISSUER, LEARNER, MEMBERSHIP, MockLms, key_pair

SYSTEM_ADMIN = "http://purl.imsglobal.org/vocab/lis/v2/system/person#Administrator"
LECTURER = "http://purl.imsglobal.org/vocab/lis/v2/institution/person#Instructor"


def altered(form, changes=None, key="first", algorithm="RS256", **header):
    claims = jwt.decode(form["id_token"], options={"verify_signature": False}) | (changes or {})
    claims = {name: value for name, value in claims.items() if value is not None}
    header = {"kid": jwt.get_unverified_header(form["id_token"])["kid"], **header}
    secret = {"RS256": key_pair(key)[0], "HS256": "x" * 32}.get(algorithm)
    signer = secret and jwt.Key.load(secret, algorithm)
    return {**form, "id_token": jwt.encode(claims, signer, algorithm, header)}


def assert_refused(response, reason):
    assert response.status_code == 403 and reason in response.text
    assert "_auth_user_id" not in response.client.session


def test_a_student_clicks_and_is_in_the_assignment(lms, item):
    response = launch(lms, email="ada@example.edu", **link_to(item.assignment))
    ada = enrolment_of("ada")
    assert response.url == reverse("attempts:assignment", args=[ada.course_id, item.assignment_id])
    assert response.client.session["_auth_user_id"] == str(ada.user_id)
    assert (ada.role, ada.origin, ada.on_roster) == ("student", Origin.ADDED, True)
    assert (ada.user.name, ada.roster_email, ada.user.email) == ("Simulated ada", "ada@example.edu", "")
    assert not ada.user.has_usable_password()
    launch(lms, **link_to(item.assignment))
    assert enrolment_of("ada") == ada and Identity.objects.count() == 1


def test_an_email_address_never_leads_to_an_existing_account(lms, connection, cast):
    User.objects.filter(pk=cast.student.pk).update(email="ada@example.edu")
    Enrolment.objects.filter(user=cast.student).update(roster_email="ada@example.edu", origin=Origin.MADE)
    launch(lms, "student", email="ada@example.edu")
    assert enrolment_of("student").user != cast.student
    assert cast.enrolment(cast.student).origin == Origin.MADE


def test_a_replayed_launch_is_refused(lms, connection, client):
    form = begin(client, lms)
    thief = Client()
    thief.cookies.update(client.cookies)
    assert finish(client, form).status_code == 302
    assert_refused(finish(thief, form), "used before")
    assert_refused(thief.get(f"/lti/enter/{form['state']}/"), "used before")
    assert_refused(thief.get(f"/lti/arrive/{form['state']}/"), "not yours")
    assert_refused(finish(thief, {**begin(thief, lms), "id_token": form["id_token"]}), "used before")


def test_a_launch_works_only_in_the_browser_that_began_it(lms, connection, client):
    form = begin(client, lms)
    assert_refused(finish(Client(), form), "another browser")
    assert_refused(client.get(f"/lti/enter/{form['state']}/"), "has not finished")
    onward = client.post("/lti/launch/", form).url
    assert_refused(Client().get(onward), "another browser")


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"exp": 1_000_000}, "has expired"),
        ({"exp": None}, "could not be read"),
        ({"iat": 9_000_000_000}, "in the future"),
        ({"aud": "client-2"}, "another tool"),
        ({"aud": ["client-2", "client-1"], "azp": "client-2"}, "another tool"),
        ({"aud": ["client-1", "client-2"], "azp": None}, "another tool"),
        ({"iss": "https://other.example.edu"}, "another LMS"),
        ({"nonce": "guess"}, "another click"),
        ({"sub": None}, "which person"),
        ({CLAIM + "target_link_uri": "http://testserver.example.edu/"}, "another site"),
        ({CLAIM + "deployment_id": "deployment"}, "deployment ID “deployment”"),
        ({CLAIM + "version": "1.1"}, "only LTI 1.3"),
        ({CLAIM + "message_type": "LtiSubmissionReviewRequest"}, "only LTI 1.3"),
        ({CLAIM + "context": "text"}, "which course"),
        ({CLAIM + "resource_link": {}}, "which link"),
        ({CLAIM + "roles": [SYSTEM_ADMIN, LECTURER]}, "Only the course’s students"),
    ],
)
def test_a_wrong_claim_is_refused(lms, client, changes, reason):
    assert_refused(finish(client, altered(begin(client, lms), changes)), reason)
    assert not User.objects.exists()


@pytest.mark.parametrize(
    ("signing", "reason"),
    [
        ({"key": "second"}, "not signed by the LMS"),
        ({"kid": "unknown"}, "does not publish"),
        ({"algorithm": "none"}, "could not be read"),
        ({"algorithm": "HS256"}, "could not be read"),
    ],
)
def test_a_wrong_signature_is_refused(lms, client, signing, reason):
    assert_refused(finish(client, altered(begin(client, lms), **signing)), reason)


def test_junk_is_refused_with_a_reason(lms, client):
    assert_refused(finish(client, {**begin(client, lms), "id_token": "a.b\0.é"}), "could not be read")
    assert_refused(finish(client, {"id_token": "x", "state": "\0"}), "used before")
    assert_refused(finish(client, {"error": "login_required"}), "signed out")
    assert_refused(client.post("/lti/login/", {"iss": "\0", "login_hint": "1"}), "incomplete")


def test_clocks_may_differ_a_little(lms, connection, client):
    assert finish(client, altered(begin(client, lms), {"iat": int(time.time()) + 30})).status_code == 302
    assert finish(client, altered(begin(client, lms), {"exp": int(time.time()) - 30})).status_code == 302


def test_a_slow_launch_runs_out_and_is_forgotten(lms, client):
    form = begin(client, lms)
    Launch.objects.update(created_at=timezone.now() - timedelta(minutes=11))
    assert_refused(finish(client, form), "too old")
    tasks.forget_launches()
    assert Launch.objects.exists()
    Launch.objects.update(created_at=timezone.now() - timedelta(hours=3))
    tasks.forget_launches()
    assert not Launch.objects.exists()


def test_keys_are_kept_and_follow_a_rotation(lms, connection):
    def age(**by):
        Platform.objects.update(keys_checked_at=timezone.now() - timedelta(**by))

    assert [launch(lms).status_code, launch(lms).status_code, lms.calls] == [302, 302, ["keys"]]
    lms.use_key("second")
    age(seconds=11)
    assert launch(lms).status_code == 302
    age(hours=2)
    lms.upsets["keys"] = [(503, "Down")]
    assert launch(lms).status_code == 302 and lms.calls == ["keys"] * 3


def test_only_a_registered_platform_may_begin(lms, client):
    """Nor can a call register one: there is no dynamic registration to name a configuration URL to."""
    query = {"iss": lms.url, "login_hint": "1", "openid_configuration": f"{lms.url}/configuration"}
    assert_refused(client.get("/lti/login/", query), "not registered")
    assert_refused(
        client.get("/lti/login/", {**query, "iss": ISSUER, "client_id": "other"}), "not registered"
    )
    form = begin(client, lms)
    Platform.objects.update(enabled=False)
    assert_refused(client.get(lms.click("ada")), "switched off")
    assert finish(client, form).status_code == 403
    assert lms.calls == [] and Platform.objects.count() == 1


def test_two_schools_with_one_issuer_share_nothing(lms, connection, client):
    launch(lms)
    with MockLms(client_id="client-2") as other:
        assert "not ready" in launch(register(other)).text
        theirs = begin(client, other)
        crossed = lms.authorise(
            {**_asked(client, lms), "nonce": Launch.objects.get(pk=theirs["state"]).nonce}
        )
        assert_refused(finish(client, {**crossed, "state": theirs["state"]}), "another tool")
    assert len({each.user_id for each in Identity.objects.filter(sub="ada")}) == 2


def _asked(client, lms):
    return dict(parse_qsl(urlsplit(client.get(client.get(lms.click("ada")).url).url).query))


def test_login_by_post_without_a_client_id(lms, client):
    onward = client.post("/lti/login/", {"iss": ISSUER, "login_hint": " a&b "}).url
    query = dict(parse_qsl(urlsplit(client.get(onward).url).query))
    assert (query["client_id"], query["login_hint"]) == ("client-1", " a&b ")


@pytest.mark.parametrize(
    ("roles", "role"),
    [
        ([LEARNER, LECTURER], "student"),
        (["Learner"], "student"),
        ([f"{MEMBERSHIP}/Learner#Instructor"], "student"),
        ([INSTRUCTOR, f"{MEMBERSHIP}/Instructor#TeachingAssistant"], "assistant"),
        ([LEARNER, INSTRUCTOR], "instructor"),
        ([f"{MEMBERSHIP}#Mentor", f"{MEMBERSHIP}#ContentDeveloper", SYSTEM_ADMIN], ""),
        ("Instructor", ""),
    ],
)
def test_only_a_role_in_the_course_counts(roles, role):
    assert role_of(roles) == role


def test_roles_are_taken_afresh_at_each_launch(lms, connection):
    teacher = launch(lms, roles=[INSTRUCTOR, SYSTEM_ADMIN]).client
    user, people = enrolment_of("ada").user, f"/courses/{connection.course_id}/people/"
    assert not (user.is_superuser or user.is_staff or user.is_instructor)
    assert teacher.get(people).status_code == 200
    launch(lms, roles=[LEARNER])
    assert teacher.get(people).status_code == 403
    launch(lms, roles=[f"{MEMBERSHIP}#Mentor"])
    assert teacher.get(people).status_code == 404
    launch(lms, roles=[INSTRUCTOR])
    assert teacher.get(people).status_code == 200


@pytest.mark.parametrize("power", ["is_superuser", "is_staff"])
def test_a_launch_never_yields_an_admin(lms, connection, power):
    earlier = launch(lms).client
    User.objects.filter(lms_identity__sub="ada").update(**{power: True})
    assert_refused(launch(lms), "must sign in with a password")
    assert earlier.get("/").status_code == 302 and "_auth_user_id" not in earlier.session


def test_a_switched_off_account_stays_out(lms, connection):
    launch(lms)
    User.objects.filter(lms_identity__sub="ada").update(is_active=False)
    assert_refused(launch(lms), "switched off")


def test_no_instructor_can_set_the_password(lms, connection, cast):
    launch(lms)
    Enrolment.objects.update(origin=Origin.JOINED)
    with pytest.raises(PermissionDenied, match="needs no password"):
        links.owner_of(links.setup_token(enrolment_of("ada").user, cast.owner))


def test_two_tabs_may_launch_at_once_and_keep_one_session(lms, connection, client):
    first, second = begin(client, lms), begin(client, lms)
    assert finish(client, second).status_code == 302
    session = client.session.session_key, client.cookies["csrftoken"].value
    assert finish(client, first).status_code == 302
    assert (client.session.session_key, client.cookies["csrftoken"].value) == session


def test_a_launch_replaces_whoever_was_signed_in(lms, connection, cast, client_for):
    client = launch(lms, client=client_for(cast.admin)).client
    assert client.session["_auth_user_id"] == str(enrolment_of("ada").user_id)


def test_only_registered_platforms_may_frame_and_only_after_a_launch(lms, connection, client):
    def ancestors(path):
        return client.get(path)["Content-Security-Policy"].rpartition("frame-ancestors ")[2]

    assert (ancestors("/"), ancestors("/lti/login/")) == ("'none'", lms.url)
    launch(lms, client=client)
    assert ancestors("/") == lms.url
    Platform.objects.update(enabled=False)
    assert ancestors("/") == ancestors("/lti/login/") == "'none'"


def test_a_browser_that_keeps_no_cookie_is_offered_a_window(lms, client):
    page = Client().get(client.get(lms.click("ada")).url)
    assert 'target="_blank"' in page.text and 'name="lti_message_hint" value="click 1"' in page.text


def test_the_ticket_to_a_window_works_once_and_only_from_our_own_page(lms, connection):
    launch(lms, roles=[INSTRUCTOR], picking=True)
    begun = Launch.objects.get()

    def open_window(ticket, origin="http://testserver"):
        return Client().post(f"/lti/window/{begun.state}/", {"ticket": ticket}, headers={"Origin": origin})

    assert_refused(open_window(begun.ticket, lms.url), "did not come from")
    assert_refused(open_window("guess"), "used before")
    assert open_window(begun.ticket).url == f"/courses/{connection.course_id}/"
    assert_refused(open_window(begun.ticket), "used before")
    assert_refused(open_window(""), "used before")
