from django import forms

from classifier.engine.refusal import Refusal

from .address import MOST_PASTED, MOST_TEXT, pack
from .choosing import MOST_CLASSES, targets
from .rows import read_pasted

_TOO_LONG = "That is more than a link can hold. Paste fewer rows; an instructor can add more under Datasets."


class PasteForm(forms.Form):
    text = forms.CharField(
        label="Rows",
        help_text="From a spreadsheet or a CSV file, with the columns’ names in the first row.",
        strip=False,
        max_length=MOST_TEXT,
        widget=forms.Textarea({"rows": 9, "wrap": "off", "spellcheck": "false"}),
        error_messages={"max_length": _TOO_LONG, "required": "Paste a table."},
    )

    def clean_text(self) -> str:
        """Packed for the address."""
        packed = pack(self.cleaned_data["text"].replace("\r\n", "\n"))
        if len(packed) > MOST_PASTED:
            raise forms.ValidationError(_TOO_LONG)
        try:
            table, _ = read_pasted(packed)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None
        if not targets(table):
            raise forms.ValidationError(f"Add a column for the class, with 2 to {MOST_CLASSES} categories.")
        return packed
