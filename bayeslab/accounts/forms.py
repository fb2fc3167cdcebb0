from typing import Any

from django import forms
from django.contrib.auth import authenticate, password_validation
from django.db.models import Q
from django.http import HttpRequest

from bayeslab.accounts import throttle
from bayeslab.accounts.models import User

AS_TYPED = {"autocapitalize": "none", "spellcheck": "false"}


def _password(label: str, autocomplete: str, hint: str = "") -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(label=label, help_text=hint, strip=False, max_length=1000, widget=widget)


def _new_password(label: str) -> forms.CharField:
    return _password(label, "new-password", "At least 10 characters. A few unrelated words work well.")


def _check_strength(form: forms.BaseForm, user: User) -> None:
    if password := form.cleaned_data.get("password"):
        try:
            password_validation.validate_password(password, user)
        except forms.ValidationError as error:
            form.add_error("password", error)


def _guess(request: HttpRequest, name: str, password: str) -> User | None:
    if not throttle.may_guess(request, name):
        raise forms.ValidationError(
            "Too many wrong passwords. Wait five minutes, or ask for a link to choose a new password."
        )
    user = authenticate(request, username=name, password=password)
    if user is None:
        throttle.count_wrong_guess(request, name)
    return user


class NameForm(forms.Form):
    username = forms.CharField(
        label="Username or email",
        max_length=254,
        widget=forms.TextInput({"autocomplete": "username", "autofocus": True, **AS_TYPED}),
    )


class SignInForm(NameForm):
    password = _password("Password", "current-password")

    def __init__(self, request: HttpRequest, **options: Any) -> None:
        super().__init__(**options)
        self.request = request

    def clean(self) -> None:
        if not self.errors:
            self.user = _guess(self.request, self.cleaned_data["username"], self.cleaned_data["password"])
            if self.user is None:
                raise forms.ValidationError("That username or password is wrong. Check both and try again.")

    def get_user(self) -> User | None:
        return self.user


class AccountForm(forms.ModelForm):
    """An account's details. Usernames and emails both sign in, so neither may be another account's."""

    def _unused(self, field: str) -> str:
        text = self.cleaned_data[field]
        others = User.objects.exclude(pk=self.instance.pk)
        changed = text and field in self.changed_data
        if changed and others.filter(Q(username__iexact=text) | Q(email__iexact=text)).exists():
            raise forms.ValidationError(
                f"An account already has this {field}. Sign in to it, or use another."
            )
        return text

    def clean_username(self) -> str:
        return self._unused("username")

    def clean_email(self) -> str:
        return self._unused("email")


class NewAccountForm(AccountForm):
    name = forms.CharField(
        label="Full name", max_length=200, widget=forms.TextInput({"autocomplete": "name"})
    )
    password = _new_password("Password")

    class Meta:
        model = User
        fields = ["name", "username", "email"]
        labels = {"username": "Username", "email": "Email (optional)"}
        help_texts = {"username": "Letters, digits and . - _ with no spaces."}
        widgets = {
            "username": forms.TextInput({"autocomplete": "username", **AS_TYPED}),
            "email": forms.EmailInput({"autocomplete": "email"}),
        }

    def clean(self) -> None:
        super().clean()
        _check_strength(self, User(**{name: self.cleaned_data.get(name, "") for name in self.Meta.fields}))

    def create(self, **roles: Any) -> User:
        return User.objects.create_user(**self.cleaned_data | roles)


class PasswordForm(forms.Form):
    password = _new_password("New password")

    def __init__(self, user: User, data: Any) -> None:
        super().__init__(data)
        self.user = user

    def clean(self) -> None:
        _check_strength(self, self.user)

    def save(self) -> None:
        self.user.set_password(self.cleaned_data["password"])
        self.user.save(update_fields=["password"])


class ChangePasswordForm(PasswordForm):
    current = _password("Current password", "current-password")
    field_order = ["current", "password"]

    def __init__(self, request: HttpRequest, user: User) -> None:
        super().__init__(user, request.POST or None)
        self.request = request

    def clean_current(self) -> None:
        if _guess(self.request, self.user.username, self.cleaned_data["current"]) != self.user:
            raise forms.ValidationError("That is not your current password.")
