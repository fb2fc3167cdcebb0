from datetime import timedelta

from django.utils import timezone

from bayeslab.jobs.models import Job
from bayeslab.jobs.queue import periodic


@periodic(seconds=3600)
def forget_old_jobs() -> None:
    """A result may hold students' names and marks, so it is kept for a day only."""
    yesterday = timezone.now() - timedelta(days=1)
    Job.objects.filter(state__in=[Job.State.DONE, Job.State.FAILED], held_until__lt=yesterday).delete()
