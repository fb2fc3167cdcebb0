import errno

import pytest
from django.contrib.auth.decorators import login_not_required
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError, connection
from django.http import HttpResponse
from django.test import Client
from django.urls import path

from bayeslab import headers, urls
from bayeslab.logs import Formatter
from bayeslab.operations import guards

pytestmark = [pytest.mark.django_db, pytest.mark.urls(__name__)]
HTMX = {"HX-Request": "true"}


@login_not_required
def echo(request):
    return HttpResponse(request.FILES["file"].size if request.FILES else "fine")


@login_not_required
def framed(request):
    headers.allow_framing(request, ["https://lms.example.edu"])
    headers.partition_cookies(request)
    request.session["framed"] = True
    return HttpResponse()


def broken(request, number, token):
    errors = {1: OperationalError("database or disk is full"), 2: OSError(errno.ENOSPC, "No space")}
    raise errors.get(number) or ValueError(request.POST["answer"])


urlpatterns = [
    path("echo/", echo),
    path("framed/", framed),
    path("broken/<int:number>/<str:token>/", broken),
    *urls.urlpatterns,
]
handler400, handler404, handler500 = urls.handler400, urls.handler404, urls.handler500


@pytest.fixture
def signed_in(client, student):
    client.raise_request_exception = False
    client.force_login(student)
    return client


def upload(client, megabytes):
    return client.post("/echo/", {"file": SimpleUploadedFile("t.csv", bytes(megabytes * 2**20))})


def test_only_those_who_teach_may_send_much(client, client_for, student, instructor, monkeypatch):
    assert [upload(sender, 3).status_code for sender in (client, client_for(student))] == [413, 413]
    assert upload(client_for(instructor), 26).text == str(26 * 2**20)
    monkeypatch.setattr(guards, "UPLOAD_BYTES", 4 * 2**20)
    assert "is 4 MB" in upload(client_for(instructor), 5).text


def test_a_flood_is_refused_without_a_query_while_others_carry_on(
    signed_in, instructor, settings, monkeypatch, django_assert_num_queries
):
    settings.REQUESTS_PER_SECOND = 1
    monkeypatch.setattr(guards.time, "monotonic", lambda: 1000)
    assert [signed_in.get("/echo/").status_code for _ in range(17)] == [200] * 16 + [429]
    with django_assert_num_queries(0):
        assert "Wait a few seconds" in signed_in.get("/echo/").text
    flooder = signed_in.cookies.pop("sessionid")
    signed_in.force_login(instructor)
    assert signed_in.get("/echo/").status_code == 200
    signed_in.cookies["sessionid"] = flooder
    monkeypatch.setattr(guards.time, "monotonic", lambda: 1005)
    assert signed_in.get("/echo/").status_code == 200


@pytest.mark.parametrize("number", [1, 2])
def test_a_full_disk_gives_a_plain_message_and_keeps_the_answers(signed_in, number):
    page = signed_in.post(f"/broken/{number}/t/", {"answer": '3/7"'})
    assert page.status_code == 503 and 'name="answer" value="3/7&#34;"' in page.text
    line = signed_in.post(f"/broken/{number}/t/", {"answer": "3/7"}, headers=HTMX)
    assert line.status_code == 503 and line["Content-Type"].startswith("text/plain")


def test_a_database_lost_before_the_view_gives_the_same_message(signed_in):
    def lost(*_):
        raise OperationalError("connection refused")

    with connection.execute_wrapper(lost):
        page = signed_in.post("/password/", {"password": "my secret words"})
        assert signed_in.get("/health").status_code == 503
    assert page.status_code == 503 and "my secret words" not in page.text
    assert signed_in.get("/password/").status_code == 200


def test_the_log_says_where_and_who_but_holds_no_answer_or_token(signed_in, student, caplog):
    caplog.handler.setFormatter(Formatter())
    assert signed_in.post("/broken/3/s3cret/?k=s3cret", {"answer": "0.4286"}).status_code == 500
    assert "Page not found" in signed_in.get("/s3cret/").text
    assert f"500 POST /broken/<int:number>/<str:token>/ number=3 user={student.pk}" in caplog.text
    assert "in broken" in caplog.text and "ValueError" in caplog.text
    assert "s3cret" not in caplog.text and "0.4286" not in caplog.text


def test_a_bad_request_says_what_to_do_next(client):
    assert "could not be read" in client.get("/echo/?q=%00").text
    assert "BAYESLAB_URL" in client.get("/echo/", headers={"Host": "other.example.edu"}).text
    assert "reload the form" in Client(enforce_csrf_checks=True).post("/echo/").text


def test_nobody_may_frame_a_page_unless_its_view_says_so(client):
    page = client.get("/echo/")
    assert page["Content-Security-Policy"].endswith("frame-ancestors 'none'")
    assert page["X-Frame-Options"] == "DENY" and "HX-Request" in page["Vary"]
    page = client.get("/framed/")
    assert page["Content-Security-Policy"].endswith("frame-ancestors https://lms.example.edu")
    assert "X-Frame-Options" not in page
    assert {"SameSite=None", "Partitioned", "Secure"} <= set(page.cookies["sessionid"].output().split("; "))


def test_a_page_costs_the_session_and_the_user_and_no_more(signed_in, django_assert_num_queries):
    with django_assert_num_queries(2):
        signed_in.get("/password/")
