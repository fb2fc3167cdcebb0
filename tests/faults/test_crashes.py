import os
import random
import signal
import time

import pytest
import requests

from tests.faults.hall import Hall
from tests.sites import wait_for

pytestmark = pytest.mark.django_db(transaction=True)
NO_REPLY = (requests.ConnectionError, requests.exceptions.ChunkedEncodingError)


def test_twenty_kills_in_mid_burst_lose_nothing_and_leave_nothing_half_stored(tmp_path):
    hall, chance = Hall(tmp_path, 12), random.Random(1763)
    for _ in range(20):
        with hall.site.serving() as server:
            hall.assert_whole(unanswered=True)
            # More than the forms that are sent again, so that the kill lands among new ones.
            enough = hall.acknowledged + len(hall.students) + chance.randint(1, 8)
            with hall.working(server, until=NO_REPLY) as progress:
                wait_for(lambda enough=enough: progress() >= enough)
                time.sleep(chance.uniform(0, 0.02))
                os.killpg(server.process.pid, signal.SIGKILL)
    with hall.site.serving() as server:
        for student in hall.students:
            student.submit(server)
    hall.assert_whole()
