import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from bayeslab.authoring.importing import import_content
from bayeslab.authoring.models import PrintRun
from bayeslab.authoring.tasks import deal_many_papers
from bayeslab.courses import editing
from bayeslab.jobs.models import Job
from classifier.engine.kinds import kind_named
from classifier.models import Question
from classifier.publishing import variant_coded
from tests.authoring.builders import fill


def at(course, name, *ids):
    return reverse(f"authoring:{name}", args=[course.pk, *ids])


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


def test_only_the_course_s_instructors_may_enter(cast, owner, client_for):
    done = fill(cast.course)
    question, assignment = done.questions["outings"].pk, done.assignments["week-1"].pk
    owner.post(at(cast.course, "assignment_paper", assignment), {"count": 1})
    pages = [(name,) for name in ("bank", "new", "files", "export_course")]
    pages += [(n, question) for n in ("edit", "duplicate", "archive", "export_question", "question_paper")]
    pages += [("assignment_paper", assignment), ("export_assignment", assignment)]
    pages += [("papers", PrintRun.objects.get().pk)]
    for user, status in ((cast.student, 403), (cast.assistant, 403), (cast.outsider, 404)):
        client = client_for(user)
        assert {client.post(at(cast.course, *page)).status_code for page in pages} == {status}
    assert {client.post(at(cast.other_course, *page)).status_code for page in pages if page[1:]} == {404}


def test_papers_carry_stored_codes_and_only_the_keys_hold_answers(cast, owner):
    assignment = fill(cast.course).assignments["week-1"]
    way = next(iter(kind_named("mean-variance").variations))
    varied = import_content(
        cast.course, {"questions/v.toml": f"title='V'\nkind='mean-variance'\nvary='{way}'".encode()}
    )
    item = editing.assign(cast.course, varied.questions["v"], assignment)
    url = owner.post(at(cast.course, "assignment_paper", assignment.pk), {"count": 3}).url
    papers, keys = (owner.get(url + end).content.decode() for end in ("", "?keys"))
    codes = re.findall("Code <strong>(.*?)<", papers)
    assert codes == re.findall("Code <strong>(.*?)<", keys)
    assert len({variant_coded(item.version, code).digest for code in codes[2::3]}) == 3
    assert set(re.findall('class="write-in">(.)', papers)) == {"<"}
    assert '<span class="write-in"></span>' not in keys


def test_many_papers_are_dealt_by_a_job(cast, owner):
    question = fill(cast.course).questions["coins"]
    owner.post(at(cast.course, "question_paper", question.pk), {"count": 61})
    job = Job.objects.get()
    assert owner.get(deal_many_papers(job, **job.arguments).link).content.count(b"<article") == 61


@pytest.mark.parametrize("count", ["0", "301", "many"])
def test_a_bad_number_of_papers(cast, owner, count):
    question = fill(cast.course).questions["coins"]
    page = owner.post(at(cast.course, "question_paper", question.pk), {"count": count})
    assert b"Number of papers: " in page.content and not PrintRun.objects.exists()
