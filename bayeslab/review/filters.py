"""Which submissions a list shows. The filters live in the query string, so any list can be linked to."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.http import QueryDict

from bayeslab.attempts.models import Marking, Sheet, Submission
from bayeslab.courses.models import Course, Enrolment, Item
from bayeslab.courses.models.course import SEARCHED
from classifier.engine.kinds import known_mistakes
from classifier.engine.marks import Verdict

VERDICTS = [(verdict.value, verdict.value.capitalize()) for verdict in Verdict]
# With more, walking back from the newest submission fills a page sooner than sorting all of theirs.
MANY_SHEETS = 20_000


def mistake_choices() -> list[tuple[str, str]]:
    return sorted(((code, each.title) for code, each in known_mistakes().items()), key=lambda pair: pair[1])


def marked(
    submissions: QuerySet[Submission], verdict: str = "", mistake: str = "", slot: str = ""
) -> QuerySet[Submission]:
    """Those whose latest marking has this verdict and this likeliest mistake, at the slot or anywhere."""
    if not (verdict or mistake):
        return submissions

    def markings(at: str) -> QuerySet[Marking]:
        found = Marking.objects.with_verdict(verdict, at) if verdict else Marking.objects.all()
        return (found.with_mistake(mistake, at) if mistake else found).current()

    # This reads one small index, so even a rare mistake is found quickly. Only its finds are read in full.
    likely = submissions.filter(pk__in=markings("").values("submission"))
    return likely.filter(Exists(markings(slot).filter(submission=OuterRef("pk")))) if slot else likely


def record_id() -> forms.IntegerField:
    return forms.IntegerField(required=False, min_value=1, max_value=10**17)


class PeopleFilters(forms.Form):
    """A filter that makes no sense is ignored."""

    assignment = record_id()
    section = forms.CharField(required=False)
    student = record_id()
    q = forms.CharField(required=False, max_length=200)

    def __init__(self, course: Course, query: QueryDict, **fixed: int) -> None:
        super().__init__({**query.dict(), **fixed})
        self.course = course

    @cached_property
    def chosen(self) -> dict[str, Any]:
        self.is_valid()
        return {name: value for name, value in self.cleaned_data.items() if value}

    def query(self, **changes: object) -> str:
        """The query string, with its "?" if there is anything in it."""
        kept = {name: value for name, value in (self.chosen | changes).items() if value}
        return f"?{urlencode(kept)}" if kept else ""

    @cached_property
    def items(self) -> dict[int, Item]:
        items = Item.objects.filter(assignment__course=self.course).select_related("assignment", "version")
        unread = ("version__problem_json", "version__scheme_json", "version__prompt")
        ordered = items.defer(*unread).order_by("assignment__order", "assignment", "order", "pk")
        return {item.pk: item for item in ordered}

    def assignment_choices(self) -> Iterable[tuple[int, str]]:
        return {item.assignment_id: item.assignment.title for item in self.items.values()}.items()

    def section_choices(self) -> list[tuple[str, str]]:
        return [(section, section) for section in self.course.enrolments.sections()]

    def chosen_student(self) -> Enrolment | None:
        pk = self.chosen.get("student")
        return self.course.enrolments.select_related("user").filter(pk=pk).first() if pk else None

    def _people(self) -> Q:
        people = Q()
        if "section" in self.chosen:
            people &= Q(section=self.chosen["section"])
        if "student" in self.chosen:
            people &= Q(pk=self.chosen["student"])
        for word in self.chosen.get("q", "").split():
            people &= Q(*((f"{name}__icontains", word) for name in SEARCHED), _connector=Q.OR)
        return people

    def people_found(self) -> list[Enrolment]:
        """The first few students that a search names, whether or not they have submitted."""
        found = self.course.enrolments.students().filter(self._people()).select_related("user")
        return list(found.order_by("user__name")[:10]) if {"q", "student"} & set(self.chosen) else []

    def narrow(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        """Those of some rows with an `enrolment` that belong to the chosen people."""
        people = self._people()
        return rows.filter(enrolment__in=self.course.enrolments.filter(people)) if people else rows

    def chosen_items(self) -> list[Item]:
        wanted = self.chosen.get("assignment")
        return [item for item in self.items.values() if wanted in (None, item.assignment_id)]

    def sheets(self) -> QuerySet[Sheet]:
        return self.narrow(Sheet.objects.filter(item__in=self.chosen_items()))


class Filters(PeopleFilters):
    item = record_id()
    verdict = forms.ChoiceField(required=False, choices=VERDICTS)
    mistake = forms.RegexField(r"^[a-z0-9-]+$", required=False, max_length=100)
    slot = forms.RegexField(r"^[a-z0-9-]+$", required=False, max_length=200)
    counted = forms.BooleanField(required=False)

    def question_choices(self) -> list[tuple[int, str]]:
        return [(item.pk, str(item)) for item in super().chosen_items()]

    def chosen_items(self) -> list[Item]:
        """A question that is left over from another assignment's list is ignored."""
        items = super().chosen_items()
        return [item for item in items if item.pk == self.chosen.get("item")] or items

    def submissions(self) -> QuerySet[Submission]:
        """Newest first."""
        sheets = self.sheets()
        if sheets[MANY_SHEETS:].exists():
            theirs = Submission.objects.filter(Exists(sheets.filter(pk=OuterRef("sheet"))))
        else:
            theirs = Submission.objects.filter(sheet__in=sheets)
        if "counted" in self.chosen:
            theirs = theirs.filter(number=F("sheet__counted"))
        marks = {name: self.chosen.get(name, "") for name in ("verdict", "mistake", "slot")}
        return marked(theirs, **marks).order_by("-pk")
