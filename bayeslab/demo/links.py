"""The demo's sign-in links. Their tokens are in its temporary folder, which no real site has."""

import json
import secrets
from collections.abc import Iterable

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from bayeslab.accounts.models import User

TOKENS = settings.DATA_DIR / "demo-links.json"


def issue(users: Iterable[User]) -> list[str]:
    tokens = {secrets.token_urlsafe(24): user.pk for user in users}
    TOKENS.write_text(json.dumps(tokens))
    return [reverse("demo:sign_in", args=[token]) for token in tokens]


@login_not_required
def sign_in(request: HttpRequest, token: str) -> HttpResponse:
    if not TOKENS.exists():
        raise Http404
    login(request, get_object_or_404(User, pk=json.loads(TOKENS.read_text()).get(token)))
    return redirect("/")
