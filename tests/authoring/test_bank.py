import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from bayeslab.courses import editing
from classifier.models import Question
from tests.authoring.builders import at, fill


def listed(client, course, **query):
    return re.findall('bank-title"><a [^>]+>([^<]+)', client.get(at(course, "bank"), query).content.decode())


def test_search_duplicate_and_archive(cast, owner):
    course, question = cast.course, fill(cast.course).questions["outings"]
    assert listed(owner, course, q="find OUTINGS") == listed(owner, course, q="naive") == ["Outings"]
    assert listed(owner, course, kind="coin-tosses") == ["Coins"]
    owner.post(at(course, "duplicate", question.pk))
    assert Question.objects.last().content() == question.content() | {"title": "Outings (copy)"}
    owner.post(at(course, "archive", question.pk))
    assert listed(owner, course) == ["Outings (copy)", "Coins"]
    assert listed(owner, course, archived="on") == ["Outings"]
    owner.post(at(course, "archive", question.pk), {"restore": ""})
    assert listed(owner, course, archived="on") == []


def test_the_bank_makes_a_constant_number_of_queries(cast, owner, django_assert_max_num_queries):
    original = fill(cast.course).questions["outings"]
    with CaptureQueriesContext(connection) as few:
        listed(owner, cast.course)
    for _ in range(5):
        editing.assign(cast.course, cast.course.bank.questions.create(**original.content()))
    with django_assert_max_num_queries(len(few)):
        assert len(listed(owner, cast.course)) == 7
