"""Answers written on paper: whose they are, which variant they answer, and storing them once."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain

from bayeslab.accounts.models import User
from bayeslab.attempts.models import WHY, Source, Submission
from bayeslab.attempts.submitting import filled_in, submit_paper, typed_in
from bayeslab.courses.models import Enrolment, Item
from classifier.commands.answers import read_sheets
from classifier.engine.refusal import Refusal
from classifier.models import QuestionVersion, Variant
from classifier.publishing import deal, dealer_of, variant_coded, worksheet_of
from classifier.tables import Grid, find, fold
from classifier.tables.writing import unguarded

MOST_PAPERS = 2_000
CODE_HEADINGS = ("variant", "variant code", "code")
# Variants read to learn which steps have the same name on every paper.
SAMPLE = 30


@dataclass(frozen=True)
class Paper:
    enrolment: Enrolment
    variant: Variant
    typed: Mapping[str, str]

    def repeats(self, earlier: Submission | None) -> bool:
        return earlier is not None and (earlier.variant_id, typed_in(earlier)) == (
            self.variant.pk,
            self.typed,
        )


@dataclass(frozen=True)
class Batch:
    papers: list[Paper]
    # What is wrong with each row that cannot be stored, and what else in the file was left out.
    faults: list[str]
    notes: list[str]


class Register:
    """Finds a course's students by whatever a person would write to name them."""

    def __init__(self, course_id: int) -> None:
        students = Enrolment.objects.students().filter(course=course_id).select_related("user")
        self.students = list(students.order_by("user__name", "pk"))
        self.known: dict[str, set[Enrolment]] = defaultdict(set)
        for each in self.students:
            user = each.user
            for name in (
                each.student_id,
                each.login_id,
                each.roster_email,
                user.username,
                user.email,
                user.name,
            ):
                if name:
                    self.known[_spelling(name)].add(each)

    def student(self, typed: str) -> Enrolment:
        found = self.known.get(_spelling(typed), set())
        if len(found) == 1:
            return next(iter(found))
        if found:
            usernames = ", ".join(sorted(each.user.username for each in found)[:5])
            raise Refusal(f"“{typed}” could be more than one student: {usernames}. Use an ID.", "student")
        raise Refusal(f"No student here is known as “{typed}”. Check it against People.", "student")

    def label(self, student: Enrolment) -> str:
        """Something that names this student and nobody else."""
        names = (student.student_id, student.user.username, student.roster_email, student.user.email)
        return next((name for name in names if len(self.known.get(_spelling(name), ())) == 1), names[1])


def _spelling(name: str) -> str:
    # A spreadsheet drops the zeros from the front of an ID.
    folded = fold(unguarded(name))
    return folded.lstrip("0") if folded.isdecimal() else folded


def variant_for(version: QuestionVersion, code: str) -> Variant:
    if not code:
        if version.problem.varies:
            raise Refusal("Give the variant’s code, which is printed on the paper.", "variant")
        return deal(version)
    if not (variant := variant_coded(version, code)):
        raise Refusal(f"“{version}” has no variant “{code}”. Check the code on the paper.", "variant")
    if {*version.problem.asked} - set(worksheet_of(variant, version).steps):
        raise Refusal(f"Variant {variant} is of a version of “{version}” with other steps.", "variant")
    return variant


def _names(version: QuestionVersion, variants: Iterable[Variant]) -> dict[str, set[str]]:
    """What each asked slot is called in these variants, and in samples of those not yet printed."""
    samples = map(dealer_of(version).sample, range(SAMPLE if version.problem.varies else 1))
    sheets = chain((each.worksheet for each in samples), (worksheet_of(each, version) for each in variants))
    names: dict[str, set[str]] = {slot: set() for slot in version.problem.asked}
    for sheet in sheets:
        for slot, found in names.items():
            found.add(sheet.steps[slot].name)
    return names


def _sample(version: QuestionVersion) -> list[Variant]:
    return list(version.variants.order_by("pk")[:SAMPLE])


