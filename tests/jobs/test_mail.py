"""Links sent in a real SMTP conversation."""

import re

import pytest

from bayeslab import environment
from bayeslab.accounts import links
from bayeslab.jobs.worker import run_pending
from tests.accounts.builders import PASSWORD, make_account
from tests.jobs.mail_server import SENDER, mail_server
from tests.sites import Site, Visitor, wait_for

ROSTER = """Name,Email
Simulated Refused,unknown@example.edu
Simulated Yıldız,yıldız@example.edu
Simulated Zoë Ångström 李,zoe@example.edu
"""


@pytest.fixture
def smtp():
    with mail_server() as server:
        yield server


@pytest.fixture
def send(smtp, instructor, settings, monkeypatch):
    """Emails a link to a new account for each mailbox, and gives the job's report."""

    def send_to(*mailboxes):
        for name, value in smtp.environment.items():
            monkeypatch.setenv(name, value)
        for name, value in environment.mail_server().items():
            setattr(settings, name, value)
        job = links.send_links([make_account(each) for each in mailboxes], instructor, "http://localhost")
        run_pending()
        job.refresh_from_db()
        return job.message

    return send_to


def mailboxes(smtp):
    return [recipient.partition("@")[0] for recipient, _ in smtp.received]


def link_in(message):
    return re.search(r"http://\S+", message.get_content())[0]


def test_a_served_site_emails_set_up_links_and_forgotten_passwords(tmp_path, smtp):
    with Site(tmp_path, BAYESLAB_WORKERS="1", **smtp.environment).serving() as server:
        admin = Visitor()
        first_link = server.printed(r"one-time link: (\S+)")
        admin.submit(first_link, name="Simulated Müller", username="root", password=PASSWORD)
        course = admin.submit(server.url + "/courses/new/", title="Probabilités", time_zone="UTC").url
        preview = admin.submit(course + "people/roster/", text=ROSTER).text
        members = re.search(r'name="members" value="([^"]+)"', preview)[1]
        admin.submit(course + "people/roster/", members=members)
        job = admin.submit(course + "people/links/", email="").url
        report = wait_for(lambda: re.search(r"(Sent \d|The mail server)[^<]*", admin.get(job).text))[0]
        assert report == "Sent 1 email. No working address for: Simulated Refused, Simulated Yıldız."

        [(recipient, invitation)] = smtp.received
        assert (recipient, invitation["To"], invitation["From"]) == ("zoe@example.edu", recipient, SENDER)
        assert invitation["Subject"] == "Your BayesLab account for Probabilités"
        assert "Hello Simulated Zoë Ångström 李," in invitation.get_content()
        assert "Simulated Müller has added you" in invitation.get_content()
        chosen = {"username": "zoe", "email": recipient, "password": PASSWORD}
        assert Visitor().submit(link_in(invitation), **chosen).url == course + "work/"

        Visitor().submit(server.url + "/password/forgotten/", username=recipient)
        [(again, reset)] = wait_for(lambda: smtp.received[1:])
        assert again == recipient and "Hello Simulated Zoë Ångström 李," in reset.get_content()
        Visitor().submit(link_in(reset), password="evidence normalises")
        home = Visitor().submit(server.url + "/sign-in/", username="zoe", password="evidence normalises")
        assert "Sign out" in home.text


def test_a_message_that_is_refused_at_its_end_does_not_stop_the_rest(smtp, send):
    report = send("first", "filtered", "unknown", "last")
    assert report == (
        "Sent 2 emails. The mail server refused the message to: filtered. No working address for: unknown."
    )
    assert mailboxes(smtp) == ["first", "last"]


def test_a_server_that_takes_few_messages_at_a_time_gets_them_all_once(smtp, send):
    smtp.per_connection = 2
    assert send(*"abcde") == "Sent 5 emails."
    assert mailboxes(smtp) == list("abcde")


def test_a_server_that_takes_none_is_given_up_on(smtp, send):
    smtp.per_connection = 0
    assert send("first", "last").startswith("The mail server failed after 0 emails.")


def test_a_wrong_password_is_not_blamed_on_the_addresses(smtp, send):
    smtp.environment["BAYESLAB_SMTP_URL"] = smtp.environment["BAYESLAB_SMTP_URL"].replace("word", "")
    assert send("first").startswith("The mail server failed after 0 emails.")
    assert smtp.received == []
