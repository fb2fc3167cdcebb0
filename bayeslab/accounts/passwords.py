"""How passwords are stored and checked."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.hashers import Argon2PasswordHasher, make_password
from django.db.models import Q
from django.http import HttpRequest

from bayeslab.accounts.models import User
from bayeslab.prepared import prepared

_users = prepared(lambda pk: User.objects.filter(pk=pk, is_active=True))


class Hasher(Argon2PasswordHasher):
    """Argon2id at one of OWASP's recommended costs. Django's own takes 100 MB for each sign-in."""

    memory_cost = 9216
    time_cost = 4
    parallelism = 1


def accounts_called(name: str) -> list[User]:
    """The active accounts with this username or email, in any case. Rosters and LMSs may repeat an email."""
    matches = User.objects.filter(Q(username__iexact=name) | Q(email__iexact=name), is_active=True)
    return sorted(matches.order_by("pk")[:5], key=lambda user: user.username != name) if name else []


class UsernameOrEmail(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        return next(iter(_users(user_id)), None)

    def authenticate(
        self, request: HttpRequest | None, username: str | None = None, password: str | None = None, **_: Any
    ) -> User | None:
        if not (username and password):
            return None
        candidates = accounts_called(username)
        if not candidates:
            make_password(password)  # So that the time taken does not say who has an account.
        return next((user for user in candidates if user.check_password(password)), None)
