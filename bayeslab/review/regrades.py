"""What regrading some of an assignment's questions would do to each student's points."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction

from django.db.models import F, Min, Q

from bayeslab.attempts import regrading
from bayeslab.courses.models import Enrolment, Item
from classifier.engine.refusal import Refusal
from classifier.models import QuestionVersion, Variant
from classifier.publishing import worksheet_of

type Plan = Mapping[Item, QuestionVersion]


@dataclass
class Move:
    """A student's points for the regraded questions: now, by default, and if marks may fall."""

    enrolment: Enrolment
    before: Fraction = Fraction(0)
    after: Fraction = Fraction(0)
    if_lowered: Fraction = Fraction(0)

    @property
    def is_protected(self) -> bool:
        return self.if_lowered < self.after


def plan_of(items: list[Item], version_ids: Mapping[int, int]) -> Plan:
    """The version for each item named by id. Raises `Refusal` for one that cannot mark its sheets."""
    versions, plan = QuestionVersion.objects.in_bulk(version_ids.values()), {}
    for item in items:
        if item.pk not in version_ids:
            continue
        version = versions.get(version_ids[item.pk])
        if not version or version.question_id != item.version.question_id:
            raise Refusal(f"That is not a version of “{item}”. Preview the regrade again.")
        if version.number < item.version.number:
            raise Refusal(f"“{item}” has changed since that preview. Preview the regrade again.")
        _require_steps(item, version)
        plan[item] = version
    if not plan:
        raise Refusal("Tick the questions to regrade.")
    return plan


def _require_steps(item: Item, version: QuestionVersion) -> None:
    # Variants of one version have the same slots, so one of each will do.
    firsts = item.sheets.values("variant__version").annotate(first=Min("variant")).values("first")
    checked, problem = Q(pk__in=firsts), version.problem
    if problem.settings != item.version.problem.settings:
        # A new convention may not suit every variant. The preview tries those that have been answered.
        unanswered = item.sheets.exclude(submissions__variant=F("variant"))
        checked |= Q(pk__in=unanswered.values("variant"))
    with _blaming(item):
        for variant in Variant.objects.filter(checked):
            if {*problem.asked, *problem.given} - set(worksheet_of(variant, version).steps):
                raise Refusal("It now has steps that do not exist for the numbers that students were given.")


@contextmanager
def _blaming(item: Item) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(
            f"“{item}” cannot be marked that way for every student. {refusal} "
            "Undo that edit, or void the question and add it afresh."
        ) from None


def preview(plan: Plan, progress: Callable[[int, int], object] = lambda done, total: None) -> list[Move]:
    """A `Move` for each student with a submission, by name."""
    moves: dict[int, Move] = {}
    for done, (item, version) in enumerate(plan.items()):
        progress(done, len(plan))
        points = Fraction(0 if item.voided else item.points)
        with _blaming(item):
            changes = regrading.preview(item, version)
        for change in changes:
            move = moves.setdefault(change.sheet.enrolment_id, Move(change.sheet.enrolment))
            move.before += points * change.before
            move.after += points * change.after
            move.if_lowered += points * change.if_lowered
    return sorted(moves.values(), key=lambda move: str(move.enrolment).casefold())


def dump_moves(moves: list[Move]) -> bytes:
    rows = [(move.enrolment.pk, move.before, move.after, move.if_lowered) for move in moves]
    return json.dumps(rows, default=str).encode()


def load_moves(dumped: bytes) -> list[Move]:
    rows = json.loads(dumped)
    students = Enrolment.objects.select_related("user").in_bulk([row[0] for row in rows])
    return [Move(students[pk], *map(Fraction, points)) for pk, *points in rows if pk in students]
