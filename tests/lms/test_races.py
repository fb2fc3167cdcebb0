from functools import partial

import pytest
from django.db import connection as database
from django.test import Client

from bayeslab.accounts.models import User
from bayeslab.lms.models import Link
from tests.lms.builders import begin, enrolment_of, finish, link_to
from tests.threads import at_once

pytestmark = pytest.mark.django_db(transaction=True)


def together(launches):
    return sorted(reply.status_code for reply in at_once([partial(finish, *each) for each in launches]))


def test_first_launches_at_once_make_one_account_and_one_link(lms, item):
    clients = [Client() for _ in range(4)]
    assert together([(each, begin(each, lms, **link_to(item.assignment))) for each in clients]) == [302] * 4
    assert User.objects.get(name="Simulated ada") == enrolment_of("ada").user and Link.objects.count() == 1


def test_a_launch_posted_several_times_at_once_is_taken_once(lms, connection, client):
    form, copies = begin(client, lms), [Client() for _ in range(4)]
    for copy in copies:
        copy.cookies.update(client.cookies)
    assert together([(copy, form) for copy in copies]) == [302, 403, 403, 403]


def test_a_launch_that_arrives_while_another_stores_the_keys_is_taken(lms, connection):
    first, second = ((each, begin(each, lms, sub)) for each, sub in ((Client(), "ada"), (Client(), "bob")))
    waiting, statuses = [second], []

    def let_in_after_the_first_write(execute, sql, *rest):
        result = execute(sql, *rest)
        if sql.startswith('UPDATE "lms_platform"') and waiting:
            statuses.append(finish(*waiting.pop()).status_code)
        return result

    with database.execute_wrapper(let_in_after_the_first_write):
        statuses.append(finish(*first).status_code)
    assert (statuses, lms.calls) == ([302, 302], ["keys"])
