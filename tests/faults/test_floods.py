"""One browser sends too much or too fast, while the rest of the hall carries on."""

import http.client
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest

from tests.faults.hall import PATIENCE, Hall
from tests.faults.outages import on_linux
from tests.sites import wait_for

pytestmark = [pytest.mark.django_db(transaction=True), on_linux]
MEGABYTE = 2**20
MOST_GROWTH = 100 * MEGABYTE


def peak_memory(server):
    """The most that each process has ever held, added up, so that no spike slips between readings."""
    statuses = [Path(f"/proc/{pid}/status").read_text() for pid in server.processes()]
    return 1024 * sum(int(re.search(r"VmHWM:\s+(\d+)", status)[1]) for status in statuses)


@contextmanager
def others_carrying_on(hall):
    pest = hall.students.pop()
    with hall.site.serving() as server, hall.working(server, pause=0.6) as progress:
        pest.open(server)
        wait_for(lambda: progress() >= 2 * len(hall.students))
        before = peak_memory(server)
        yield server, pest
        after = progress() + len(hall.students)
        wait_for(lambda: progress() >= after)
        assert peak_memory(server) - before < MOST_GROWTH
    hall.students.append(pest)
    hall.assert_whole()


def begin_post(server, student, length):
    sender = http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
    headers = {
        "Content-Type": "application/x-www-form-urlencoded",
        "Cookie": "; ".join(f"{name}={value}" for name, value in student.http.cookies.items()),
        "Content-Length": length,
    }
    sender.request("POST", student.path, headers=headers)
    return closing(sender)


def test_oversized_requests_are_refused_unread(tmp_path):
    with others_carrying_on(Hall(tmp_path, 5)) as (server, pest), ThreadPoolExecutor(10) as pool:
        # The refusal comes though not one byte of the body has been sent.
        with begin_post(server, pest, 2**30) as sender:
            refusal = sender.getresponse()
            assert refusal.status == 413 and b"is 256 kB" in refusal.read()

        def pour(_):
            with begin_post(server, pest, 64 * MEGABYTE) as sender, suppress(ConnectionError):
                for _ in range(64):
                    sender.send(bytes(MEGABYTE))

        def send(fields):
            return pest.post(server, pest.form | fields)

        list(pool.map(pour, range(10)))
        for reply in pool.map(send, [{"prior-c1": "1+" * 60_000}] * 10):  # Just within the limit.
            assert "No attempt was used" in reply.text
        for reply in pool.map(send, [dict.fromkeys(range(20_000), "1")] * 4):
            assert reply.status_code == 400 and "send less" in reply.text


def test_rapid_requests_are_refused_and_a_refused_form_is_kept(tmp_path):
    hall = Hall(tmp_path, 5, BAYESLAB_REQUESTS_PER_SECOND="2")
    with others_carrying_on(hall) as (server, pest), ThreadPoolExecutor(8) as pool:
        statuses = Counter(pool.map(lambda _: pest.get(server).status_code, range(600)))
        assert set(statuses) == {200, 429} and statuses[429] > statuses[200]

        def refused_form():
            reply = pest.post(server, pest.form | {"prior-c1": "5/14", "_save": ""}, headers={})
            return reply.text if reply.status_code == 429 else None

        assert 'name="prior-c1" value="5/14"' in wait_for(refused_form)
        wait_for(lambda: pest.get(server).ok)
        assert " 429 " not in server.log.read_text()
