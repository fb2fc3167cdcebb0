from contextlib import suppress
from datetime import timedelta

from django.utils import timezone

from bayeslab.jobs.models import Job
from bayeslab.jobs.queue import Result, handler, periodic
from classifier.engine.refusal import Refusal

from . import outbox, sending
from .launching import SESSION_LIFE
from .models import Connection, Launch

IN_USE = timedelta(days=30)


@handler("lms.sync")
def sync_now(job: Job, course_id: int) -> Result:
    from .syncing import sync

    connection = Connection.objects.filter(course_id=course_id, platform__enabled=True).first()
    if connection is None:
        raise Refusal("This course is not connected to an LMS that is switched on.")
    return Result(sync(connection))


@periodic(seconds=20)
def sync_due() -> None:
    now = timezone.now()
    due = Connection.objects.filter(platform__enabled=True, sync_at__lte=now, launched_at__gt=now - IN_USE)
    for connection in due.order_by("sync_at")[:10]:
        from .syncing import sync

        with suppress(Refusal):  # It is kept on the connection, for the instructor.
            sync(connection)


@periodic(seconds=5)
def send_grades() -> None:
    outbox.collect(Connection.objects.filter(launched_at__gt=timezone.now() - IN_USE))
    sending.send_due()


@periodic(seconds=600)
def collect_from_past_courses() -> None:
    outbox.collect(Connection.objects.filter(launched_at__lte=timezone.now() - IN_USE))


@periodic(seconds=600)
def forget_launches() -> None:
    Launch.objects.filter(created_at__lt=timezone.now() - SESSION_LIFE).delete()
