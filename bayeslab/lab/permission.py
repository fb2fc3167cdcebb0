"""What a visitor may explore. The lab shows all the working, so it would do a student's homework."""

from django.core.exceptions import PermissionDenied
from django.db.models import F, Q
from django.http import HttpRequest
from django.utils import timezone

from bayeslab.courses import access, rules
from bayeslab.courses.access import Access
from bayeslab.courses.models import Enrolment, Item, Role
from bayeslab.courses.views.pages import visitor
from classifier.engine.problem import Problem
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


def closed_datasets(here: Access, datasets: list[Dataset]) -> dict[int, str]:
    """Those that students cannot open, each with the reason, which is for staff only."""
    held = withheld(here, {dataset.content_id for dataset in datasets if dataset.shared})
    reasons = {d.pk: held.get(d.content_id) if d.shared else "Not shared with students" for d in datasets}
    return {pk: reason for pk, reason in reasons.items() if reason}


def withheld(here: Access, digests: set[str]) -> dict[str, str]:
    """The data that would give away an unreleased key, by its digest, so that copies count too."""
    courses = Q(assignment__course=here.course)
    if here.enrolment and not here.is_staff:
        studied = Enrolment.objects.filter(user=here.enrolment.user_id, role=Role.STUDENT, dropped=False)
        courses = Q(assignment__course__in=studied.values("course"))
    # A student may hold a variant of any earlier version of the question.
    items = Item.objects.annotate(
        digest=F("version__question__versions__dataset__content"),
        problem=F("version__question__versions__problem_json"),
    ).filter(courses, voided=False, digest__in=digests)
    return {
        item.digest: f"Closed to students until the solutions of “{item.assignment}” are released"
        for item in items.select_related("assignment")
        if Problem.from_json(item.problem).variation not in _OTHER_DATA
        and not rules.released(item.assignment, timezone.now()).solutions
    }


def refuse_if_closed(here: Access, closed: bool) -> None:
    if closed and not here.is_staff:
        raise PermissionDenied("That data is not open to students in the lab at the moment.")
