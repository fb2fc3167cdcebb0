"""Keeping a course's people, and its list of gradebook columns, in line with the LMS."""

from datetime import timedelta
from itertools import batched

from django.utils import timezone

from bayeslab.courses.access import RANKS
from bayeslab.courses.models import Role
from bayeslab.templating import plural
from classifier.engine.refusal import Refusal

from . import linking, people
from .claims import Person
from .lti.services import LineItem, Services
from .lti.transport import Failure, Session
from .models import Connection, Label

EVERY = timedelta(hours=1)
# A launch proves a place that the roster may not show: a newer one, a test student's, or an LMS admin's.
GRACE = timedelta(hours=2)
BATCH = 200


def sync(connection: Connection) -> str:
    """Say what changed, or raise `Refusal`. Either service may be off without stopping the other."""
    row = Connection.objects.filter(pk=connection.pk)
    row.update(sync_at=timezone.now() + EVERY)
    outcome, errors = "The LMS does not share its roster, so people are added as they arrive.", []
    with Session() as session:
        services = Services(connection.platform, session)
        try:
            if connection.members_url:
                outcome = _apply_roster(connection, services.members(connection.members_url))
        except Failure as failure:
            errors.append(f"The roster was not read. {failure}")
        try:
            if connection.line_items_url:
                _find_columns(connection, services.line_items(connection.line_items_url))
        except Failure as failure:
            errors.append(f"The gradebook’s columns were not read. {failure}")
    if errors:
        row.update(sync_error=" ".join(errors))
        raise Refusal(" ".join(errors))
    row.update(sync_error="", synced_at=timezone.now())
    return outcome


def _apply_roster(connection: Connection, listed: list[Person]) -> str:
    platform, course = connection.platform, connection.course
    # Someone listed once for each section keeps their highest role.
    ranked = sorted(listed, key=lambda person: RANKS.get(person.role, -1))
    members = list({person.sub: person for person in ranked}.values())
    active = course.enrolments.active().filter(user__lms_identity__platform=platform)
    before = set(active.values_list("pk", flat=True))
    students = sum(person.role == Role.STUDENT for person in members)
    if not students:
        # This is how an LMS lists a course that has ended, whose grades must stay in view.
        members = [person for person in members if person.role]
    added = sum(people.enrol(platform, course, batch) for batch in batched(members, BATCH, strict=False))
    if members:
        subs = {person.sub for person in members}
        unseen = active.exclude(user__lms_identity__launched_at__gt=timezone.now() - GRACE)
        unseen = unseen if students else unseen.exclude(role=Role.STUDENT)
        absent = [pk for pk, sub in unseen.values_list("pk", "user__lms_identity__sub") if sub not in subs]
        course.enrolments.filter(pk__in=absent).update(dropped=True)
    dropped = len(before - set(active.values_list("pk", flat=True)))
    changes = f"{plural(added, 'person', 'people')} added, {dropped} dropped"
    return f"The LMS lists {plural(students, 'student')}. {changes}."


def _find_columns(connection: Connection, items: list[LineItem]) -> None:
    """Students can reach an assignment from the course's page, so its own link may never be clicked."""
    labels = Label.objects.filter(assignment__course=connection.course).select_related("assignment")
    assignments = {label.value: label.assignment for label in labels}
    known = set(connection.links.exclude(line_item_url="").values_list("resource_id", flat=True))
    for item in items:
        if item.label in assignments and item.resource_id and item.resource_id not in known:
            linking.link(connection, item.resource_id, assignments[item.label], item.url)
