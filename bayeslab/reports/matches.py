"""Sheets whose answers fit another student's variant instead of their own."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from bayeslab.attempts.models import Marking, Submission, briefs
from bayeslab.courses.models import Enrolment, Item
from classifier.engine.worksheet import Worksheet
from classifier.engine.writing.values import value_text
from classifier.models import Variant
from classifier.publishing import worksheet_of

from .fitting import FEWEST_WRONG, Keys, suspect_slots

JOB = "reports.matches"


class Match(NamedTuple):
    """Ids only, so that nothing of an erased student outlasts them."""

    submission: int
    variant: int
    holders: list[int]  # the students who were dealt that variant, or one that fits as well
    slots: list[str]
    numbers: int


class Line(NamedTuple):
    name: str
    typed: str
    own_key: str
    other_key: str
    fits: bool


class Evidence(NamedTuple):
    match: Match
    submission: Submission
    holders: list[Enrolment]
    lines: list[Line]


def find_matches(item: Item, tick: Callable[[], object] = lambda: None) -> list[Match]:
    """For each sheet, its first attempt that fits another's numbers. `tick` is called for each variant."""
    version, holders = item.version, _holders(item)
    if len(holders) < 2:
        return []

    def worksheets() -> Iterator[tuple[int, Worksheet]]:
        for variant in Variant.objects.filter(pk__in=holders).iterator(200):
            tick()
            yield variant.pk, worksheet_of(variant, version)

    problem, figures = version.problem, version.scheme.figures
    keys = Keys(problem.asked, worksheets())
    usual = {mistake.code for mistake in problem.kind.mistakes if mistake.major}
    markings = Marking.objects.current().filter(submission__sheet__item=item).defer("result")
    found: dict[int, Match] = {}
    for marking in markings.select_related("submission__sheet", "submission__variant").order_by("submission"):
        submission = marking.submission
        student = submission.sheet.enrolment_id
        marks = ((step.slot, step.verdict, step.mistakes) for step in briefs(marking.summary))
        if student in found or len(suspect := suspect_slots(marks, usual)) < FEWEST_WRONG:
            continue
        fits = keys.fits(worksheet_of(submission.variant, version), submission.answers, suspect, figures)
        others = [holder for fit in fits for holder in sorted(holders[fit.variant])]
        # A student may have typed the answers to their own earlier numbers.
        if fits and student not in others:
            best = fits[0]
            found[student] = Match(submission.pk, best.variant, others, best.slots, best.numbers)
    return list(found.values())


def _holders(item: Item) -> dict[int, set[int]]:
    earlier = Submission.objects.filter(sheet__item=item).values_list("variant", "sheet__enrolment")
    holders = defaultdict(set)
    for variant, student in (*item.sheets.values_list("variant", "enrolment"), *earlier):
        holders[variant].add(student)
    return holders


def evidence(matches: Sequence[Match]) -> list[Evidence]:
    """The answers beside both keys, for those matches whose students are still there."""
    related = Submission.objects.select_related("variant", "sheet__enrolment__user", "sheet__item__version")
    submissions = related.in_bulk([match.submission for match in matches])
    variants = Variant.objects.in_bulk([match.variant for match in matches])
    people = Enrolment.objects.select_related("user").in_bulk({pk for each in matches for pk in each.holders})
    found = []
    for match in matches:
        holders = [people[pk] for pk in match.holders if pk in people]
        if holders and match.submission in submissions and match.variant in variants:
            submission = submissions[match.submission]
            found.append(
                Evidence(match, submission, holders, _lines(match, submission, variants[match.variant]))
            )
    return found


def _lines(match: Match, submission: Submission, variant: Variant) -> list[Line]:
    own, other = (worksheet_of(each, submission.sheet.item.version) for each in (submission.variant, variant))
    return [
        Line(step.name, typed, value_text(own.key(slot)), value_text(other.key(slot)), slot in match.slots)
        for slot, step in own.steps.items()
        if (typed := submission.answers.get(slot)) and slot in other.steps and not step.quantity.is_choice
    ]
