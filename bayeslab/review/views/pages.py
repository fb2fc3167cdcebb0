"""What every view of this app shares."""

from fractions import Fraction
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from bayeslab.attempts.models import WHY, Submission
from bayeslab.attempts.wording import number
from bayeslab.courses.access import Access
from bayeslab.courses.models import Enrolment
from classifier.sheets.wording import VERDICTS, percent

TOOLS = {"VERDICTS": VERDICTS, "WHY": WHY, "Fraction": Fraction, "percent": percent, "points": number}


def page(request: HttpRequest, name: str, access: Access, **context: Any) -> HttpResponse:
    context |= {"access": access, "course": access.course}
    return render(request, f"review/{name}.html", TOOLS | context)


def find_submission(access: Access, submission_id: int) -> Submission:
    ours = Submission.objects.filter(sheet__enrolment__course=access.course)
    return get_object_or_404(ours.select_related("sheet__enrolment__user", "sheet__item"), pk=submission_id)


def find_member(access: Access, enrolment_id: int) -> Enrolment:
    return get_object_or_404(access.course.enrolments.select_related("user"), pk=enrolment_id)
