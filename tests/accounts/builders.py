from itertools import count

from bayeslab.accounts.models import User

PASSWORD = "prior times likelihood"
_numbers = count(1)


def make_account(username=None, **fields):
    """One that can sign in, unlike a course builder’s `make_user`."""
    username = username or f"user{next(_numbers)}"
    fields = {"email": f"{username}@example.edu", "password": PASSWORD, **fields}
    return User.objects.create_user(username, **fields)


def make_instructor(username=None, **fields):
    return make_account(username, is_instructor=True, **fields)


def make_admin(username=None, **fields):
    return make_instructor(username, is_staff=True, is_superuser=True, **fields)
