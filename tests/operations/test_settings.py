"""Settings from the environment."""

import re
import sys

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command

from bayeslab import environment
from bayeslab.operations import server
from tests.sites import Site, free_port


def test_with_its_https_url_a_new_site_passes_the_deployment_check(tmp_path):
    result = Site(tmp_path, BAYESLAB_URL="https://bayes.example.edu").run("check", "--deploy")
    assert "no issues (0 silenced)" in result.stdout, result.stderr


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("BAYESLAB_URL", "http://bayes.example.edu"),
        ("BAYESLAB_URL", "https://example.edu/bayes"),
        ("BAYESLAB_SECRET_KEY", "changeme"),
        ("BAYESLAB_TIME_ZONE", "London"),
        ("BAYESLAB_WORKERS", "0"),
        ("BAYESLAB_REGISTRATION", "maybe"),
        ("BAYESLAB_SMTP_URL", "smtp://localhost:2525"),
        ("DATABASE_URL", "mysql://localhost/bayes"),
    ],
)
def test_an_unsafe_setting_stops_it_with_one_line(tmp_path, name, value):
    result = Site(tmp_path, **{name: value}).run("serve", "--port", free_port())
    assert result.returncode == 1
    assert re.fullmatch(rf".*{name}.*\n", result.stderr)


@pytest.mark.parametrize(
    "sender", ["BayesLab", "BayesLab, Maths <b@example.edu>", "a@example.edu b@example.edu"]
)
def test_a_sender_that_is_not_one_address_is_refused(monkeypatch, sender):
    monkeypatch.setenv("BAYESLAB_SMTP_URL", "smtp://localhost:2525")
    monkeypatch.setenv("BAYESLAB_EMAIL_FROM", quoted := '"BayesLab, Maths" <b@example.edu>')
    assert environment.mail_server()["DEFAULT_FROM_EMAIL"] == quoted
    monkeypatch.setenv("BAYESLAB_EMAIL_FROM", sender)
    with pytest.raises(ImproperlyConfigured, match="BAYESLAB_EMAIL_FROM"):
        environment.mail_server()


@pytest.mark.skipif(sys.platform == "win32", reason="needs file modes")
def test_the_database_is_private_in_an_open_folder_whichever_command_makes_it(tmp_path):
    (folder := tmp_path / "data").mkdir(0o755)
    assert Site(tmp_path).run("showmigrations").returncode == 0
    assert {file.stat().st_mode & 0o777 for file in folder.iterdir()} == {0o600}


def test_it_will_not_serve_other_machines_without_its_public_address(monkeypatch):
    monkeypatch.setattr(server, "free_address", lambda host, port: host)
    monkeypatch.setattr(server, "migrate", lambda: pytest.fail("It went on to start."))
    with pytest.raises(CommandError, match="set BAYESLAB_URL"):
        call_command("serve", host="0.0.0.0")


def test_one_table_lists_every_setting(settings):
    source = "".join(path.read_text("utf-8") for path in (settings.ROOT / "bayeslab").rglob("*.py"))
    manual = (settings.ROOT / "docs" / "operating.md").read_text("utf-8")
    read = set(re.findall(r'"(BAYESLAB_[A-Z_]+|DATABASE_URL)"', source))
    read.remove("BAYESLAB_DEMO")  # Only `bayeslab demo` sets it, for its own workers.
    assert read == set(re.findall(r"^\| `([A-Z_]+)` \|", manual, re.MULTILINE))
