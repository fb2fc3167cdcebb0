from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connections
from django.test import Client

from bayeslab.accounts.models import User
from bayeslab.lms.models import Link
from tests.lms.builders import begin, enrolment_of, finish, link_to

pytestmark = pytest.mark.django_db(transaction=True)


def together(launches):
    start = Barrier(len(launches))

    def run(launch):
        start.wait()
        try:
            return finish(*launch).status_code
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(launches)) as pool:
        return sorted(pool.map(run, launches))


def test_first_launches_at_once_make_one_account_and_one_link(lms, item):
    clients = [Client() for _ in range(4)]
    assert together([(each, begin(each, lms, **link_to(item.assignment))) for each in clients]) == [302] * 4
    assert User.objects.get(name="Simulated ada") == enrolment_of("ada").user and Link.objects.count() == 1


def test_a_launch_posted_several_times_at_once_is_taken_once(lms, connection, client):
    form, copies = begin(client, lms), [Client() for _ in range(4)]
    for copy in copies:
        copy.cookies.update(client.cookies)
    assert together([(copy, form) for copy in copies]) == [302, 403, 403, 403]
