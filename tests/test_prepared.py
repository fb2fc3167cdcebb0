from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.forms.models import model_to_dict
from django.utils import timezone

from bayeslab.accounts.models import User
from bayeslab.courses.models import Item
from bayeslab.prepared import prepared
from tests.courses.builders import make_assignment, make_cast, make_item

pytestmark = pytest.mark.django_db


def placed(assignment, *items):
    found = Item.objects.filter(assignment=assignment, pk__in=items, voided=False)
    return found.select_related("assignment", "version").order_by("-pk")


def fields(items):
    return [[model_to_dict(row) for row in (item, item.assignment, item.version)] for item in items]


def test_it_gives_what_the_queryset_gives(django_assert_num_queries):
    course = make_cast().course
    homework, other = make_assignment(course, due_at=timezone.now()), make_assignment(course)
    a, b, c = (make_item(each).pk for each in (homework, homework, other))
    quickly = prepared(placed)
    for ids, count in (((homework.pk, a, b), 2), ((other.pk, a, c), 1), ((homework.pk, b), 1), ((0, a), 0)):
        expected = fields(placed(*ids))
        with django_assert_num_queries(1):
            assert fields(quickly(*ids)) == expected
        assert len(expected) == count
    assert quickly(homework.pk) == quickly(10**30, a) == []


@pytest.mark.parametrize(
    "ending",
    [
        lambda: Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1)),
        lambda: Session.objects.all().delete(),
        lambda: User.objects.update(is_active=False),
    ],
)
def test_a_session_ends_at_once(client, ending):
    cast = make_cast()
    client.force_login(cast.owner)
    assert client.get(cast.course.get_absolute_url()).status_code == 200
    ending()
    assert client.get(cast.course.get_absolute_url()).url.startswith("/sign-in/")
