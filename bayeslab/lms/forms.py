import re
from datetime import timedelta
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import QuerySet

from bayeslab.accounts.models import User
from bayeslab.courses.copying import copy_course
from bayeslab.courses.creating import create_course
from bayeslab.courses.forms.course import CourseForm
from bayeslab.courses.models import Assignment, Course

from . import linking
from .claims import is_safe_url
from .models import Platform, origin_of

# All that may go into a Content-Security-Policy header: no wildcard, quote or semicolon.
ORIGIN = re.compile(r"https?://[a-z0-9.-]+(:\d+)?", re.ASCII)


def _check_url(url: str) -> None:
    if not is_safe_url(url) or len(url.split()) > 1:
        raise ValidationError("Give the whole address, starting with https://.")


class PlatformForm(forms.ModelForm):
    class Meta:
        model = Platform
        fields = [
            *("name", "site_urls", "issuer", "client_id", "deployment_ids"),
            *("auth_url", "token_url", "keys_url", "token_audience", "enabled"),
        ]
        widgets = {name: forms.Textarea({"rows": 2}) for name in ("site_urls", "deployment_ids")}
        help_texts = {
            "name": "What instructors call it, such as Canvas.",
            "site_urls": "As it appears in the browser, one on each line. Only these may frame BayesLab.",
            "issuer": "Moodle calls this the platform ID. Copy it exactly.",
            "deployment_ids": "One on each line. Launches from any other are refused.",
            "token_audience": "Leave this empty unless the LMS names one.",
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in ("auth_url", "token_url", "keys_url"):
            self.fields[name].validators.append(_check_url)

    def clean_site_urls(self) -> str:
        origins = []
        for url in self.cleaned_data["site_urls"].lower().split():
            _check_url(url)
            origins.append(origin_of(url))
            if not ORIGIN.fullmatch(origins[-1]):
                raise ValidationError(f"“{url}” is not one site’s address, such as https://lms.example.edu.")
        return "\n".join(origins)

    def clean_deployment_ids(self) -> str:
        return "\n".join(self.cleaned_data["deployment_ids"].replace(",", " ").split())


class LoginForm(forms.Form):
    """What an LMS sends to begin a launch. Its hints go back exactly as they came."""

    iss = forms.CharField()
    login_hint = forms.CharField(strip=False)
    lti_message_hint = forms.CharField(strip=False, required=False)
    client_id = forms.CharField(required=False)
    lti_deployment_id = forms.CharField(required=False)


class NewCourseForm(CourseForm):
    def course_for(self, user: User) -> Course:
        return create_course(user, **self.cleaned_data, join_open=False)


class OwnCourseForm(forms.Form):
    course = forms.ModelChoiceField(Course.objects.none(), empty_label=None)

    def __init__(self, courses: QuerySet[Course], **options: Any) -> None:
        super().__init__(**options)
        self.courses = self.fields["course"].queryset = courses  # type: ignore[attr-defined]

    def course_for(self, user: User) -> Course:
        return self.cleaned_data["course"]


class CopiedCourseForm(OwnCourseForm):
    title = forms.CharField(label="Title of the copy", max_length=200)
    weeks = forms.IntegerField(
        label="Weeks to move every date by",
        min_value=0,
        max_value=520,
        help_text="52 is the same weekday next year. The copy’s assignments start unpublished.",
    )

    def course_for(self, user: User) -> Course:
        given = self.cleaned_data
        return copy_course(given["course"], user, given["title"], "", timedelta(weeks=given["weeks"]))


class CodeForm(forms.Form):
    code = forms.CharField(
        label="Connection code",
        max_length=200,
        help_text="Sign in to BayesLab in another tab, open the course, and copy the code from its LMS tab.",
        widget=forms.TextInput({"autocomplete": "off"}),
    )

    def clean_code(self) -> Course:
        if course := linking.course_with_code(self.cleaned_data["code"]):
            return course
        raise ValidationError(
            "This code is wrong, used or over an hour old. Copy a new one from the LMS tab."
        )

    def course_for(self, user: User) -> Course:
        return self.cleaned_data["code"]


def choosable(course: Course) -> QuerySet[Assignment]:
    """Assignments with a question. The LMS fixes a column's points when it makes the link."""
    return course.assignments.with_totals().filter(questions__gt=0)
