"""What an LMS says about a person, a course and a link, in our own terms."""

from dataclasses import asdict, dataclass
from typing import Any, Self
from urllib.parse import urlsplit

from django.conf import settings

from bayeslab.courses.models import Role
from bayeslab.environment import LOOPBACK
from classifier.engine.refusal import Refusal
from classifier.storable import storable

LTI = "https://purl.imsglobal.org/spec/lti/claim/"
DEEP_LINKING = "https://purl.imsglobal.org/spec/lti-dl/claim/"
GRADES = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"
ROSTER = "https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice"
MEMBERSHIP = "http://purl.imsglobal.org/vocab/lis/v2/membership"
LABEL = "bayeslab_assignment"


@dataclass(frozen=True)
class Person:
    sub: str
    name: str
    email: str
    student_id: str
    # Empty for someone with no place in the course, such as an observer.
    role: str


@dataclass(frozen=True)
class Message:
    """A verified launch. One with a `return_url` asks for deep linking; any other has a `resource_id`."""

    person: Person
    deployment_id: str
    context_id: str
    context_title: str
    resource_id: str
    label: str
    line_item_url: str
    line_items_url: str
    members_url: str
    return_url: str
    return_data: Any
    accepts_many: bool

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        return cls(**{**stored, "person": Person(**stored["person"])})


def is_safe_url(url: str) -> bool:
    """Whether tokens and grades may go there. Plain HTTP is only for a trial on one computer."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    trial = parts.hostname in LOOPBACK and not settings.SECURE_SSL_REDIRECT
    return bool(parts.hostname) and (parts.scheme == "https" or (parts.scheme == "http" and trial))


def text(value: object) -> str:
    return storable(str(value)) if isinstance(value, str | int) else ""


def role_of(roles: object) -> str:
    """Only roles in the course count: an instructor of the institution may be a student in this one."""
    held = {text(role).removeprefix(MEMBERSHIP).lstrip("#/") for role in roles} if type(roles) is list else ()
    principal = {role.partition("#")[0] for role in held}
    # Canvas sends an assistant's sub-role together with plain Instructor.
    if any(role.startswith(("Instructor#TeachingAssistant", "Instructor#Grader")) for role in held):
        return Role.ASSISTANT
    if "Instructor" in principal:
        return Role.INSTRUCTOR
    return Role.STUDENT if "Learner" in principal else ""


def _person(details: dict[str, Any], sub: str, student_id: object, role: str) -> Person:
    name = (
        text(details.get("name")) or f"{text(details.get('given_name'))} {text(details.get('family_name'))}"
    )
    return Person(sub, name.strip()[:200], text(details.get("email"))[:254], text(student_id)[:200], role)


def _id(value: object, what: str) -> str:
    if not 0 < len(found := text(value)) <= 255:
        raise Refusal(f"The LMS did not say which {what} this is.")
    return found


def read_member(member: dict[str, Any]) -> Person:
    role = role_of(member.get("roles")) if member.get("status", "Active") == "Active" else ""
    return _person(member, _id(member.get("user_id"), "person"), member.get("lis_person_sourcedid"), role)


def read_launch(claims: dict[str, Any]) -> Message:
    def part(name: str) -> dict[str, Any]:
        return found if isinstance(found := claims.get(name), dict) else {}

    kind = claims.get(LTI + "message_type")
    picking = kind == "LtiDeepLinkingRequest"
    if claims.get(LTI + "version") != "1.3.0" or not (picking or kind == "LtiResourceLinkRequest"):
        raise Refusal("BayesLab takes only LTI 1.3 resource links and deep linking requests.")
    asked = part(DEEP_LINKING + "deep_linking_settings") if picking else {}
    return_url = text(asked.get("deep_link_return_url"))
    if picking and not (is_safe_url(return_url) and "ltiResourceLink" in str(asked.get("accept_types"))):
        raise Refusal(
            "The LMS cannot take a link to an assignment here. Add it as an assignment or activity."
        )
    sub, role = _id(claims.get("sub"), "person"), role_of(claims.get(LTI + "roles"))
    context = part(LTI + "context")
    return Message(
        person=_person(claims, sub, part(LTI + "lis").get("person_sourcedid"), role),
        deployment_id=_id(claims.get(LTI + "deployment_id"), "deployment"),
        context_id=_id(context.get("id"), "course"),
        context_title=text(context.get("title") or context.get("label"))[:200],
        resource_id="" if picking else _id(part(LTI + "resource_link").get("id"), "link"),
        label=text(part(LTI + "custom").get(LABEL)),
        line_item_url=text(part(GRADES).get("lineitem")),
        line_items_url=text(part(GRADES).get("lineitems")),
        members_url=text(part(ROSTER).get("context_memberships_url")),
        return_url=return_url,
        return_data=asked.get("data"),
        accepts_many=asked.get("accept_multiple") in (True, "true"),
    )
