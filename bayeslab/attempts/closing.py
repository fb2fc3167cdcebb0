"""When an untimed assignment closes, a draft that was never submitted is marked rather than lost."""

from datetime import datetime, timedelta
from functools import partial

from django.db.models import Q

from bayeslab.courses.models import Item

from . import submitting
from .desk import desk_of
from .exams import GRACE, has_unsubmitted_draft
from .models import Sheet, Source

# Long enough to cover a server that was down, without searching every past term each minute.
LOOK_BACK = timedelta(days=14)


def collect_drafts(now: datetime) -> None:
    since = now - LOOK_BACK
    closed = Item.objects.filter(
        Q(assignment__closes_at__gt=since) | Q(assignment__extended_until__gt=since),
        assignment__closes_at__lt=now - GRACE,
        assignment__time_limit=None,
        assignment__published=True,
        voided=False,
    )
    forgotten = Sheet.objects.filter(item__in=closed, submitted=0, saved_at__isnull=False)
    for sheet in forgotten.select_related("enrolment", "item"):
        submitting.persist(partial(_collect, sheet, now))


def _collect(sheet: Sheet, now: datetime) -> None:
    work = desk_of(sheet.enrolment, sheet.item.assignment_id).work(sheet.item_id)
    if work.desk.standing.window.is_closed(now - GRACE) and not work.last and has_unsubmitted_draft(work):
        submitting.prepare(work, work.sheet.draft, Source.TIME_OUT, work.sheet.saved_at or now)
        submitting.store(work.desk, [work])
