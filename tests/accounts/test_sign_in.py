import pytest
from django.contrib.auth.hashers import check_password, make_password
from django.test import Client
from django.utils import timezone

from bayeslab.accounts import throttle
from bayeslab.accounts.models import Counter, User
from tests.accounts.builders import PASSWORD, make_account

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true", "HX-Current-URL": "http://testserver/somewhere/?a=1"}
NEW = {"name": "New Student", "username": "newcomer", "email": "", "password": PASSWORD}


def sign_in(name, password=PASSWORD, client=None, **meta):
    return (client or Client()).post("/sign-in/", {"username": name, "password": password}, **meta)


def guess_wrongly(name, times, **meta):
    for _ in range(times):
        assert "password is wrong" in sign_in(name, "guess", **meta).text


@pytest.mark.parametrize("name", ["student", " Student ", "STUDENT@example.edu"])
def test_username_or_email_signs_in(student, client, name):
    assert sign_in(name, client=client).url == "/"
    assert client.session["_auth_user_id"] == str(student.pk)


def test_inactive_and_passwordless_accounts_stay_out():
    make_account("gone", is_active=False)
    make_account("rostered", password=None)
    assert [sign_in(name).status_code for name in ("gone", "rostered", "nobody", "a\0b")] == [200] * 4


def test_guessing_is_stopped_for_a_while_but_not_for_the_rest_of_the_hall(student, instructor):
    guess_wrongly("student", 10)
    assert "Too many wrong passwords" in sign_in("Student").text
    assert sign_in("instructor").status_code == 302
    assert sign_in("student", REMOTE_ADDR="127.0.0.2").status_code == 302
    Counter.objects.update(expires=timezone.now())
    guess_wrongly("student", 1)
    assert sign_in("student").status_code == 302


def test_a_neighbour_cannot_lock_out_a_students_own_browser(student, client):
    sign_in("student", client=client)
    client.post("/sign-out/")
    guess_wrongly("student", 10)
    assert sign_in("student", client=client).status_code == 302


def test_an_address_with_many_failures_gets_fewer_guesses_yet_right_passwords_work(student, instructor):
    guess_wrongly("nobody", 1)
    Counter.objects.update(count=300)
    guess_wrongly("student", 3)
    assert "Too many wrong passwords" in sign_in("student").text
    assert sign_in("instructor").status_code == 302


def test_a_forwarded_address_counts_only_behind_a_proxy(rf, settings):
    request = rf.get("/", headers={"X-Forwarded-For": "127.0.0.8, 127.0.0.9"})
    assert throttle.address_of(request) == "127.0.0.1"
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    assert throttle.address_of(request) == "127.0.0.9"


def test_the_admin_has_no_sign_in_of_its_own(admin, student, client, client_for):
    response = client.post("/admin/login/", {"username": "admin", "password": PASSWORD})
    assert response.url == "/sign-in/?next=/admin/"
    assert "_auth_user_id" not in client.session
    assert client_for(student).get("/admin/", follow=True).status_code == 403


def test_htmx_never_gets_the_sign_in_page(client):
    assert client.get("/password/").url == "/sign-in/?next=/password/"
    assert client.get("/password/", headers=HTMX)["HX-Redirect"] == "/sign-in/?next=/somewhere/%3Fa%3D1"
    posted = client.post("/password/", headers=HTMX)
    assert posted.status_code == 401 and "Keep this page open" in posted.text


@pytest.mark.parametrize(("onward", "reached"), [("/join/ABC/", "/join/ABC/"), ("//example.com/", "/")])
def test_registering_makes_only_a_student(client, onward, reached):
    response = client.post(f"/register/?next={onward}", {**NEW, "is_instructor": "on", "is_superuser": "on"})
    user = User.objects.get()
    assert response.url == reached
    assert user.self_registered and user.check_password(PASSWORD)
    assert not (user.is_instructor or user.is_superuser or user.is_staff)


@pytest.mark.parametrize(
    ("field", "text"),
    [
        ("username", "STUDENT"),
        ("username", "student@example.edu"),
        ("username", "two words"),
        ("email", "Student@example.edu"),
        ("password", "password123"),
        ("name", ""),
    ],
)
def test_a_bad_registration_names_the_field_and_keeps_the_rest(student, client, field, text):
    page = client.post("/register/", {**NEW, field: text}).text
    assert f'id="id_{field}_error"' in page
    assert 'value="newcomer"' in page or 'value="New Student"' in page
    assert User.objects.count() == 1


def test_registration_can_be_closed(client, settings):
    settings.REGISTRATION = False
    assert client.post("/register/", NEW).status_code == 403


def test_changing_a_password_needs_the_old_one_and_signs_out_other_browsers(student, client_for):
    here, elsewhere = client_for(student), client_for(student)
    change = {"current": "guess", "password": "evidence normalises"}
    assert "not your current password" in here.post("/password/", change).text
    assert here.post("/password/", {**change, "current": PASSWORD}).status_code == 302
    assert (here.get("/password/").status_code, elsewhere.get("/password/").status_code) == (200, 302)


def test_the_real_hasher_is_argon2id(settings):
    settings.PASSWORD_HASHERS = ["bayeslab.accounts.passwords.Hasher"]
    stored = make_password(PASSWORD)
    assert stored.startswith("argon2$argon2id$v=19$m=9216,t=4,p=1$")
    assert check_password(PASSWORD, stored)
