from datetime import date, timedelta
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.core.exceptions import ValidationError

from ..copying import first_day
from ..models import Course
from .choices import LongSelect
from .times import check_year


@cache
def zone_choices() -> list[tuple[str, str]]:
    zones = sorted(zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/"))
    return [(zone, zone.replace("_", " ")) for zone in ["UTC", *zones]]


class CourseForm(forms.ModelForm):
    time_zone = forms.ChoiceField(
        choices=zone_choices, widget=LongSelect, help_text="Every deadline is set and shown on this clock."
    )

    class Meta:
        model = Course
        fields = ["title", "term", "time_zone"]
        labels = {"term": "Term (optional)"}
        help_texts = {"term": "Such as Spring 2027."}


class CourseSettingsForm(CourseForm):
    class Meta(CourseForm.Meta):
        fields = [*CourseForm.Meta.fields, "join_open", "has_roster", "lab_own_data"]
        help_texts = {
            "has_roster": "Importing a roster turns this on.",
            "lab_own_data": "The lab shows all its working, so with this on it can do their homework.",
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields[
            "time_zone"
        ].help_text = "Deadlines already set stay at the same instant if you change it."


class JoinForm(forms.Form):
    code = forms.CharField(
        label="Join code",
        max_length=40,
        help_text="Eight letters and digits, from your instructor.",
        widget=forms.TextInput(attrs={"autocomplete": "off", "autocapitalize": "characters"}),
    )

    def clean_code(self) -> Course:
        code = "".join(filter(str.isalnum, self.cleaned_data["code"])).upper()
        course = Course.objects.filter(join_code=code, join_open=True).first()
        if course is None:
            raise ValidationError("No course is open with that code. Check it with your instructor.")
        return course


class CopyForm(forms.Form):
    title = forms.CharField(max_length=200)
    term = forms.CharField(label="Term (optional)", max_length=100, required=False)
    first_day = forms.DateField(
        label="New first date", widget=forms.DateInput(format="%Y-%m-%d", attrs={"type": "date"})
    )

    def __init__(self, source: Course, data: Any = None) -> None:
        super().__init__(data, initial={"title": source.title})
        self.old_first_day = first_day(source)
        if self.old_first_day is None:
            del self.fields["first_day"]
            return
        self.initial["first_day"] = self.old_first_day + timedelta(weeks=52)
        self.fields["first_day"].help_text = (
            f"The earliest date in this course is {self.old_first_day:%A %d %B %Y}. "
            "Every date moves by as many days as it does, and keeps its time of day."
        )

    def clean_first_day(self) -> date:
        check_year(self.cleaned_data["first_day"].year)
        return self.cleaned_data["first_day"]

    @property
    def shift(self) -> timedelta:
        return self.cleaned_data["first_day"] - self.old_first_day if self.old_first_day else timedelta(0)
