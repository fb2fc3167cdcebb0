"""A roster as it is given, and as its preview sends it back."""

from typing import Any

from django import forms
from django.core import signing

from classifier.engine.refusal import Refusal

from ..models import Course
from ..roster.planning import plan_import
from ..roster.reading import Member, read_roster

MAX_MEGABYTES = 10


class RosterForm(forms.Form):
    file = forms.FileField(
        label="Upload a file",
        required=False,
        help_text="A gradebook export from Canvas, Moodle or Blackboard as it comes, or any CSV or workbook.",
    )
    text = forms.CharField(
        label="Or paste a list",
        required=False,
        strip=False,
        widget=forms.Textarea(attrs={"rows": 8, "spellcheck": "false"}),
        help_text="One student a line: a name, an email address, or both. For sections and IDs, start with a "
        "line of headings such as: Name, Email, Student ID, Section.",
    )

    def __init__(self, course: Course, *args: Any) -> None:
        super().__init__(*args)
        self.course = course

    def clean(self) -> None:
        file, text = self.cleaned_data.get("file"), self.cleaned_data.get("text", "")
        if self.errors:
            return
        if bool(file) == bool(text.strip()):
            raise forms.ValidationError(f"Upload a file or paste a list{', but not both' if file else ''}.")
        try:
            if file and file.size > MAX_MEGABYTES * 2**20:
                raise Refusal(f"The file is over the limit of {MAX_MEGABYTES} MB. Export fewer columns.")
            self.roster = read_roster(file.read(), file.name) if file else read_roster(text)
            self.plan = plan_import(self.course, self.roster.members)
        except Refusal as refusal:
            self.add_error("file" if file else "text", str(refusal))

    def sealed(self) -> str:
        """The members as read, for the preview to send back, so that nothing is stored before the import."""
        return signing.dumps(self.roster.members, salt=_salt(self.course), compress=True)


def unsealed(course: Course, text: str) -> list[Member]:
    try:
        return [Member(*row) for row in signing.loads(text, salt=_salt(course))]
    except signing.BadSignature:
        raise Refusal("That preview is no longer valid. Give the list again.") from None


def _salt(course: Course) -> str:
    return f"roster of course {course.pk}"
