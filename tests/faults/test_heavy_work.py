"""Staff do their heaviest work while a hall submits without a break."""

import random
import sqlite3
from contextlib import closing, contextmanager
from importlib.resources import files

import pytest
from django.urls import reverse

from bayeslab.attempts.models import Marking
from bayeslab.jobs.models import Job
from classifier.models import Dataset
from tests.attempts.builders import make_submission, new_version
from tests.faults.hall import PATIENCE, Hall, signed_in
from tests.sites import wait_for

pytestmark = pytest.mark.django_db(transaction=True)


@contextmanager
def under_way(hall):
    with hall.site.serving() as server, hall.working(server, pause=0.2) as progress:
        wait_for(lambda: progress() >= len(hall.students))
        yield server
        after = progress() + len(hall.students)
        wait_for(lambda: progress() >= after)
    hall.assert_whole()


def test_importing_a_large_table_and_a_whole_course(tmp_path):
    hall, chance = Hall(tmp_path, 4), random.Random(1763)
    rows = [",".join(chance.choices("abcd", k=20)) for _ in range(100_000)]
    table = "\n".join([",".join(f"Feature {number}" for number in range(20)), *rows])
    owner = signed_in(hall.owner)
    with under_way(hall) as server:
        upload = server.url + reverse("datasets:upload", args=[hall.course.pk])
        preview = owner.post(upload, files={"file": ("large.csv", table)}, timeout=PATIENCE)
        assert owner.post(preview.url, {"save": "", "name": "Large"}, timeout=PATIENCE).ok
        imported = hall.site.run("import", hall.course.pk, files("bayeslab.learn") / "course")
        assert imported.returncode == 0, imported.stderr
    assert len(Dataset.objects.get(name="Large").data.rows()) == 100_000
    assert hall.course.assignments.count() > 10


def test_regrading_the_question_that_is_being_sat(tmp_path):
    hall = Hall(tmp_path, 6)
    for number in range(100, 220):
        make_submission(hall.item, hall.enrol(number), right=5)
    version = new_version(hall.item, scheme={"figures": 3})
    regrade = reverse("review:regrade_preview", args=[hall.course.pk, hall.exam.pk])
    owner = signed_in(hall.owner)
    with under_way(hall) as server:
        assert owner.post(server.url + regrade, params={hall.item.pk: version.pk}, timeout=PATIENCE).ok
        wait_for(Job.objects.filter(state__in=[Job.State.DONE, Job.State.FAILED]).exists)
    assert (Job.objects.get().state, Job.objects.get().starts) == (Job.State.DONE, 1)
    assert set(Marking.objects.current().values_list("version", flat=True)) == {version.pk}


def test_a_backup_holds_one_whole_moment(tmp_path):
    hall, copy = Hall(tmp_path, 6), tmp_path / "copy"
    with under_way(hall):
        before = hall.acknowledged
        result = hall.site.run("backup", copy)
        assert result.returncode == 0, result.stderr
    with closing(sqlite3.connect(copy)) as backup:
        submissions, markings, counted = backup.execute(
            "SELECT (SELECT count(*) FROM attempts_submission), (SELECT count(*) FROM attempts_marking),"
            " (SELECT sum(submitted) FROM attempts_sheet)"
        ).fetchone()
    assert before <= submissions == markings == counted
