"""Where a launch leads: the assignment, or the instructor's steps that it still lacks."""

from datetime import timedelta
from typing import Any

from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone

from bayeslab.accounts.links import site_url
from bayeslab.courses import access
from bayeslab.courses.creating import create_course
from bayeslab.courses.forms.course import CourseForm
from bayeslab.courses.models import Role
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
        return notice(request, NOT_READY, "An instructor needs to open this link first, to connect the course.")
    here = access.enter(request, connection.course_id)
    if message.return_url:
        if not here.is_instructor:
            raise Refusal("Only the course’s instructors can add an assignment.")
        return _choose(request, launch, message, connection)
    if assignment := linking.assignment_of(connection, message):
        linking.link(connection, message.resource_id, assignment, message.line_item_url)
        if assignment.published or here.is_staff:
            return redirect(assignment)
        return notice(request, NOT_READY, "Your instructor has not published this assignment in BayesLab.")
    if not (message.label or message.line_item_url):
        return redirect(connection.course)
    if here.is_instructor:
        return _choose(request, launch, message, connection)
    return notice(request, NOT_READY, "An instructor needs to open this link first, to choose its assignment.")


def _connect(request: HttpRequest, launch: Launch, message: Message) -> HttpResponse:
    def sent(way: str) -> Any:
        return request.POST if way in request.POST else None

    user = visitor(request)
    new = CourseForm(sent("new"), initial={"title": message.context_title, "time_zone": "UTC"})
    existing, by_code = forms.ExistingCourseForm(sent("existing"), user), forms.CodeForm(sent("by_code"))
    if not (new.is_valid() or existing.is_valid() or by_code.is_valid()):
        context = {"new": new, "existing": existing, "by_code": by_code, "launch": launch, "message": message}
        return render(request, "lms/connect.html", context)
    try:
        with transaction.atomic():
            if new.is_valid():
                course = create_course(user, **new.cleaned_data, join_open=False)
            else:
                course = existing.cleaned_data["course"] if existing.is_valid() else by_code.cleaned_data["code"]
            linking.connect(launch.platform, message, course)
    except IntegrityError:
        pass  # A double click, or a colleague, got there first. The next page shows how things stand.
    return redirect(request.path)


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
