"""Posting the outbox's grades. One server does this at a time, and never inside a transaction."""

from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from django.db.models import Exists, Max, OuterRef, QuerySet
from django.utils import timezone

from bayeslab.attempts.models import Submission
from bayeslab.courses import rules
from bayeslab.courses.models import Sitting

from .models import Delivery, Link, Platform
from .outbox import State, sendable

if TYPE_CHECKING:
    from .lti.services import Services

BATCH = 200
FIRST_PAUSE = timedelta(seconds=15)
LONGEST_PAUSE = timedelta(minutes=30)


def _due() -> QuerySet[Delivery]:
    now = timezone.now()
    # Marks released by hand are still hidden from a student who is sitting that exam.
    sitting = Sitting.objects.filter(
        enrolment=OuterRef("grade__enrolment"),
        assignment=OuterRef("grade__assignment"),
        handed_in_at=None,
        ends_at__gte=now,
    )
    return sendable().filter(~Exists(sitting), state=State.WAITING, try_at__lte=now)


def send_due() -> None:
    while _take_turns():
        pass


def _take_turns() -> bool:
    """Give each platform a turn, and say whether any has more waiting and is fit to take it."""
    ready = Platform.objects.filter(enabled=True, resting_until__lte=timezone.now())
    links = Link.objects.filter(pk__in=_due().values("link"), connection__platform__in=ready)
    released: dict[Platform, list[Link]] = {}
    for link in links.select_related("assignment", "connection__platform"):
        if rules.released(link.assignment, timezone.now()).marks:
            released.setdefault(link.connection.platform, []).append(link)
    turns = [_send_to(platform, theirs) for platform, theirs in released.items()]
    return any(turns)


def _send_to(platform: Platform, links: list[Link]) -> bool:
    from .lti.services import Services
    from .lti.transport import Session

    due = _due().filter(link__in=links).order_by("try_at", "pk")
    waiting = list(due.values_list("pk", flat=True)[: BATCH + 1])
    with Session() as session:
        services = Services(platform, session)
        for pk in waiting[:BATCH]:
            # Read each at its turn: a slow LMS leaves time for a regrade, or for a release to be taken back.
            rows = _due().select_related("link__assignment", "grade__enrolment__user__lms_identity")
            delivery = rows.filter(pk=pk).first()
            if not (delivery and rules.released(delivery.link.assignment, timezone.now()).marks):
                continue
            if not _send(services, platform, delivery):
                return False
    return len(waiting) > BATCH


def next_stamp(last: datetime | None) -> datetime:
    """Now, or later: Moodle refuses a timestamp in the same whole second as the one before."""
    now = timezone.now()
    return max(now, last.replace(microsecond=0) + timedelta(seconds=1)) if last else now


def _send(services: Services, platform: Platform, delivery: Delivery) -> bool:
    """Post one grade, and say whether the LMS is fit to take more just now."""
    from .lti.transport import Failure

    grade = delivery.grade
    row = Delivery.objects.filter(pk=delivery.pk)
    score = (grade.points, grade.possible) if grade.points is not None and grade.possible else None
    if score is None and delivery.stamp is None:
        row.delete()  # There is nothing of ours in the gradebook to clear.
        return True
    stamp = next_stamp(delivery.stamp)
    row.update(stamp=stamp)
    work = Submission.objects.filter(
        sheet__enrolment=grade.enrolment_id, sheet__item__assignment=grade.assignment_id
    )
    submitted_at = work.aggregate(last=Max("submitted_at"))["last"] if score else None
    unchanged = row.filter(version=delivery.version)
    try:
        sub = grade.enrolment.user.lms_identity.sub
        services.post_score(delivery.link.line_item_url, sub, score, stamp, submitted_at)
    except Failure as failure:
        if not failure.passing:
            unchanged.update(state=State.FAILED, error=str(failure))
            return True
        now = timezone.now()
        pause = min(FIRST_PAUSE * 2 ** min(delivery.tries, 10), LONGEST_PAUSE)
        unchanged.update(tries=delivery.tries + 1, try_at=now + pause, error=str(failure))
        # The platform rests briefly, and this column goes last, so a broken one cannot hold up the others.
        delivery.link.deliveries.filter(state=State.WAITING, try_at__lt=now).update(try_at=now)
        rest = now + max(FIRST_PAUSE, min(timedelta(seconds=failure.wait), LONGEST_PAUSE))
        Platform.objects.filter(pk=platform.pk).update(resting_until=rest)
        return False
    unchanged.update(state=State.SENT, error="")
    return True
