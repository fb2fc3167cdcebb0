from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView, redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme

from bayeslab.accounts import forms, links, throttle
from bayeslab.accounts.models import User
from bayeslab.accounts.passwords import accounts_called


class SignIn(LoginView):
    form_class = forms.SignInForm  # type: ignore[assignment]
    template_name = "accounts/sign_in.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(**context, may_register=settings.REGISTRATION)

    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        throttle.remember_browser(response, form.cleaned_data["username"])
        return response


@login_not_required
def admin_sign_in(request: HttpRequest) -> HttpResponse:
    """Stands in for Django's admin login, which has no throttle."""
    if not request.user.is_authenticated:
        return redirect_to_login(request.GET.get("next", "/admin/"))
    if not request.user.is_staff:
        raise PermissionDenied("These pages are for the site's admins.")
    return redirect("admin:index")


def _create(request: HttpRequest, form: forms.NewAccountForm, **roles: bool) -> bool:
    if not form.is_valid():
        return False
    try:
        with transaction.atomic():
            user = form.create(**roles)
    except IntegrityError:
        form.add_error("username", "This username has just been taken. If that was you, sign in.")
        return False
    login(request, user)
    return True


@login_not_required
def register(request: HttpRequest) -> HttpResponse:
    if not settings.REGISTRATION:
        raise PermissionDenied("Accounts on this site are made by instructors. Ask yours for a set-up link.")
    form = forms.NewAccountForm(request.POST or None)
    limit = throttle.Limit(f"accounts from {throttle.address_of(request)}", 2000, throttle.HOUR)
    if form.is_bound and limit.reached():
        form.add_error(None, "Too many accounts have been made from this network. Try again in an hour.")
    if _create(request, form, self_registered=True):
        limit.count()
        onward = request.GET.get("next", "")
        return HttpResponseRedirect(onward if url_has_allowed_host_and_scheme(onward, None) else "/")
    return render(request, "accounts/register.html", {"form": form})


def _dead_link(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/dead_link.html", status=410)


@login_not_required
def first_admin(request: HttpRequest, token: str) -> HttpResponse:
    if not links.may_create_admin(token):
        return _dead_link(request)
    form = forms.NewAccountForm(request.POST or None)
    if _create(request, form, is_superuser=True, is_staff=True, is_instructor=True):
        messages.success(request, "You are this site's admin. Add an instructor, or start a course.")
        return redirect("/")
    return render(request, "accounts/first_admin.html", {"form": form})


@login_not_required
def set_up(request: HttpRequest, token: str) -> HttpResponse:
    if (user := links.owner_of(token)) is None:
        return _dead_link(request)
    form = forms.PasswordForm(user, request.POST or None)
    if form.is_valid():
        form.save()
        login(request, user)
        messages.success(request, f"Your password is set. Next time, sign in as {user.username}.")
        return redirect("/")
    return render(request, "accounts/set_up.html", {"form": form})


@login_not_required
def forgotten(request: HttpRequest) -> HttpResponse:
    form = forms.NameForm(request.POST or None)
    if asked := links.can_email() and form.is_valid():
        for user in accounts_called(form.cleaned_data["username"]):
            limit = throttle.Limit(f"emails to {user.pk}", 3, throttle.HOUR)
            if user.email and not limit.reached():
                limit.count()
                links.send_links([user], None, links.site_url(request))
    context = {"form": form, "can_email": links.can_email(), "asked": asked}
    return render(request, "accounts/forgotten.html", context)


def password(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    form = forms.ChangePasswordForm(request, request.user)
    if form.is_valid():
        form.save()
        update_session_auth_hash(request, request.user)
        messages.success(request, "Your password is changed, and your other browsers are signed out.")
        return redirect("/")
    return render(request, "accounts/password.html", {"form": form})
