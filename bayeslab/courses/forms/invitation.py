from typing import Any

from bayeslab.accounts.forms import NewAccountForm
from bayeslab.accounts.models import User

from ..invitations import email_of
from ..models import Enrolment


class SetUpForm(NewAccountForm):
    """The owner confirms the address themselves, so password resets never go to one that only staff chose."""

    def __init__(self, enrolment: Enrolment, data: Any) -> None:
        super().__init__(data, instance=enrolment.user)
        self.offered = email_of(enrolment)
        self.fields["email"].help_text = "Check that it is yours: links to reset your password go here."
        del self.fields["name"]
        if not self.is_bound:
            self.initial["email"] = self.offered

    def set_up(self) -> User:
        user = self.instance
        user.self_registered |= user.email not in ("", self.offered) or "username" in self.changed_data
        user.set_password(self.cleaned_data["password"])
        user.save(update_fields=["username", "email", "password", "self_registered"])
        return user
