"""What importing a roster would change. A row is only ever matched to someone already in this course."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from classifier.engine.refusal import Refusal
from classifier.tables import fold

from ..models import Course, Enrolment, Origin
from .reading import Member

# A member's field, and the enrolment's field that keeps it.
KEPT = {
    "email": "roster_email",
    "student_id": "student_id",
    "login_id": "login_id",
    "canvas_id": "canvas_id",
    "section": "section",
}
type Key = tuple[str, str]


@dataclass(frozen=True)
class Change:
    member: Member
    enrolment: Enrolment
    values: dict[str, str]
    renamed: bool

    def described(self) -> list[str]:
        enrolment = self.enrolment
        parts = ["restored"] * enrolment.dropped + [f"named {self.member.name}"] * self.renamed
        if not enrolment.on_roster:
            parts.append(
                f"matched to the account “{enrolment.user.username}”, which is already in the course"
            )
        for name, value in self.values.items():
            old = getattr(enrolment, name)
            label = Enrolment._meta.get_field(name).verbose_name  # type: ignore[union-attr]
            parts.append(f"{label} {old} → {value}" if old else f"{label} {value}")
        return parts


@dataclass
class Plan:
    new: list[Member] = field(default_factory=list)
    changed: list[Change] = field(default_factory=list)
    unchanged: list[Member] = field(default_factory=list)
    staff: list[Member] = field(default_factory=list)
    # Students of the course whom the list leaves out.
    absent: list[Enrolment] = field(default_factory=list)


def plan_import(course: Course, members: Iterable[Member]) -> Plan:
    enrolments = list(course.enrolments.select_related("user").order_by("user__name", "pk"))
    index = _index(enrolments)
    plan = Plan()
    matched: dict[int, Member] = {}
    for member in _distinct(members):
        enrolment = _match(member, index)
        if enrolment is None:
            plan.new.append(member)
        elif (other := matched.setdefault(enrolment.pk, member)) is not member:
            raise Refusal(
                f"Rows {other.line} and {member.line} both match {enrolment}. Remove or correct one."
            )
        elif enrolment.is_staff:
            plan.staff.append(member)
        elif (change := _change(member, enrolment)).described():
            plan.changed.append(change)
        else:
            plan.unchanged.append(member)
    plan.absent = [each for each in enrolments if not (each.pk in matched or each.is_staff or each.dropped)]
    return plan


def match_members(course: Course, members: Iterable[Member]) -> dict[Member, Enrolment | None]:
    """The current student whom an import would take each member for."""
    index = _index(list(course.enrolments.students().select_related("user")))
    return {member: _match(member, index) for member in members}


def _keys(canvas_id: str, student_id: str, *logins: str) -> list[Key]:
    """The surest first. Addresses and usernames are one kind, as Canvas's logins are often addresses."""
    keys = [
        ("Canvas ID", canvas_id),
        ("student ID", student_id),
        *(("address or username", each) for each in logins),
    ]
    return [(kind, fold(value)) for kind, value in keys if value]


def _member_keys(member: Member) -> list[Key]:
    return _keys(member.canvas_id, member.student_id, member.login_id, member.email)


def _index(enrolments: list[Enrolment]) -> dict[Key, list[Enrolment]]:
    index = defaultdict(list)
    for each in enrolments:
        keys = _keys(each.canvas_id, each.student_id, each.login_id, each.roster_email)
        # Students choose their own account's details, so those count only until the roster says who they are.
        if not keys and each.origin != Origin.MADE:
            keys = _keys("", "", each.user.username, each.user.email)
        elif not keys:
            keys = [("name alone", fold(each.user.name))]
        for key in {*keys, ("name", fold(each.user.name))}:
            index[key].append(each)
    return index


def _match(member: Member, index: dict[Key, list[Enrolment]]) -> Enrolment | None:
    keys = _member_keys(member)
    if member.name:
        keys.append(("name alone" if keys else "name", fold(member.name)))
    for key in keys:
        found = index.get(key, [])
        # A place on the roster outranks an account that merely claims the same address.
        found = [each for each in found if each.on_roster] or found
        if len(found) > 1:
            raise Refusal(
                f"Row {member.line} matches {len(found)} people in the course by “{key[1]}”. "
                "Give the right one a student ID under People, and put it in the list too."
            )
        if found:
            return found[0]
    return None


def _distinct(members: Iterable[Member]) -> Iterable[Member]:
    """One member for each student, who may be listed once for each of their sections."""
    people: dict[int, Member] = {}
    places: dict[Key, int] = {}
    for place, member in enumerate(members):
        keys = _member_keys(member) or [("name", fold(member.name))]
        shared = next((key for key in keys if key in places), None)
        if shared is None:
            people[place] = member
            places.update(dict.fromkeys(keys, place))
            continue
        first = people[places[shared]]
        if fold(first.name) != fold(member.name) or _member_keys(first) != keys:
            raise Refusal(
                f"Rows {first.line} and {member.line} have the same {shared[0]}, “{shared[1]}”. "
                "Remove one, or give each student their own email address or ID."
            )
        if member.section and member.section not in first.section.split(", "):
            sections = ", ".join(filter(None, (first.section, member.section)))
            people[places[shared]] = first._replace(section=sections[:200])
    return people.values()


def _change(member: Member, enrolment: Enrolment) -> Change:
    values = {
        kept: value
        for given, kept in KEPT.items()
        if (value := getattr(member, given)) and value != getattr(enrolment, kept)
    }
    renamed = enrolment.is_unclaimed and member.name not in ("", enrolment.user.name)
    return Change(member, enrolment, values, renamed)
