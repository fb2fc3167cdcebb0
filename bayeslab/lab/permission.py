"""What a visitor may explore. The lab shows all the working, so it would do a student's homework."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple, Self

from django.core.exceptions import PermissionDenied
from django.db.models import F, Q
from django.http import HttpRequest
from django.utils import timezone

from bayeslab.courses import access, rules
from bayeslab.courses.access import Access
from bayeslab.courses.models import Enrolment, Item, Role
from bayeslab.courses.views.pages import visitor
from classifier.engine.data import Data
from classifier.engine.problem import Problem
from classifier.models import Dataset
from classifier.models.dataset import DatasetContent

from .address import Address
from .copies import shares_counts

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


class Candidate(NamedTuple):
    """Data that a student might open. It is loaded only if a graded question has as many rows."""

    digest: str
    size: int
    load: Callable[[], Data]

    @classmethod
    def of(cls, dataset: Dataset) -> Self:
        return cls(dataset.content_id, dataset.row_count, lambda: dataset.data)


def closed_datasets(here: Access, datasets: list[Dataset]) -> dict[int, str]:
    """Those that students cannot open, each with the reason, which is for staff only."""
    held = _withheld(here, [Candidate.of(dataset) for dataset in datasets if dataset.shared])
    reasons = {d.pk: held.get(d.content_id) if d.shared else "Not shared with students" for d in datasets}
    return {pk: reason for pk, reason in reasons.items() if reason}


def why_closed(here: Access, data: Data) -> str:
    """For edited or pasted rows, which may since have been made into a question. Empty if they are open."""
    candidate = Candidate(DatasetContent.of(data).digest, data.size, lambda: data)
    return _withheld(here, [candidate]).get(candidate.digest, "")


def _withheld(here: Access, candidates: list[Candidate]) -> dict[str, str]:
    """By digest, the reason to close each that would give away an unreleased key."""
    courses = Q(assignment__course=here.course)
    if here.enrolment and not here.is_staff:
        studied = Enrolment.objects.filter(user=here.enrolment.user_id, role=Role.STUDENT, dropped=False)
        courses = Q(assignment__course__in=studied.values("course"))
    # A student may hold a variant of any earlier version of the question.
    items = Item.objects.annotate(
        dataset=F("version__question__versions__dataset"),
        digest=F("version__question__versions__dataset__content"),
        size=F("version__question__versions__dataset__row_count"),
        problem=F("version__question__versions__problem_json"),
    ).filter(courses, voided=False, size__in={each.size for each in candidates})
    stored = cache(lambda pk: Dataset.objects.get(pk=pk).data)
    reasons = {}
    for item in items.select_related("assignment"):
        problem = Problem.from_json(item.problem)
        if problem.variation in _OTHER_DATA or rules.released(item.assignment, timezone.now()).solutions:
            continue
        for digest, size, load in candidates:
            if digest not in reasons and (
                digest == item.digest
                or (size == item.size and shares_counts(load(), problem, stored(item.dataset)))
            ):
                reasons[digest] = (
                    f"Closed to students until the solutions of “{item.assignment}” are released"
                )
    return reasons


def refuse_if_closed(here: Access, closed: bool) -> None:
    if closed and not here.is_staff:
        raise PermissionDenied("That data is not open to students in the lab at the moment.")
