"""Accounts and enrolments for the people that an LMS names.

Each gets an account of their own. No address, name or number ever leads to one that is already there.
"""

import secrets
from collections.abc import Sequence
from contextlib import suppress

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.dispatch import receiver

from bayeslab.accounts.links import link_opened
from bayeslab.accounts.models import User
from bayeslab.courses.models import Course, Enrolment, Role
from bayeslab.courses.people import hand_over
from classifier.engine.refusal import Refusal

from .claims import Person
from .models import Identity, Platform


def _take_turn(platform: Platform) -> None:
    """Two tabs, or a launch during a roster sync, must not make a person twice."""
    Platform.objects.select_for_update(no_key=True).values("pk").get(pk=platform.pk)


@transaction.atomic
def accounts(platform: Platform, people: Sequence[Person]) -> dict[str, User]:
    """Each person's account by their `sub`, made if need be. It has no password and no email address."""
    _take_turn(platform)
    known = platform.identities.filter(sub__in=[person.sub for person in people]).select_related("user")
    users = {identity.sub: identity.user for identity in known}
    new = {}
    for person in people:
        if (user := users.get(person.sub)) is None:
            new[person.sub] = User(username=f"lms-{secrets.token_hex(6)}", name=person.name)
            new[person.sub].set_unusable_password()
        elif person.name not in ("", user.name):
            user.name = person.name
            user.save(update_fields=["name"])
    User.objects.bulk_create(new.values())
    Identity.objects.bulk_create(Identity(platform=platform, sub=sub, user=user) for sub, user in new.items())
    return users | new


@transaction.atomic
def enrol(platform: Platform, course: Course, people: Sequence[Person]) -> int:
    """Give each person the role that the LMS gives them now, or drop them. Returns how many are new."""
    members = [person for person in people if person.role]
    users = accounts(platform, members)
    present = {each.user_id: each for each in course.enrolments.filter(user__in=users.values())}
    new = []
    for person in members:
        user = users[person.sub]
        given = {"role": person.role, "roster_email": person.email, "student_id": person.student_id}
        wanted = {name: value for name, value in given.items() if value} | {"dropped": False}
        if (enrolment := present.get(user.pk)) is None:
            new.append(Enrolment(course=course, user=user, **wanted))
        elif not enrolment.on_roster or any(getattr(enrolment, name) != wanted[name] for name in wanted):
            course.enrolments.filter(pk=enrolment.pk).update(on_roster=True, **wanted)
    if new:
        Enrolment.objects.bulk_create(new)
        _take_over_unused_places(course, new)
        course.enrolments.filter(pk__in=[each.pk for each in new]).update(on_roster=True)
    if gone := [person.sub for person in people if not person.role]:
        identities = platform.identities.filter(sub__in=gone)
        course.enrolments.filter(user__lms_identity__in=identities).update(dropped=True)
    return len(new)


def _take_over_unused_places(course: Course, new: list[Enrolment]) -> None:
    """Carry over the extra time and extensions of a roster file's place with the same student ID."""
    students = {each.student_id: each for each in new if each.student_id and each.role == Role.STUDENT}
    for place in course.enrolments.students().unclaimed().filter(student_id__in=students):
        with suppress(Refusal):
            hand_over(place, students[place.student_id].user)


@receiver(link_opened)
def refuse_instructors_link(user: User, issued_by: User | None, **_: object) -> None:
    if issued_by and not issued_by.is_superuser and Identity.objects.filter(user=user).exists():
        raise PermissionDenied("This account needs no password. Open BayesLab from your course in the LMS.")
