import csv
import io
import re
from collections.abc import Sequence
from typing import Any

from django import forms

from classifier.engine.table import ColumnType
from classifier.models import Dataset
from classifier.tables.cells import MISSING_MARKS
from classifier.tables.delimited import ENCODINGS

from .models import IGNORED


class FileForm(forms.Form):
    file = forms.FileField(
        label="Data file",
        help_text="CSV, TSV, Excel (xlsx or xls), OpenDocument (ods) or ARFF, with a row for each example.",
        max_length=255,
        error_messages={"required": "Choose a file.", "empty": "The file is empty. Choose another."},
    )


class PasteForm(forms.Form):
    text = forms.CharField(
        label="Table",
        help_text="Copy the cells in your spreadsheet, headings included, and paste them here.",
        strip=False,
        widget=forms.Textarea({"rows": 14, "spellcheck": "false", "wrap": "off", "class": "pasted"}),
        error_messages={"required": "Paste a table."},
    )


class DatasetForm(forms.ModelForm):
    """What can be said about a dataset without changing its content."""

    target = forms.ChoiceField(label="Class column", help_text="What is to be predicted.", required=False)

    class Meta:
        model = Dataset
        fields = ["name", "target", "description"]
        widgets = {"description": forms.Textarea({"rows": 3})}
        labels = {"description": "Description and credit (optional)"}
        error_messages = {"name": {"required": "Give the dataset a name."}}

    def __init__(self, *args: Any, targets: Sequence[str], **options: Any) -> None:
        super().__init__(*args, **options)
        field: Any = self.fields["target"]
        field.choices = [(name, name) for name in targets] or [("", "No column is categorical")]


class CountsForm(forms.Form):
    name = forms.CharField(label="Name of the dataset", help_text="Such as Loans.", max_length=200)
    target = forms.CharField(label="What is predicted", help_text="Such as Decision.", max_length=200)


class ReadingForm(forms.Form):
    """How the file is read. Whatever is left empty is detected."""

    sheet = forms.CharField(required=False, strip=False, widget=forms.Select)
    encoding = forms.ChoiceField(required=False, choices=[("", "Automatic"), *ENCODINGS.items()])
    header = forms.ChoiceField(
        label="First row",
        required=False,
        choices=[("", "Automatic"), ("yes", "Holds headings"), ("no", "Holds data")],
    )
    header_line = forms.IntegerField(
        label="Table starts at row",
        required=False,
        min_value=1,
        widget=forms.NumberInput({"placeholder": "Automatic"}),
    )


class ListField(forms.CharField):
    """Values with commas between them, quoted if they hold one."""

    def prepare_value(self, value: Any) -> str:
        if not isinstance(value, list | tuple):
            return value or ""
        return ", ".join(
            '"' + item.replace('"', '""') + '"' if re.search('[,"]', item) else item for item in value
        )

    def clean(self, value: Any) -> list[str]:
        rows = csv.reader(io.StringIO(super().clean(value), newline=None), skipinitialspace=True)
        return [item.strip() for row in rows for item in row if item.strip()]


class MergesField(forms.CharField):
    """Lines such as `y = yes`."""

    def prepare_value(self, value: Any) -> str:
        return "\n".join(map(" = ".join, value.items())) if isinstance(value, dict) else value or ""

    def clean(self, value: Any) -> dict[str, str]:
        merges = {}
        for line in filter(str.strip, super().clean(value).splitlines()):
            sides = [side.strip() for side in line.split(" = " if " = " in line else "=")]
            if len(sides) != 2 or not all(sides):
                raise forms.ValidationError(f"Write “{line}” as one spelling, then =, then the other.")
            merges[sides[0]] = sides[1]
        return merges


class ColumnForm(forms.Form):
    column = forms.CharField(widget=forms.HiddenInput, strip=False)
    type = forms.ChoiceField(
        required=False,
        choices=[
            ("", "Automatic"),
            *((t.value, t.value.capitalize()) for t in ColumnType),
            (IGNORED, "Ignore"),
        ],
    )
    missing = ListField(
        label="Marks for a missing cell",
        help_text="An empty cell is always missing.",
        required=False,
        initial=MISSING_MARKS,
        max_length=2000,
    )
    declared = ListField(
        label="Values that no row has",
        help_text="Commas between them. Smoothing counts them.",
        required=False,
        max_length=2000,
    )
    merged = MergesField(
        label="Spellings to merge",
        help_text="One to a line, such as y = yes.",
        required=False,
        max_length=20_000,
        widget=forms.Textarea({"rows": 2}),
    )
    exact_spellings = forms.BooleanField(label="Keep spellings such as Aa and AA apart", required=False)
    decimal_mark = forms.ChoiceField(
        required=False,
        choices=[("", "Automatic"), (".", "Point: 1,234.5"), (",", "Comma: 1.234,5")],
    )
