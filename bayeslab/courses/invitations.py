"""Links at which a course's people choose a password, and which accounts an instructor may make one for."""

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, QuerySet
from django.dispatch import receiver
from django.urls import reverse

from bayeslab.accounts import links
from bayeslab.accounts.models import User

from .models import Enrolment, Origin, Role


def within_reach(enrolments: QuerySet[Enrolment]) -> QuerySet[Enrolment]:
    """Those that an instructor may make a link for: whoever holds it can sign in as them."""
    return course_only(enrolments).filter(dropped=False)


def course_only(enrolments: QuerySet[Enrolment]) -> QuerySet[Enrolment]:
    """Those whose account is of no use outside the course.

    The course made the account, or its owner brought it. One that staff added is never theirs.
    """
    elsewhere = Enrolment.objects.filter(user=OuterRef("user")).exclude(pk=OuterRef("pk"))
    return enrolments.filter(
        ~Exists(elsewhere),
        origin__in=[Origin.MADE, Origin.JOINED],
        user__is_instructor=False,
        user__is_staff=False,
        user__is_superuser=False,
    )


@receiver(links.link_opened)
def refuse_out_of_reach(user: User, issued_by: User | None, **_: object) -> None:
    """Judge a link when it is used, since the account may have joined another course after it was made."""
    if issued_by is None or issued_by.is_superuser:
        return
    taught = issued_by.enrolments.filter(role=Role.INSTRUCTOR, dropped=False).values("course")
    if not within_reach(user.enrolments.filter(course__in=taught)).exists():
        raise PermissionDenied(
            "This link no longer works, because the account is no longer in that instructor’s course alone. "
            "Use “Forgotten your password?” on the sign-in page, or ask this site’s admin."
        )


def link_for(enrolment: Enrolment, issued_by: User, site: str) -> str:
    return site + reverse("courses:invitation", args=[links.setup_token(enrolment.user, issued_by)])


def email_of(enrolment: Enrolment) -> str:
    return enrolment.user.email or enrolment.roster_email
