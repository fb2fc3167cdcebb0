from itertools import pairwise
from typing import Any

from django import forms

from ..models import Accommodation, Assignment, Enrolment
from .choices import StudentField
from .times import CourseTimeField, set_clock

# The folded parts of the form: a heading, and its fields.
FOLDS = {
    "Attempts": ("max_attempts", "attempt_penalty", "counted", "fresh_variant"),
    "Timed exam": ("time_limit", "room_code"),
    "What students see, and when": ("marks_release", "feedback_release", "solutions_release", "appeal_days"),
}


class AssignmentForm(forms.ModelForm):
    class Meta:
        model = Assignment
        fields = [
            *("title", "instructions", "opens_at", "due_at", "closes_at", "late_credit"),
            *(name for names in FOLDS.values() for name in names),
        ]
        field_classes = dict.fromkeys(("opens_at", "due_at", "closes_at"), CourseTimeField)
        widgets = {"instructions": forms.Textarea(attrs={"rows": 3})}
        labels = {"instructions": "Instructions (optional)"}
        help_texts = {
            "opens_at": "Blank: once published.",
            "due_at": "Work after this is late.",
            "closes_at": "No work after this.",
            "late_credit": "The share of any improvement that late work earns. At 50%, 6/10 on time "
            "and then 10/10 late gives 8/10.",
            "max_attempts": "Blank for no limit. A choice counts only its first answer.",
            "time_limit": "A time limit makes this an exam: nothing is marked in front of a student until "
            "release, and the lab, practice and past solutions are closed to them while they sit it.",
            "room_code": "Optional. Students must type it to start, so announce it in the room.",
            "marks_release": "In an exam, marks and feedback wait at least until nobody can submit.",
            "feedback_release": "Which blanks are right, and the mistake behind each wrong one.",
            "solutions_release": "With no closing time, solutions wait until you release them.",
            "appeal_days": "Counted from the due time or the feedback, whichever is later. 0 for none.",
        }

    def __init__(self, data: Any, instance: Assignment) -> None:
        super().__init__(data, instance=instance)
        set_clock(self, instance.course.zone)

    def folds(self) -> list[tuple[str, list[forms.BoundField], bool]]:
        """Each fold's heading, its fields, and whether it holds an error or anything but the defaults."""
        usual = Assignment()
        return [
            (
                heading,
                [self[name] for name in names],
                any(
                    name in self.errors or getattr(self.instance, name) != getattr(usual, name)
                    for name in names
                ),
            )
            for heading, names in FOLDS.items()
        ]

    def clean(self) -> None:
        data = self.cleaned_data
        dates = [name for name in ("opens_at", "due_at", "closes_at") if data.get(name)]
        for (first, earlier), (second, later) in pairwise([(name, data[name]) for name in dates]):
            if later < earlier or (later == earlier and first == "opens_at"):
                event = "opens" if first == "opens_at" else "is due"
                self.add_error(second, f"Choose a time after the assignment {event}.")
        if "time_limit" in data and data["time_limit"] is None:
            if self.instance.pk and self.instance.sittings.exists():
                self.add_error("time_limit", "Students have started this exam, so it needs a time limit.")
            elif data.get("room_code"):
                self.add_error(
                    "room_code", "A room code is for an exam. Set a time limit, or clear the code."
                )


class AccommodationForm(forms.ModelForm):
    """Sets one student's accommodation, in place of any that they have."""

    student = StudentField(Enrolment.objects.none(), empty_label="Choose a student")
    field_order = ["student"]

    class Meta:
        model = Accommodation
        fields = ["due_at", "extra_time", "excused"]
        field_classes = {"due_at": CourseTimeField}
        labels = {"excused": "Excused: leave this assignment out of their total"}
        help_texts = {
            "due_at": "Their own due time. The assignment stays open for them at least until then.",
            "extra_time": "50 turns 20 minutes into 30. For every exam at once, set it under People.",
        }

    def __init__(self, data: Any, instance: Accommodation, student_id: int) -> None:
        super().__init__(data, instance=instance, initial={"student": student_id})
        self.assignment = instance.assignment
        course = self.assignment.course
        students = course.enrolments.students().select_related("user").order_by("user__name", "pk")
        self.fields["student"].queryset = students  # type: ignore[attr-defined]
        set_clock(self, course.zone)
        if not self.assignment.is_exam:
            del self.fields["extra_time"]

    def clean_due_at(self) -> Any:
        extension, deadline = self.cleaned_data["due_at"], self.assignment.due_at or self.assignment.closes_at
        if extension and extension != self.initial["due_at"]:
            if deadline is None:
                raise forms.ValidationError("This assignment has no deadline to extend. Leave this blank.")
            if extension <= deadline:
                raise forms.ValidationError(f"Choose a time after {self.assignment.course.when(deadline)}.")
        return extension
