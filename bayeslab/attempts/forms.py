from django import forms
from django.http import QueryDict

from bayeslab.courses import rules
from bayeslab.courses.models import Assignment


class RoomCodeForm(forms.Form):
    room_code = forms.CharField(
        max_length=100,
        help_text="Your invigilator will give it to you.",
        error_messages={"required": "Type the code that your invigilator gave you."},
        widget=forms.TextInput(attrs={"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}),
    )

    def __init__(self, exam: Assignment, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.exam = exam
        if not exam.room_code.strip():
            del self.fields["room_code"]

    def clean_room_code(self) -> str:
        typed: str = self.cleaned_data["room_code"]
        if not rules.room_code_matches(self.exam, typed):
            raise forms.ValidationError("That is not this exam’s code. Check it with your invigilator.")
        return typed


class MinutesForm(forms.Form):
    minutes = forms.IntegerField(label="Minutes to add", min_value=1, max_value=1440, initial=5)
