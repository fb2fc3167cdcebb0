from typing import Any

from django import forms

from classifier.engine.numbers import figures
from classifier.tables import find

from .blackboard import Download, Target
from .gradebook import Gradebook, plain


class DownloadForm(forms.Form):
    file = forms.FileField(
        label="Your download from Blackboard", help_text="Comma-separated or tab-separated, just as it came."
    )


class TargetsForm(forms.Form):
    """Which of the download's columns each assignment goes in. It starts from those of the same name."""

    def __init__(self, book: Gradebook, download: Download, data: Any = None) -> None:
        super().__init__(data)
        self.targets = {str(each.at): each for each in download.targets}
        choices = [
            (at, f"{each.title} (out of {figures(each.possible, 8)})") for at, each in self.targets.items()
        ]
        titles = [each.title for each in download.targets]
        for column in book.columns:
            namesake = find(column.title, titles)
            self.fields[str(column.pk)] = forms.ChoiceField(
                label=f"{column.title} (out of {plain(column.possible)})",
                choices=[("", "Leave out"), *choices],
                initial=next((at for at, each in self.targets.items() if each.title == namesake), ""),
                required=False,
            )

    def clean(self) -> None:
        taken = set()
        for name, at in list(self.cleaned_data.items()):
            if at and at in taken:
                self.add_error(
                    name, "Another assignment already goes in that column. Choose a different one."
                )
            taken.add(at)
        if not any(taken):
            raise forms.ValidationError("Choose a column for at least one assignment.")

    def chosen(self) -> dict[int, Target]:
        return {int(name): self.targets[at] for name, at in self.cleaned_data.items() if at}
