"""Naming a course, an assignment or a question on the command line."""

from typing import Any

from django.core.management import CommandError
from django.db.models import QuerySet

from bayeslab.courses.views.pages import number


def named(records: QuerySet[Any], typed: str) -> Any:
    """By the number in its address, or by its title if no other shares that."""
    found = records.filter(pk=number(typed)) or records.filter(title__iexact=typed)
    if len(found) == 1:
        return found[0]
    choices = "".join(f"\n  {record.pk}  {record}" for record in found or records.order_by("pk"))
    advice = f"Give one of these numbers:{choices}" if choices else "Create one on the site first."
    cause = "More than one" if found else "No"
    raise CommandError(f"{cause} {records.model._meta.verbose_name} is called “{typed}”. {advice}")