def blank_table(item: Item) -> list[list[str]]:
    """Headings, and a row for each student. A step whose name varies from paper to paper goes by its slot."""
    version, register = item.version, Register(item.assignment.course_id)
    variants = _sample(version)
    steps = [min(names) if len(names) == 1 else slot for slot, names in _names(version, variants).items()]
    header = ["student", "name", "variant", *steps, *(["why"] if version.why else [])]
    return [
        header,
        *([register.label(each), str(each), *[""] * (len(header) - 2)] for each in register.students),
    ]


def read_papers(item: Item, grid: Grid) -> Batch:
    """The papers in a table. A row without answers is passed over."""
    if len(grid.lines) > MOST_PAPERS:
        raise Refusal(f"The table has more than {MOST_PAPERS:,} rows. Upload it in parts.")
    version, register = item.version, Register(item.assignment.course_id)
    code_column = next(filter(None, (find(name, grid.header) for name in CODE_HEADINGS)), None)
    why_column = find("why", grid.header)
    if not code_column and version.problem.varies:
        raise Refusal("The table needs a column headed “variant”, with the code printed on each paper.")
    codes, whys = (
        grid.column(name) if name else [""] * len(grid.lines) for name in (code_column, why_column)
    )

    @cache
    def coded(code: str) -> Variant | Refusal:
        try:
            return variant_for(version, code)
        except Refusal as refusal:
            return refusal

    variants = {each for each in map(coded, codes) if isinstance(each, Variant)}
    answers = _without(grid, code_column, why_column, find("name", grid.header))
    notes = list(grid.notes)
    sheets = read_sheets(answers, _slots(version, variants.union(_sample(version))), notes.extend)
    papers, faults = [], []
    seen: dict[Enrolment, int] = {}
    for line, sheet, code, why in zip(grid.lines, sheets, codes, whys, strict=True):
        if not (typed := filled_in(version, {**sheet.answers, WHY: why})):
            continue
        try:
            student = register.student(sheet.student)
            if seen.setdefault(student, line) != line:
                raise Refusal(f"{student} is also in row {seen[student]}. Keep one of the two.")
            if isinstance(variant := coded(code), Refusal):
                raise variant
            papers.append(Paper(student, variant, typed))
        except Refusal as refusal:
            faults.append(f"Row {line}: {refusal}")
    if not (papers or faults):
        raise Refusal("No row has an answer in it. Fill the table in, save it and upload it again.")
    return Batch(papers, faults, notes)


def _without(grid: Grid, *headings: str | None) -> Grid:
    kept = [at for at, heading in enumerate(grid.header) if heading not in headings]
    header, columns = (tuple(whole[at] for at in kept) for whole in (grid.header, grid.columns))
    return replace(grid, header=header, columns=columns)  # type: ignore[arg-type]


def _slots(version: QuestionVersion, variants: Iterable[Variant]) -> dict[str, str]:
    """The slot that each possible heading means. A name that means two is no use."""
    meanings = defaultdict(set)
    for slot, names in _names(version, variants).items():
        for name in (slot, *names):
            meanings[name].add(slot)
    return {name: min(slots) for name, slots in meanings.items() if len(slots) == 1}


def entered(item: Item, students: Iterable[Enrolment]) -> dict[int, Submission]:
    """The paper that stands for each of these students, by the enrolment's id."""
    papers = Submission.objects.filter(sheet__item=item, sheet__enrolment__in=students, source=Source.PAPER)
    return {each.sheet.enrolment_id: each for each in papers.select_related("sheet").order_by("number")}


def enter(item: Item, paper: Paper, by: User) -> tuple[Submission, bool]:
    """The paper as a submission, and whether it is new: entering the same answers again stores nothing."""
    earlier = entered(item, [paper.enrolment]).get(paper.enrolment.pk)
    if earlier and paper.repeats(earlier):
        return earlier, False
    # With the entry that it corrects in the key, a correction can itself be undone.
    content = json.dumps([earlier and earlier.pk, paper.variant.pk, paper.typed], sort_keys=True)
    key = hashlib.sha256(content.encode()).hexdigest()
    return submit_paper(item, paper.enrolment, paper.variant, paper.typed, by, key), True
