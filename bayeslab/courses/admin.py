from django.contrib import admin
from django.http import HttpRequest
from django.utils.html import format_html

from .forms.course import CourseSettingsForm
from .models import Course


@admin.register(Course)
class CourseAdmin(admin.ModelAdmin):
    """Finds any course. Courses are made on the site itself, and never deleted."""

    form = CourseSettingsForm
    list_display = ["title", "term", "time_zone", "has_roster", "created_at", "pages"]
    list_filter = ["has_roster"]
    search_fields = ["title", "term", "join_code"]
    readonly_fields = ["join_code"]
    ordering = ["-created_at"]

    @admin.display(description="on the site")
    def pages(self, course: Course) -> str:
        return format_html('<a href="{}">Open {}</a>', course.get_absolute_url(), course.title)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Course | None = None) -> bool:
        return False
