from collections.abc import Iterable

from django.db import transaction

from bayeslab.accounts.models import User

from ..models import Course, Enrolment, Origin
from ..people import make_accounts
from .planning import KEPT, Change, Plan, plan_import
from .reading import Member


@transaction.atomic
def import_roster(course: Course, members: Iterable[Member], drop_absent: bool = False) -> Plan:
    """Bring the course into line with a roster. A new student always gets a new account."""
    course.has_roster = True
    # This write comes first because it locks the course: a double click imports once.
    course.save(update_fields=["has_roster"])
    plan = plan_import(course, members)
    users = make_accounts([(each.label, each.login_id or each.email or each.label) for each in plan.new])
    Enrolment.objects.bulk_create(
        Enrolment(
            course=course,
            user=user,
            on_roster=True,
            origin=Origin.MADE,
            **{kept: getattr(member, given) for given, kept in KEPT.items()},
        )
        for member, user in zip(plan.new, users, strict=True)
    )
    _update(plan.changed)
    if drop_absent:
        Enrolment.objects.filter(pk__in=[each.pk for each in plan.absent]).update(dropped=True)
    return plan


def _update(changes: list[Change]) -> None:
    for change in changes:
        for name, value in {**change.values, "on_roster": True, "dropped": False}.items():
            setattr(change.enrolment, name, value)
    # An upsert, because bulk_update takes seconds over thousands of rows.
    Enrolment.objects.bulk_create(
        [change.enrolment for change in changes],
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=[*KEPT.values(), "on_roster", "dropped"],
    )
    renamed = [User(pk=each.enrolment.user_id, name=each.member.name) for each in changes if each.renamed]
    User.objects.bulk_update(renamed, ["name"], batch_size=200)
