from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

from django import forms
from django.http import QueryDict

from bayeslab.courses.models import Item

MOST_COMMENT = 2_000


def comment_field(label: str, **options: Any) -> forms.CharField:
    widget = forms.Textarea({"rows": 2})
    return forms.CharField(label=label, max_length=MOST_COMMENT, widget=widget, **options)


class MarkForm(forms.Form):
    """A mark out of `full`, with its comment. `action` is "save", "keep" or "withdraw"."""

    mark = forms.DecimalField(
        min_value=0, decimal_places=2, error_messages={"required": "Give a mark."}, widget=forms.NumberInput
    )
    comment = comment_field(
        "Comment for the student", error_messages={"required": "Tell the student why, in a sentence."}
    )
    alike = forms.BooleanField(required=False)

    def __init__(
        self, data: QueryDict | None, full: Decimal | None = None, explain: bool = True, **options: Any
    ) -> None:
        super().__init__(data, **options)
        self.full = Decimal(100) if full is None else full
        self.action = next((name for name in ("keep", "withdraw") if data and name in data), "save")
        mark = self.fields["mark"]
        mark.label = "Credit (%)" if full is None else f"Points, out of {full.normalize():f}"
        mark.widget.attrs["max"] = self.full
        mark.required = self.action == "save"
        self.fields["comment"].required = self.action == "keep" or (explain and self.action == "save")

    def clean_mark(self) -> Decimal | None:
        mark: Decimal | None = self.cleaned_data["mark"]
        if mark is not None and mark > self.full:
            raise forms.ValidationError(f"Give a mark from 0 to {self.full.normalize():f}.")
        return mark

    @property
    def credit(self) -> Fraction:
        return Fraction(self.cleaned_data["mark"]) / Fraction(self.full or 1)


class AppealForm(forms.Form):
    slot = forms.ChoiceField(
        label="Which step?",
        widget=forms.RadioSelect,
        error_messages={"required": "Pick a step.", "invalid_choice": "Pick one of the steps listed."},
    )
    reason = comment_field(
        "Why should it earn more?",
        help_text="Say how you worked it out. You can ask once about each step.",
        error_messages={"required": "Say why you think that the mark is wrong."},
    )

    def __init__(self, data: QueryDict | None, steps: Sequence[tuple[str, str]]) -> None:
        super().__init__(data, initial={"slot": steps[0][0]} if len(steps) == 1 else None)
        self.fields["slot"].choices = steps  # type: ignore[attr-defined]


class VoidForm(forms.Form):
    comment = comment_field("Reason, for the audit log", required=False)


class PaperUploadForm(forms.Form):
    item = forms.TypedChoiceField(label="Question", coerce=int)
    file = forms.FileField(
        label="Table of answers",
        help_text="CSV or a workbook. Nothing is stored until you have seen the preview.",
        error_messages={"required": "Choose the file that holds the answers."},
    )

    def __init__(self, items: Sequence[Item], *data: Any) -> None:
        super().__init__(*data)
        self.fields["item"].choices = [(item.pk, str(item)) for item in items]  # type: ignore[attr-defined]


class WhosePaperForm(forms.Form):
    student = forms.CharField(
        help_text="Their student ID, username, email or full name.",
        error_messages={"required": "Say whose paper it is."},
    )
    variant = forms.CharField(label="Variant code", help_text="As printed on the paper.", required=False)


class EraseForm(forms.Form):
    username = forms.CharField(label="To confirm, type their username")

    def __init__(self, data: QueryDict | None, username: str) -> None:
        super().__init__(data)
        self.wanted = username
        self.fields["username"].help_text = f"It is “{username}”."
        self.fields["username"].widget.attrs["autocomplete"] = "off"

    def clean_username(self) -> str:
        if self.cleaned_data["username"].casefold() != self.wanted.casefold():
            raise forms.ValidationError(f"That is not their username. Type {self.wanted}.")
        return self.wanted
