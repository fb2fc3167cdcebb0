"""The commands that run a site, each in real processes."""

import http.client
import sqlite3
import sys
import time
from contextlib import closing
from urllib.parse import urlencode

import pytest

from tests.accounts.builders import PASSWORD
from tests.faults.outages import lost_database
from tests.sites import MANAGE, Site, Visitor, free_port, is_listening, wait_for


def create_admin(server):
    link, admin = server.printed(r"one-time link: (\S+)"), Visitor()
    assert "Sign out" in admin.submit(link, name="Site admin", username="root", password=PASSWORD).text
    return link, admin


def test_a_site_from_first_start_to_restored_copy(site, tmp_path):
    with site.serving() as server:
        link, admin = create_admin(server)
        assert Visitor().get(link).status_code == 410
        assert Visitor().get(server.url + "/health").text == "ok\n"
        assert "Cannot listen" in site.run("serve", "--port", server.port).stderr
        assert site.run("backup", tmp_path / "copy").returncode == 0
        assert site.run("restore", tmp_path / "copy").returncode == 1

        # A request that is half sent when the server is told to stop is still answered.
        token = admin.cookies["csrftoken"]
        body = urlencode({"csrfmiddlewaretoken": token, "username": "root", "password": PASSWORD}).encode()
        slow = http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)
        form = {"Content-Type": "application/x-www-form-urlencoded", "Content-Length": len(body)}
        slow.request("POST", "/sign-in/", body[:10], {**form, "Cookie": f"csrftoken={token}"})
        time.sleep(1)
        server.process.terminate()
        time.sleep(0.5)
        slow.send(body[10:])
        assert slow.getresponse().status == 302
        assert server.process.wait(15) == 0
        assert server.log.read_text().count(link.split("/")[-2]) == 1

    elsewhere = Site(tmp_path / "elsewhere")
    assert elsewhere.run("restore", tmp_path / "copy").returncode == 0
    with elsewhere.serving() as server:
        # The old session is good only if the key came too.
        assert "Sign out" in admin.get(server.url).text
        assert "one-time link" not in server.log.read_text()
        assert "is running" in elsewhere.run("restore", tmp_path / "copy", "--replace").stderr
        server.process.kill()
        wait_for(lambda: not is_listening(server.port), 20)


def test_data_from_a_newer_version_is_not_served(tmp_path):
    site = Site(tmp_path)
    assert "run `bayeslab serve` first" in site.run("export", "1", "course").stderr
    site.run("migrate")
    with closing(sqlite3.connect(site.folder / "data" / "bayeslab.sqlite3")) as database, database:
        database.execute("INSERT INTO django_migrations VALUES (9999, 'attempts', 'later', '2030-01-01')")
    assert "from a newer BayesLab" in site.run("serve", "--port", free_port()).stderr


def test_the_demo_has_its_own_folder_and_links(tmp_path):
    site = Site(tmp_path, DATABASE_URL="not a database", BAYESLAB_URL="not an address")
    with site.serving("demo") as server:
        lines = server.log.read_text().splitlines()
        assert [line.split(": ")[0] for line in lines] == ["Student", "Instructor", "Admin"]
        for line, status in zip(lines, (403, 403, 200), strict=True):
            visitor = Visitor()
            assert "Sign out" in visitor.get(line.split()[1]).text
            assert visitor.get(server.url + "/admin/").status_code == status
        assert Visitor().get(server.url + "/demo/guess/").status_code == 404
        server.process.terminate()
        assert server.process.wait(30) == 0
    assert list(tmp_path.iterdir()) == [server.log]


def test_a_real_site_has_no_demo_links(client, db):
    assert client.get("/demo/token/").status_code == 404


def test_a_site_moves_to_postgres_and_two_servers_share_it_through_an_outage(tmp_path, postgres):
    with (old := Site(tmp_path / "old")).serving() as server:
        _, admin = create_admin(server)
    url = postgres()
    moved = Site(old.folder, DATABASE_URL=url).run("move_to_postgres")
    assert moved.returncode == 0, moved.stderr
    one, two = (Site(tmp_path / name, DATABASE_URL=url) for name in ("one", "two"))
    with one.serving() as first, two.serving() as second:
        student = Visitor()
        student.submit(first.url + "/register/", name="Student", username="student", password=PASSWORD)
        assert all("Sign out" in visitor.get(second.url).text for visitor in (admin, student))

        with lost_database(first, url.rpartition("/")[2]):
            assert [student.get(first.url + path).status_code for path in ("/", "/health")] == [503, 503]
        assert all("Sign out" in student.get(first.url).text for _ in range(10))
    assert list((one.folder / "data").iterdir()) == []


@pytest.mark.parametrize("arguments", [["help"], ["solve", "--help"], ["help", "mark"]])
def test_help_solve_and_mark_need_no_django_and_no_data_folder(tmp_path, arguments):
    result = Site(tmp_path, [sys.executable, "-X", "importtime", MANAGE[1]]).run(*arguments)
    assert result.returncode == 0 and "usage" in result.stdout
    assert "django" not in result.stderr
    assert list(tmp_path.iterdir()) == []
