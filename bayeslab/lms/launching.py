"""A launch's steps, each of which can be taken once, and only in the browser that began it."""

from datetime import timedelta

from django.contrib.auth import login
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from bayeslab.accounts.models import User
from classifier.engine.refusal import Refusal

from . import linking, people
from .claims import Message, text
from .models import Identity, Launch

HANDSHAKE_LIFE = timedelta(minutes=10)
# How long an instructor has to connect a course and choose an assignment.
SESSION_LIFE = timedelta(hours=2)
LAUNCHED = "lms_launched"
USED = "The launch has been used before, or is too old."


def recent(state: str, life: timedelta) -> Launch:
    live = Launch.objects.filter(created_at__gt=timezone.now() - life, platform__enabled=True)
    if launch := live.select_related("platform").filter(state=text(state)).first():
        return launch
    raise Refusal(USED)


def remember(response: HttpResponse, launch: Launch) -> None:
    """Each launch has a cookie of its own, so that two tabs do not disturb each other."""
    path = reverse("lms:login").removesuffix("login/")
    response.set_cookie(f"lti-{launch.state}", launch.cookie, HANDSHAKE_LIFE, path=path, httponly=True)


def began_here(request: HttpRequest, launch: Launch) -> bool:
    return constant_time_compare(request.COOKIES.get(f"lti-{launch.state}", ""), launch.cookie)


def in_progress(request: HttpRequest, state: str) -> Launch:
    launch = recent(state, HANDSHAKE_LIFE)
    if not began_here(request, launch):
        raise Refusal("The launch began in another browser, or this one has not kept BayesLab’s cookie.")
    return launch


def accept(launch: Launch, message: Message) -> None:
    """Use up the nonce."""
    if not Launch.objects.filter(pk=launch.pk, message__isnull=True).update(message=message.to_json()):
        raise Refusal(USED)


def message_of(launch: Launch) -> Message:
    if launch.message is None:
        raise Refusal("The LMS has not finished this launch.")
    return Message.from_json(launch.message)


def admit(launch: Launch) -> User:
    """The launch's account, with its place in the course brought up to date."""
    platform, message = launch.platform, message_of(launch)
    person = message.person
    if connection := linking.connection_of(platform, message):
        linking.arrive(connection, message)
    if not person.role:
        raise Refusal("Only the course’s students, teaching assistants and instructors can open BayesLab.")
    with transaction.atomic():
        user = people.accounts(platform, [person])[person.sub]
        if not Launch.objects.filter(pk=launch.pk, user=None).update(user=user):
            raise Refusal(USED)
        Identity.objects.filter(user=user).update(launched_at=timezone.now())
    launch.user = user
    return user


def redeem(launch: Launch, ticket: str) -> User:
    used = ticket and Launch.objects.filter(pk=launch.pk, ticket=text(ticket)).update(ticket="")
    if not (used and launch.user):
        raise Refusal(USED)
    return launch.user


def sign_in(request: HttpRequest, user: User) -> None:
    if not user.is_active:
        raise Refusal("Your BayesLab account has been switched off.")
    if user.is_staff or user.is_superuser:
        raise Refusal("This account is an admin of BayesLab, so it must sign in with a password.")
    # Signing in again would change the CSRF token, and spoil a form that is open in another tab.
    if request.user != user:
        login(request, user)
    request.session[LAUNCHED] = True
