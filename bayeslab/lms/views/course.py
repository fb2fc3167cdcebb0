"""A course's LMS tab."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from bayeslab.courses import access
from bayeslab.courses.views.pages import visitor
from bayeslab.jobs.queue import enqueue

from .. import linking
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
    return render(request, "lms/course.html", {"access": here, "connection": connection})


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
