"""Dates and times typed on the course's clock, wherever the browser is."""

from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone

YEARS = range(2000, 2200)


def check_year(year: int) -> None:
    if year not in YEARS:
        raise ValidationError(f"Check the year: it reads {year}.")


class CourseTimeField(forms.DateTimeField):
    """The form sets `zone`, and `saved` to the moment that is stored now."""

    widget = forms.DateTimeInput(format="%Y-%m-%dT%H:%M", attrs={"type": "datetime-local"})
    default_error_messages = {"invalid": "Enter a date and a time, such as 2027-03-14 23:59."}
    zone: ZoneInfo
    saved: datetime | None = None

    def prepare_value(self, value: Any) -> Any:
        return timezone.make_naive(value, self.zone) if isinstance(value, datetime) else value

    def to_python(self, value: Any) -> datetime | None:
        # An untouched field keeps its moment, even one with seconds or in an hour that happens twice.
        if self.saved and value == self.widget.format_value(self.prepare_value(self.saved)):
            return self.saved
        try:
            with timezone.override(self.zone):
                moment = super().to_python(value)
        except ValidationError as error:
            if error.code != "ambiguous_timezone":
                raise
            raise ValidationError(
                f"The clocks change in {self.zone} then, so that time is skipped or happens twice. "
                "Choose a time before or after the change."
            ) from None
        if moment:
            check_year(moment.year)
        return moment


def set_clock(form: forms.BaseForm, zone: ZoneInfo) -> None:
    for name, field in form.fields.items():
        if isinstance(field, CourseTimeField):
            field.zone, field.saved = zone, form.initial.get(name)
