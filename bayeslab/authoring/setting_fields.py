"""The form field for each of a kind's settings."""

from typing import Any

from django import forms

from classifier.content.questions import MOST_TEXT
from classifier.engine.data import Data
from classifier.engine.fields import Field, FieldType
from classifier.engine.tally import Tally

from . import widgets

_FITS_A_MENU = 32  # characters


class Paragraphs(forms.CharField):
    def __init__(self, rows: int, **options: Any) -> None:
        super().__init__(max_length=MOST_TEXT, widget=forms.Textarea({"rows": rows}), **options)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class _Texts(forms.Field):
    """A list of texts, or of rows of them."""

    def validate(self, value: list[Any]) -> None:
        if len("".join(map("".join, value))) > MOST_TEXT:
            raise forms.ValidationError(f"Enter at most {MOST_TEXT:,} characters in all.")


class _Matrix(_Texts):
    def to_python(self, value: Any) -> list[list[str]]:
        """Without the rows and columns that were left empty."""
        columns = [column for column in zip(*filter(any, value), strict=False) if any(column)]
        return [list(row) for row in zip(*columns, strict=True)]


def form_field(field: Field, data: Data | None, target: str) -> forms.Field:
    required = field.type in (FieldType.INTEGER, FieldType.CHOICE) and "" not in dict(field.choices)
    about: dict[str, Any] = {"label": field.label, "help_text": field.help, "required": required}
    names = data.names if data else ()
    match field.type:
        case FieldType.INTEGER:
            return forms.IntegerField(**about)
        case FieldType.NUMBER:
            return forms.CharField(max_length=200, widget=forms.TextInput({"class": "short"}), **about)
        case FieldType.LINES:
            return Paragraphs(min(field.default.count("\n") * 2 + 2, 8), **about)
        case FieldType.BOOLEAN:
            return forms.BooleanField(**about)
        case FieldType.CHOICE:
            if any(len(label) > _FITS_A_MENU for _, label in field.choices):
                about["widget"] = forms.RadioSelect
            return forms.ChoiceField(choices=field.choices, **about)
        case FieldType.LIST:
            about["help_text"] = f"{field.help} One on each line.".strip()
            return _Texts(widget=widgets.Lines({"rows": min(max(len(field.default), 2), 6)}), **about)
        case FieldType.MATRIX:
            return _Matrix(widget=widgets.Cells(field.label), **about)
        case FieldType.GRID:
            return _Texts(widget=widgets.Cells(field.label, field.choices), **about)
        case FieldType.COLUMN:
            if isinstance(data, Tally) and field.name == "target":
                names = (data.target,)
            return forms.ChoiceField(choices=[("", "Automatic"), *zip(names, names, strict=True)], **about)
        case FieldType.COLUMNS:
            many = len(names) > widgets.MOST_PICKERS
            widget = forms.SelectMultiple({"size": 8}) if many else forms.CheckboxSelectMultiple()
            return forms.MultipleChoiceField(
                choices=list(zip(names, names, strict=True)), widget=widget, **about
            )
        case FieldType.QUERY if data:
            return _Texts(widget=widgets.Query(data, target), **about)
    return forms.CharField(max_length=1000, **about)
