import re

import pytest

from bayeslab.authoring.importing import import_content
from bayeslab.authoring.models import PrintRun
from bayeslab.authoring.tasks import deal_many_papers
from bayeslab.courses import editing
from bayeslab.jobs.models import Job
from classifier.engine.kinds import kind_named
from classifier.publishing import variant_coded
from tests.authoring.builders import at, fill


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
