"""What a visitor may explore. The lab shows all the working, so it would do a student's homework."""

from datetime import datetime

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import HttpRequest
from django.utils import timezone

from bayeslab.courses import access, rules
from bayeslab.courses.access import Access
from bayeslab.courses.models import Assignment, Enrolment, Item, Role
from bayeslab.courses.views.pages import visitor
from classifier.models import Dataset

from .address import Address

# Under any other variation, a student's counts are the dataset's own.
_OTHER_DATA = ("generated", "table", "rows")


def enter(request: HttpRequest, course_id: int) -> Access:
    here = access.enter(request, course_id)
    if rules.current_sitting(visitor(request).pk, timezone.now()):
        raise PermissionDenied("The lab is closed while you are sitting an exam.")
    return here


def may_enter_data(here: Access) -> bool:
    return here.is_staff or here.course.lab_own_data


def check_own_data(here: Access, address: Address) -> None:
    if address.has_own_data and not (may_enter_data(here) or address.is_sealed(here.course.pk)):
        raise PermissionDenied("In this course, students cannot enter their own data in the lab.")


def withheld(here: Access, datasets: list[Dataset], now: datetime) -> dict[str, Assignment]:
    """By a dataset's content, so that copies count too: an assignment whose key it would give away."""
    courses = Q(assignment__course=here.course)
    if here.enrolment and not here.is_staff:
        studied = Enrolment.objects.filter(user=here.enrolment.user_id, role=Role.STUDENT, dropped=False)
        courses = Q(assignment__course__in=studied.values("course"))
    items = Item.objects.filter(
        courses, voided=False, version__dataset__content__in={dataset.content_id for dataset in datasets}
    )
    return {
        item.version.dataset.content_id: item.assignment
        for item in items.select_related("assignment", "version__dataset")
        if item.version.dataset
        and item.version.problem.variation not in _OTHER_DATA
        and not rules.released(item.assignment, now).solutions
    }


def closed_because(here: Access, datasets: list[Dataset]) -> dict[int, str]:
    """Those of the datasets that students cannot open, each with the reason, which is for staff only."""
    held = withheld(here, [dataset for dataset in datasets if dataset.shared], timezone.now())
    return {
        dataset.pk: f"Closed to students until the solutions of “{held[dataset.content_id]}” are released"
        if dataset.shared
        else "Not shared with students"
        for dataset in datasets
        if not dataset.shared or dataset.content_id in held
    }
