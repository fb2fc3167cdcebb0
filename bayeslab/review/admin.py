"""Submissions and the audit log across courses. Nothing here can add, change or delete a record."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from bayeslab.attempts.models import AuditEntry, Marking, Submission
from bayeslab.courses.models import Assignment, Enrolment
from bayeslab.courses.views.pages import number
from classifier.sheets.wording import percent

from .filters import NAMES, VERDICTS, marked, mistake_choices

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
        return (
            Enrolment.objects.exclude(section="")
            .values_list("section", "section")
            .order_by("section")
            .distinct()
        )

    def queryset(self, request: HttpRequest, queryset: QuerySet[Submission]) -> QuerySet[Submission]:
        return queryset.filter(sheet__enrolment__section=self.value()) if self.value() else queryset


@admin.register(Submission)
class SubmissionAdmin(ReadOnlyAdmin):
    list_display = ["student", "course", "assignment", "question", "number", "marked", "submitted_at"]
    list_filter = [
        COURSE,
        ("sheet__item__assignment", AssignmentFilter),
        SectionFilter,
        VerdictFilter,
        "source",
        MistakeFilter,
    ]
    search_fields = [
        *(f"sheet__enrolment__{name}" for name in NAMES),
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

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **options: Any) -> HttpResponse:
        """A submission opens on the page that its course's staff see."""
        submission = self.get_object(request, object_id)
        if not (submission and self.has_view_permission(request)):
            raise Http404
        return redirect("review:submission", submission.sheet.enrolment.course_id, submission.pk)

    def student(self, submission: Submission) -> str:
        return str(submission.sheet.enrolment)

    def course(self, submission: Submission) -> str:
        return str(submission.sheet.enrolment.course)

    def assignment(self, submission: Submission) -> str:
        return str(submission.sheet.item.assignment)

    def question(self, submission: Submission) -> str:
        return str(submission.sheet.item)

    def marked(self, submission: Any) -> str:
        return percent(submission.score)


@admin.register(AuditEntry)
class AuditEntryAdmin(ReadOnlyAdmin):
    list_display = ["at", "course", "assignment", "enrolment", "before", "after", "by", "reason"]
    list_select_related = ["course", "assignment", "enrolment__user", "by"]
    list_filter = ["course"]
    search_fields = [*(f"enrolment__{name}" for name in NAMES), "reason"]
