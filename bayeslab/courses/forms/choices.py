"""Choosing from a long list."""

from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from ..models import Enrolment


class LongSelect(forms.Select):
    """A select drawn directly. Django renders a template for each option, which is slow over hundreds."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        rows = ((key, " selected" if str(key) == str(value) else "", label) for key, label in self.choices)
        options = format_html_join("", '<option value="{}"{}>{}</option>', rows)
        return format_html(
            "<select{}>{}</select>", flatatt({"name": name, **self.attrs, **(attrs or {})}), options
        )


class StudentField(forms.ModelChoiceField):
    widget = LongSelect

    def label_from_instance(self, obj: Enrolment) -> str:
        return f"{obj} ({obj.user.username})"
