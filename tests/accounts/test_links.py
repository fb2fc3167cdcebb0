import re
from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.test import Client

from bayeslab.accounts import links
from bayeslab.accounts.models import User
from bayeslab.jobs.worker import run_pending
from tests.accounts.builders import make_account

pytestmark = pytest.mark.django_db
CHOSEN = {"password": "evidence normalises"}


def link_in(text):
    return re.search(r"/set-up/[\w.-]+/", text)[0]


def test_a_link_survives_being_opened_and_works_once(student, admin, client):
    link = links.setup_url("", student, admin)
    assert client.get(link).status_code == 200
    assert client.post(link, CHOSEN).url == "/"
    assert client.session["_auth_user_id"] == str(student.pk)
    assert Client().post(link, {"password": "a second attempt"}).status_code == 410


def test_a_damaged_old_or_disowned_link_is_dead(student, admin, client, monkeypatch):
    damaged = links.setup_url("", student)[:-3] + "/"
    disowned = links.setup_url("", student, admin)
    User.objects.filter(pk=admin.pk).update(is_active=False)
    monkeypatch.setattr(links, "RESET_LIFE", timedelta(seconds=-5))
    for link in (damaged, disowned, links.setup_url("", student)):
        assert client.post(link, CHOSEN).status_code == 410


def test_another_app_may_veto_a_link(student, admin, client):
    def veto(user, issued_by, **_):
        raise PermissionDenied(f"{issued_by} may not reset {user}.")

    links.link_opened.connect(veto)
    response = client.post(links.setup_url("", student, admin), CHOSEN)
    links.link_opened.disconnect(veto)
    assert response.status_code == 403 and "admin may not reset student." in response.text


def test_without_a_mail_server_a_forgotten_password_says_so(db, client):
    assert "does not send email" in client.get("/password/forgotten/").text


def test_a_forgotten_password_is_emailed_a_few_times_and_reveals_no_account(student, client, mailoutbox):
    for name in ["nobody", *["student"] * 5]:
        assert "on its way" in client.post("/password/forgotten/", {"username": name}).text
    run_pending()
    assert [message.to for message in mailoutbox] == [["student@example.edu"]] * 3
    assert client.post(link_in(mailoutbox[0].body), CHOSEN).url == "/"


def test_sending_links_names_those_without_an_address(student, instructor, mailoutbox):
    job = links.send_links([student, make_account("unlisted", email="")], instructor, "http://localhost")
    run_pending()
    job.refresh_from_db()
    assert job.message == "Sent 1 email. No working address for: unlisted."
    assert "for 14 days" in mailoutbox[0].body


def test_the_first_admin_link_makes_one_admin(client):
    link = links.first_admin_url("")
    details = {"name": "Site Admin", "username": "root", **CHOSEN}
    assert client.post(link[:-3] + "/", details).status_code == 410
    assert client.post(link, details).url == "/"
    assert client.get("/admin/").status_code == 200
    assert Client().post(link, {**details, "username": "second"}).status_code == 410


def test_an_admin_makes_an_instructor_who_chooses_their_own_password(admin, client_for, client):
    details = {"username": "lecturer", "is_instructor": "on", "is_active": "on"}
    page = client_for(admin).post("/admin/accounts/user/add/", details, follow=True)
    client.post(link_in(page.text), CHOSEN)
    lecturer = User.objects.get(username="lecturer")
    assert lecturer.is_instructor and not lecturer.is_staff
    assert lecturer.check_password(CHOSEN["password"])


def test_an_admin_cannot_demote_themselves(admin, client_for):
    client_for(admin).post(f"/admin/accounts/user/{admin.pk}/change/", {"username": "renamed"})
    admin.refresh_from_db()
    assert (admin.username, admin.is_superuser, admin.is_active) == ("renamed", True, True)
