from typing import Any

from django import forms
from django.db.models import Q

from bayeslab.accounts.passwords import accounts_called

from ..models import Course, Enrolment, Role
from .choices import StudentField


class PersonForm(forms.ModelForm):
    class Meta:
        model = Enrolment
        fields = [
            "role",
            "section",
            "extra_time",
            "on_roster",
            "student_id",
            "login_id",
            "canvas_id",
            "roster_email",
        ]
        labels = {"on_roster": "On the roster"}
        help_texts = {
            "role": "Assistants review work and see grades, but cannot change questions or the course.",
            "extra_time": "50 turns a 20-minute exam into 30 minutes, and closes it 10 minutes later.",
        }


class HandOverForm(forms.Form):
    place = StudentField(
        Enrolment.objects.none(), label="Their place on the roster", empty_label="Choose a name"
    )

    def __init__(self, course: Course, data: Any = None) -> None:
        super().__init__(data)
        self.places = course.enrolments.students().unclaimed().select_related("user").order_by("user__name")
        self.fields["place"].queryset = self.places  # type: ignore[attr-defined]


class StaffForm(forms.Form):
    """Names an existing account, or else describes a new one."""

    account = forms.CharField(label="Username or email", max_length=254)
    name = forms.CharField(
        label="Name, if they have no account yet",
        max_length=200,
        required=False,
        help_text="With a name, a new account is made, and you get a set-up link for it.",
    )
    role = forms.ChoiceField(choices=Role.choices[1::-1], widget=forms.RadioSelect, initial=Role.ASSISTANT)

    def __init__(self, course: Course, data: Any) -> None:
        super().__init__(data)
        self.staff = course.enrolments.active().exclude(role=Role.STUDENT)

    def clean(self) -> None:
        data = self.cleaned_data
        if "account" not in data:
            return
        typed = data["account"]
        users = list(accounts_called(typed))
        if self.staff.filter(Q(user__in=users) | Q(roster_email__iexact=typed)).exists():
            self.add_error("account", "They are on the staff already. Change their role under People.")
        elif data.get("name"):
            try:
                forms.EmailField().clean(typed)
            except forms.ValidationError:
                self.add_error("account", "For a new account, enter their email address.")
        elif len(users) == 1:
            data["user"] = users[0]
        elif users:
            self.add_error("account", "Several accounts have that address. Enter their username.")
        else:
            self.add_error("account", "No account matches. Check it, or give their name to make one.")
