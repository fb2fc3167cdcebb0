from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from bayeslab.accounts.models import Counter
from bayeslab.jobs import mail  # noqa: F401  Registers its handler.
from bayeslab.jobs.models import Job
from bayeslab.jobs.queue import periodic


@periodic(seconds=3600)
def forget_old_jobs() -> None:
    """A result may hold students' names and marks, so it is kept for a day only."""
    yesterday = timezone.now() - timedelta(days=1)
    Job.objects.filter(state__in=[Job.State.DONE, Job.State.FAILED], held_until__lt=yesterday).delete()


@periodic(seconds=3600)
def forget_old_sign_ins() -> None:
    SessionStore.clear_expired()
    Counter.objects.filter(expires__lt=timezone.now()).delete()
