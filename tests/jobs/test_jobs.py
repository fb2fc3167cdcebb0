import threading
from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from bayeslab.jobs import worker
from bayeslab.jobs.models import Job
from bayeslab.jobs.queue import HANDLERS, Periodic, Result, enqueue
from bayeslab.jobs.tasks import forget_old_jobs
from classifier.engine.refusal import Refusal
from tests.threads import at_once


@pytest.fixture
def queued(monkeypatch, instructor):
    def queue(handler, **arguments):
        monkeypatch.setitem(HANDLERS, "test", handler)
        return enqueue("test", owner=instructor, title="Testing", back="/back/", **arguments)

    return queue


def raising(error):
    def handler(job):
        raise error

    return handler


def end_leases():
    Job.objects.update(held_until=timezone.now())


def test_only_the_owner_follows_a_job_to_its_download(queued, client_for, instructor, student):
    job = queued(
        lambda job, times: Result("Made <it>", filename="a.csv", content=job.upload * times),
        upload=b"ab",
        times=2,
    )
    page, owner = job.get_absolute_url(), client_for(instructor)
    assert "Waiting to start" in owner.get(page).text
    worker.run_pending()
    fragment = owner.get(page, headers={"HX-Request": "true"}).text
    assert "Made &lt;it&gt;" in fragment and "/back/" in fragment
    assert "<html" not in fragment and "hx-get" not in fragment
    assert owner.get(page + "download/").getvalue() == b"abab"
    assert {client_for(student).get(url).status_code for url in (page, page + "download/")} == {404}


@pytest.mark.parametrize(
    ("error", "message"), [(Refusal("Row 3 is short."), "Row 3 is short."), (KeyError("x"), worker.BROKEN)]
)
def test_a_failure_is_explained(queued, error, message):
    job = queued(raising(error))
    worker.run_next_job()
    job.refresh_from_db()
    assert (job.state, job.message) == ("failed", message)


def test_a_job_outlives_its_worker_which_cannot_then_finish_it(queued):
    job = queued(lambda job: Result("second"))
    abandoned = worker.claim()
    assert worker.claim() is None
    end_leases()
    taken_over = worker.claim()
    worker._finish(abandoned, Job.State.DONE, Result("first"))
    worker._run(taken_over, worker.heartbeat)
    job.refresh_from_db()
    assert (job.state, job.message) == ("done", "second")


def test_a_job_that_keeps_losing_the_database_is_retried_and_at_last_given_up(queued):
    job = queued(raising(OperationalError()))
    for _ in range(worker.MAX_STARTS):
        with pytest.raises(OperationalError):
            worker.run_next_job()
        end_leases()
    worker.run_next_job()
    job.refresh_from_db()
    assert job.state == "failed"


def test_several_workers_run_each_job_once(transactional_db, queued):
    ran = []
    for number in range(30):
        queued(lambda job, number: ran.append(number) or Result("ok"), number=number)
    at_once([worker.run_pending] * 4)
    assert sorted(ran) == list(range(30))


def test_progress_is_written_while_the_job_runs(transactional_db, queued):
    def handler(job):
        job.progress(3, 8)
        for _ in range(200):
            if Job.objects.filter(done=3, total=8, held_until__gt=job.held_until).exists():
                return Result("seen")
            threading.Event().wait(0.05)
        return Result("never seen")

    queued(handler)
    worker.run_next_job()
    assert Job.objects.get().message == "seen"


def test_a_periodic_task_runs_once_among_servers(transactional_db):
    ran = []
    task = Periodic("test", timedelta(hours=1), lambda: ran.append(1))
    at_once([lambda: worker.run_if_due(task)] * 4)
    assert ran == [1]


def test_old_results_are_forgotten_but_not_old_work(queued):
    queued(lambda job: Result("ok"))
    worker.run_pending()
    waiting = queued(lambda job: Result("ok"))
    Job.objects.update(held_until=timezone.now() - timedelta(days=2))
    forget_old_jobs()
    assert list(Job.objects.all()) == [waiting]
