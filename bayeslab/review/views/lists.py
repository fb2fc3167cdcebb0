"""The course's submissions, written answers to mark, and audit log."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from bayeslab.attempts.history import histories
from bayeslab.attempts.models import Marking, Sheet, briefs
from bayeslab.attempts.scoring import Attempt, score_sheet
from bayeslab.courses import access, rules
from bayeslab.courses.access import Access
from bayeslab.courses.views.pages import number
from classifier import prose
from classifier.engine.kinds import mistake_title
from classifier.engine.marks import Verdict

from .. import queues
from ..filters import VERDICTS, Filters, PeopleFilters, mistake_choices
from ..forms import MarkForm
from .pages import page

PAGE = 50
WRITTEN_PAGE = 10
# Counting every match would cost more than the rest of the page.
MOST_COUNTED = 1_000


@dataclass(frozen=True)
class Stretch:
    """A page of a list that runs from the newest record, and how many there are from its top on."""

    ids: list[int]
    count: int
    is_first: bool

    @classmethod
    def of(cls, newest_first: QuerySet[Any], request: HttpRequest) -> Stretch:
        before = number(request.GET.get("before", ""))
        rows = newest_first.filter(pk__lt=before) if before else newest_first
        ids = list(rows.values_list("pk", flat=True)[: MOST_COUNTED + 1])
        return cls(ids[:PAGE], len(ids), not before)

    @property
    def is_capped(self) -> bool:
        return self.count > MOST_COUNTED

    @property
    def older(self) -> int | None:
        return self.ids[-1] if self.count > PAGE else None


@dataclass(frozen=True)
class Row:
    marking: Marking

    @property
    def verdicts(self) -> dict[Verdict, int]:
        counts = Counter(step.verdict for step in briefs(self.marking.summary))
        return {verdict: counts[verdict] for verdict in Verdict if verdict in counts}

    @property
    def mistakes(self) -> list[str]:
        codes = dict.fromkeys(step.mistakes[0] for step in briefs(self.marking.summary) if step.mistakes)
        return list(map(mistake_title, codes))


def list_page(request: HttpRequest, name: str, here: Access, **context: Any) -> HttpResponse:
    """A page under the Review tab, whose own tabs say how much is waiting."""
    return page(request, name, here, waiting=queues.waiting(here.course), **context)


def submissions(request: HttpRequest, course_id: int, assignment_id: int = 0) -> HttpResponse:
    here = access.staff(request, course_id)
    assignment = here.assignment(assignment_id) if assignment_id else None
    filters = Filters(here.course, request.GET, **({"assignment": assignment_id} if assignment else {}))
    stretch = Stretch.of(filters.submissions(), request)
    markings = Marking.objects.filter(submission__in=stretch.ids).current().order_by("-submission")
    unread = ("result", "submission__answers", "submission__sheet__draft", "submission__sheet__terms")
    markings = markings.select_related("submission__sheet__enrolment__user").defer(*unread)
    context = {
        "assignment": assignment,
        "filters": filters,
        "stretch": stretch,
        "rows": [Row(marking) for marking in markings],
        "verdicts": VERDICTS,
        "mistakes": mistake_choices(),
    }
    if assignment:
        return page(request, "assignment_submissions", here, **context)
    return list_page(request, "submissions", here, **context)


def written(request: HttpRequest, course_id: int) -> HttpResponse:
    here = access.staff(request, course_id)
    filters = PeopleFilters(here.course, request.GET)
    waiting = queues.awaiting_marks(filters.sheets()).select_related("enrolment__user", "item__assignment")
    sheets = Paginator(waiting.order_by("item", "pk"), WRITTEN_PAGE).get_page(request.GET.get("page"))
    answers: list[tuple[Sheet, Attempt, MarkForm]] = []
    for history in histories(sheets).values():
        sheet, assignment = history.sheet, history.sheet.item.assignment
        # What is unmarked does not depend on a student's extensions.
        attempts = score_sheet(history, assignment, rules.window(assignment, sheet.enrolment)).attempts
        if unmarked := [attempt for attempt in attempts if attempt.unmarked]:
            answers.append((sheet, unmarked[-1], MarkForm(None, explain=False, auto_id=f"{sheet.pk}-%s")))
    return list_page(
        request, "written", here, filters=filters, sheets=sheets, answers=answers, prose=prose.render
    )


def log(request: HttpRequest, course_id: int) -> HttpResponse:
    here = access.staff(request, course_id)
    filters = PeopleFilters(here.course, request.GET)
    entries = here.course.audit_entries.order_by("-pk")
    if assignment_id := filters.chosen.get("assignment"):
        entries = entries.filter(assignment=assignment_id)
    if by_staff := "staff" in request.GET:
        entries = entries.exclude(by=None)
    stretch = Stretch.of(filters.narrow(entries), request)
    shown = entries.filter(pk__in=stretch.ids).select_related("assignment", "enrolment__user", "by")
    return list_page(request, "log", here, filters=filters, stretch=stretch, entries=shown, by_staff=by_staff)
