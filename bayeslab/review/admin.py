"""Submissions, appeals and the audit log across courses. Nothing here can add, change or delete a record."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.db.models import F, OuterRef, QuerySet, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.text import Truncator, capfirst

from bayeslab.attempts.models import AuditEntry, Marking, Submission
from bayeslab.courses.models import Assignment, Enrolment
from bayeslab.courses.models.course import SEARCHED
from bayeslab.courses.views.pages import number
from classifier.sheets.wording import percent

from .filters import VERDICTS, marked, mistake_choices
from .models import Appeal

COURSE = "sheet__enrolment__course"


class ReadOnlyAdmin(admin.ModelAdmin):
    ordering = ["-pk"]
    list_per_page = 50
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": capfirst(self.opts.verbose_name_plural)})


class ReviewedAdmin(ReadOnlyAdmin):
    """A record opens on the page that its course's staff see."""

    def review_url(self, record: Any) -> str:
        raise NotImplementedError

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **options: Any) -> HttpResponse:
        record = self.get_object(request, object_id)
        if not (record and self.has_view_permission(request)):
            raise Http404
        return redirect(self.review_url(record))


class VerdictFilter(admin.SimpleListFilter):
    title = parameter_name = "verdict"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return VERDICTS

    def queryset(self, request: HttpRequest, queryset: QuerySet[Submission]) -> QuerySet[Submission]:
        return marked(queryset, **{self.parameter_name: self.value() or ""})


class MistakeFilter(VerdictFilter):
    title = parameter_name = "mistake"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return mistake_choices()


class AssignmentFilter(admin.RelatedFieldListFilter):
    """Only the chosen course's, once one is chosen."""

    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> list[Any]:
        assignments = Assignment.objects.select_related("course").order_by("-course", "order", "pk")
        if course := number(request.GET.get(f"{COURSE}__id__exact", "")):
            return [(each.pk, each.title) for each in assignments.filter(course=course)]
        return [(each.pk, f"{each.course}: {each}") for each in assignments]


class SectionFilter(admin.SimpleListFilter):
    title = parameter_name = "section"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Iterable[tuple[str, str]]:
        return [(section, section) for section in Enrolment.objects.sections()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Submission]) -> QuerySet[Submission]:
        return queryset.filter(sheet__enrolment__section=self.value()) if self.value() else queryset


@admin.register(Submission)
class SubmissionAdmin(ReviewedAdmin):
    list_display = [
        "student",
        "course",
        "assignment",
        "question",
        "attempt",
        "automatic_mark",
        "submitted_at",
    ]
    list_filter = [
        COURSE,
        ("sheet__item__assignment", AssignmentFilter),
        SectionFilter,
        VerdictFilter,
        "source",
        MistakeFilter,
    ]
    search_fields = [
        *(f"sheet__enrolment__{name}" for name in SEARCHED),
        f"{COURSE}__title",
        "sheet__item__assignment__title",
        "sheet__item__version__title",
        "=variant__code",
    ]
    search_help_text = (
        "A student’s name, username, email or ID; a course, assignment or question; a variant code."
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Submission]:
        latest = Marking.objects.filter(submission=OuterRef("pk")).order_by("-pk")
        related = ("sheet__enrolment__user", COURSE, "sheet__item__assignment", "sheet__item__version")
        scored = Submission.objects.annotate(score=Subquery(latest.values("score")[:1]))
        return scored.prefetch_related(*related)

    def review_url(self, record: Submission) -> str:
        return reverse("review:submission", args=[record.sheet.enrolment.course_id, record.pk])

    def student(self, submission: Submission) -> str:
        return str(submission.sheet.enrolment)

    def course(self, submission: Submission) -> str:
        return str(submission.sheet.enrolment.course)

    def assignment(self, submission: Submission) -> str:
        return str(submission.sheet.item.assignment)

    def question(self, submission: Submission) -> str:
        return str(submission.sheet.item)

    def attempt(self, submission: Submission) -> int:
        return submission.number

    def automatic_mark(self, submission: Any) -> str:
        return percent(submission.score)


@admin.register(Appeal)
class AppealAdmin(ReviewedAdmin):
    list_display = ["student", "course", "step", "their_reason", "state", "asked_at"]
    list_select_related = ["submission__sheet__enrolment__user", f"submission__{COURSE}"]
    list_filter = [f"submission__{COURSE}"]
    search_fields = [*(f"submission__sheet__enrolment__{name}" for name in SEARCHED), "reason"]
    search_help_text = "A student’s name, username, email or ID, or words from their reason."

    def get_ordering(self, request: HttpRequest) -> list[Any]:
        return [F("ruled_at").desc(nulls_first=True), "pk"]

    def review_url(self, record: Appeal) -> str:
        ids = [record.submission.sheet.enrolment.course_id, record.submission_id]
        return f"{reverse('review:step', args=[*ids, record.slot])}#step-{record.slot}"

    def student(self, appeal: Appeal) -> str:
        return str(appeal.submission.sheet.enrolment)

    def course(self, appeal: Appeal) -> str:
        return str(appeal.submission.sheet.enrolment.course)

    def step(self, appeal: Appeal) -> str:
        return appeal.step_name

    def their_reason(self, appeal: Appeal) -> str:
        return Truncator(appeal.reason).chars(200)


@admin.register(AuditEntry)
class AuditEntryAdmin(ReadOnlyAdmin):
    list_display = ["at", "course", "assignment", "enrolment", "before", "after", "by", "reason"]
    list_select_related = ["course", "assignment", "enrolment__user", "by"]
    list_filter = ["course"]
    search_fields = [*(f"enrolment__{name}" for name in SEARCHED), "reason"]
