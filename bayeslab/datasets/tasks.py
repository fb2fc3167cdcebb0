from datetime import timedelta

from django.utils import timezone

from bayeslab.jobs.queue import periodic

from .models import Upload


@periodic(seconds=3600)
def forget_unsaved_uploads() -> None:
    Upload.objects.filter(created_at__lt=timezone.now() - timedelta(days=1)).delete()
