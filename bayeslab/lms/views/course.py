"""A course's LMS tab."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from bayeslab.courses import access
from bayeslab.courses.views.pages import number, visitor
from bayeslab.jobs.queue import enqueue
from bayeslab.templating import plural

from .. import linking, outbox
from ..models import Connection, Platform


def overview(request: HttpRequest, course_id: int) -> HttpResponse:
    here = access.instructor(request, course_id)
    connection = Connection.objects.select_related("platform").filter(course=here.course).first()
    if connection is None:
        context = {
            "platforms": list(Platform.objects.filter(enabled=True).values_list("name", flat=True)),
            "code": linking.connection_code(here.course, visitor(request)),
        }
        return render(request, "lms/unconnected.html", {"access": here, **context})
    troubled = outbox.sendable().filter(link__connection=connection).exclude(error="")
    troubled = troubled.select_related("grade__enrolment__user", "link__assignment").order_by("state", "pk")
    found = {
        "columns": outbox.columns(connection),
        "troubled": Paginator(troubled, 50).get_page(request.GET.get("page")),
        "strangers": Paginator(outbox.strangers(connection).select_related("user").order_by("pk"), 5).page(1),
    }
    return render(request, "lms/course.html", {"access": here, "connection": connection, **found})


@require_POST
def resend(request: HttpRequest, course_id: int) -> HttpResponse:
    """One grade, all of an assignment's, or else all that have met an error."""
    deliveries = outbox.sendable().filter(
        link__connection__course=access.instructor(request, course_id).course
    )
    if "delivery" in request.POST:
        deliveries = deliveries.filter(pk=number(request.POST["delivery"]))
    elif "assignment" in request.POST:
        deliveries = deliveries.filter(link__assignment=number(request.POST["assignment"]))
    else:
        deliveries = deliveries.exclude(error="")
    messages.success(request, f"{plural(outbox.resend(deliveries), 'grade')} queued to be sent again.")
    return redirect("lms:course", course_id)


@require_POST
def sync(request: HttpRequest, course_id: int) -> HttpResponse:
    access.instructor(request, course_id)
    back = reverse("lms:course", args=[course_id])
    title = "Reading the roster from the LMS"
    return redirect(enqueue("lms.sync", owner=visitor(request), title=title, back=back, course_id=course_id))


@require_POST
def disconnect(request: HttpRequest, course_id: int) -> HttpResponse:
    Connection.objects.filter(course=access.instructor(request, course_id).course).delete()
    messages.success(request, "The course is disconnected. Its people and their work are still here.")
    return redirect("lms:course", course_id)
