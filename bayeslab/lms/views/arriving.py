"""Where a launch leads: the assignment, or the instructor's steps that it still lacks."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone

from bayeslab.accounts.links import site_url
from bayeslab.courses import access
from bayeslab.courses.models import Assignment, Role
from bayeslab.courses.views.pages import visitor
from classifier.engine.refusal import Refusal

from .. import forms, launching, linking
from ..claims import Message
from ..models import Connection, Launch
from .handshake import launch_step, notice

NOT_READY = "This is not ready yet"
# Time for the instructor to save the new link, after which the LMS can tell us its gradebook column.
SAVING = timedelta(minutes=2)


@launch_step
def arrive(request: HttpRequest, state: str) -> HttpResponse:
    launch = launching.recent(state, launching.SESSION_LIFE)
    if launch.user_id is None or launch.user_id != request.user.pk:
        raise Refusal("This launch is not yours, or you have since been signed out.")
    message = launching.message_of(launch)
    connection = linking.connection_of(launch.platform, message)
    if connection is None:
        if message.person.role == Role.INSTRUCTOR:
            return _connect(request, launch, message)
        return notice(
            request, NOT_READY, "An instructor needs to open this link first, to connect the course."
        )
    here = access.enter(request, connection.course_id)
    if message.return_url:
        if not here.is_instructor:
            raise Refusal("Only the course’s instructors can add an assignment.")
        return _choose(request, launch, message, connection)
    if assignment := linking.assignment_of(connection, message):
        linking.link(connection, message.resource_id, assignment, message.line_item_url)
        return _open(request, here, assignment)
    if not (message.label or message.line_item_url):
        return redirect(connection.course)
    if here.is_instructor:
        return _choose(request, launch, message, connection)
    return notice(
        request, NOT_READY, "An instructor needs to open this link first, to choose its assignment."
    )


def _open(request: HttpRequest, here: access.Access, assignment: Assignment) -> HttpResponse:
    if here.is_staff:
        return redirect(assignment)
    if assignment.published:
        return redirect("attempts:assignment", assignment.course_id, assignment.pk)
    return notice(request, NOT_READY, "Your instructor has not published this assignment in BayesLab.")


def _connect(request: HttpRequest, launch: Launch, message: Message) -> HttpResponse:
    def options(way: str) -> dict[str, Any]:
        initial = {"title": message.context_title, "time_zone": "UTC", "weeks": 52}
        return {
            "data": request.POST if way in request.POST else None,
            "auto_id": f"{way}_%s",
            "initial": initial,
        }

    user = visitor(request)
    taught = linking.taught_courses(user)
    ways: dict[str, Any] = {
        "new": forms.NewCourseForm(**options("new")),
        "copied": forms.CopiedCourseForm(taught, **options("copied")),
        "own": forms.OwnCourseForm(taught.filter(lms_connection=None), **options("own")),
        "by_code": forms.CodeForm(**options("by_code")),
    }
    for form in ways.values():
        if form.is_valid():
            try:
                # On a clash a double click, or a colleague, got there first, and the next page shows it.
                with suppress(IntegrityError), transaction.atomic():
                    linking.connect(launch.platform, message, form.course_for(user))
                return redirect(request.path)
            except Refusal as refusal:
                form.add_error(None, str(refusal))
    return render(request, "lms/connect.html", {**ways, "launch": launch, "message": message})


def _choose(request: HttpRequest, launch: Launch, message: Message, connection: Connection) -> HttpResponse:
    assignments = list(forms.choosable(connection.course))
    chosen = [each for each in assignments if str(each.pk) in request.POST.getlist("assignment")]
    if not chosen:
        context = {"launch": launch, "message": message, "course": connection.course}
        return render(request, "lms/choose.html", {**context, "assignments": assignments})
    if not message.return_url:
        linking.link(connection, message.resource_id, chosen[0], message.line_item_url)
        return redirect(chosen[0])

    from ..lti.signing import content_item, deep_link_response

    url = site_url(request) + reverse("lms:launch")
    items = [
        content_item(url, each.title, linking.label_of(each), each.points)  # type: ignore[attr-defined]
        for each in (chosen if message.accepts_many else chosen[:1])
    ]
    Connection.objects.filter(pk=connection.pk).update(sync_at=timezone.now() + SAVING)
    context = {"launch": launch, "message": message}
    token = deep_link_response(launch.platform, message, items)
    return render(request, "lms/return.html", {**context, "token": token})
