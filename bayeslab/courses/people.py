"""Joining a course, and changes to who is in it."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import ProtectedError
from django.utils.text import slugify

from bayeslab.accounts.models import User
from classifier.engine.refusal import Refusal

from . import scheduling
from .models import Course, Enrolment, Origin, Role
from .signals import place_merging

ROSTER_FIELDS = ("section", "student_id", "login_id", "canvas_id", "roster_email", "on_roster", "extra_time")


def join(course: Course, user: User) -> Enrolment:
    """Enrol a user as a student. A member keeps their role, and the code never undoes a drop."""
    enrolment, _ = Enrolment.objects.get_or_create(
        course=course, user=user, defaults={"origin": Origin.JOINED}
    )
    if enrolment.dropped:
        raise Refusal(f"You were dropped from {course}. Ask its instructor to restore you.")
    return enrolment


def make_accounts(people: Sequence[tuple[str, str]]) -> list[User]:
    """Accounts without a password or an address, from each person's name and a hint at their username."""
    taken = {name.casefold() for name in User.objects.values_list("username", flat=True)}
    repeats: dict[str, int] = {}
    users = []
    for name, hint in people:
        stem = slugify(hint.partition("@")[0].replace(".", "-")).replace("-", ".")[:100] or "student"
        username = stem
        while username in taken:
            repeats[stem] = repeats.get(stem, 1) + 1
            username = f"{stem}.{repeats[stem]}"
        taken.add(username)
        users.append(User(username=username, name=name))
        users[-1].set_unusable_password()
    return User.objects.bulk_create(users)


def add_staff(course: Course, user: User, role: str) -> Enrolment:
    """Give an existing account a staff role. That gives the course no hold over the account."""
    enrolment, _ = Enrolment.objects.update_or_create(
        course=course, user=user, defaults={"role": role, "dropped": False}
    )
    return enrolment


@transaction.atomic
def add_new_staff(course: Course, name: str, email: str, role: str) -> Enrolment:
    [user] = make_accounts([(name, email or name)])
    return Enrolment.objects.create(
        course=course, user=user, role=role, roster_email=email, origin=Origin.MADE
    )


@transaction.atomic
def save_member(enrolment: Enrolment, changed: Sequence[str]) -> None:
    """Save the named fields, unless that would leave the course without an instructor."""
    course = Course.objects.select_for_update(no_key=True).get(pk=enrolment.course_id)
    enrolment.save(update_fields=changed)
    if not course.enrolments.active().filter(role=Role.INSTRUCTOR).exists():
        raise Refusal("A course needs an instructor. Make someone else an instructor first.")


@transaction.atomic
def hand_over(place: Enrolment, user: User) -> Enrolment:
    """Move an unclaimed place to an account that its student already has, and remove the unused account."""
    unused = place.user
    own = Enrolment.objects.filter(course_id=place.course_id, user=user).first()
    if not place.is_unclaimed or (own and (own.is_staff or own.on_roster or own.dropped)):
        raise Refusal(f"{user} cannot take {place}’s place: one of the two accounts is already in use here.")
    try:
        if own is None:
            place.user, place.origin = user, Origin.JOINED
            place.save(update_fields=["user", "origin"])
        else:
            _merge(place, own)
        unused.delete()
    except ProtectedError:
        raise Refusal(f"Work is already recorded for {unused}, so the accounts cannot be joined.") from None
    return own or place


def _merge(place: Enrolment, own: Enrolment) -> None:
    for name in ROSTER_FIELDS:
        setattr(own, name, getattr(place, name) or getattr(own, name))
    own.role = place.role
    own.save()
    place_merging.send(Enrolment, place=place, own=own)
    for accommodation in place.accommodations.exclude(assignment__accommodations__enrolment=own):
        accommodation.enrolment = own
        scheduling.accommodate(accommodation)
    if place.extra_time:
        scheduling.extra_time_changed(own)
    place.delete()
