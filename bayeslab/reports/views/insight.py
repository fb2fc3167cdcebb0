"""An assignment's statistics, and the sheets that fit another student's numbers."""

import json
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from bayeslab.attempts.models import Submission
from bayeslab.courses import access
from bayeslab.courses.views.pages import visitor
from bayeslab.jobs.models import Job
from bayeslab.jobs.queue import enqueue
from classifier.engine.kinds import mistake_title

from ..insight import insight
from ..matches import JOB, Match, evidence
from .pages import page

PAGE = 10


def show(request: HttpRequest, course_id: int, assignment_id: int) -> HttpResponse:
    here = access.staff(request, course_id)
    assignment = here.assignment(assignment_id)
    section, counted = request.GET.get("section", ""), request.GET.get("attempts") == "counted"
    return page(
        request,
        "insight",
        here,
        assignment=assignment,
        insight=insight(assignment, section, counted),
        title_of=mistake_title,
        sections=here.course.enrolments.students().sections(),
        section=section,
        counted=counted,
    )


def matches(request: HttpRequest, course_id: int, assignment_id: int) -> HttpResponse:
    here = access.staff(request, course_id)
    assignment = here.assignment(assignment_id)
    if request.method == "POST":
        title = f"Comparing the sheets of {assignment}"
        ids: dict[str, Any] = {"course_id": course_id, "assignment_id": assignment_id}
        return redirect(enqueue(JOB, owner=visitor(request), title=title, back=request.path, **ids))
    done = Job.objects.filter(name=JOB, state=Job.State.DONE, arguments__assignment_id=assignment_id)
    if not (job := done.order_by("pk").last()):
        return page(request, "matches", here, assignment=assignment, job=None)
    found = [Match(*each) for each in json.loads(bytes(job.content))]
    shown = Paginator(found, PAGE).get_page(request.GET.get("page"))
    since = Submission.objects.filter(sheet__item__assignment=assignment, submitted_at__gt=job.created)
    return page(
        request,
        "matches",
        here,
        assignment=assignment,
        job=job,
        since=since.count(),
        shown=shown,
        cases=evidence(list(shown)),
    )
