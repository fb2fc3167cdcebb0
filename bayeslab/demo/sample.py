"""What the demo site holds."""

from bayeslab.accounts.models import User


def build() -> tuple[User, User, User]:
    """Fill an empty site, and return its student, instructor and admin. None has a password."""
    student = User.objects.create_user("student", name="Demo student")
    instructor = User.objects.create_user("instructor", name="Demo instructor", is_instructor=True)
    admin = User.objects.create_superuser("admin", name="Demo admin", is_instructor=True)
    return student, instructor, admin
