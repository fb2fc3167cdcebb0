"""Registering the mock LMS, and launching from it with Django's test client."""

from urllib.parse import parse_qsl, urlsplit

from django.test import Client

from bayeslab.courses.models import Enrolment
from bayeslab.lms.claims import LABEL
from bayeslab.lms.linking import label_of
from bayeslab.lms.lti.signing import key_set
from bayeslab.lms.models import Platform, ToolKey
from tests.lms.mock_lms import ISSUER, LEARNER, key_pair


def details(lms):
    return {
        "name": "Simulated LMS",
        "site_urls": lms.url,
        "issuer": ISSUER,
        "client_id": lms.client_id,
        "deployment_ids": "deployment-1",
        "auth_url": f"{lms.url}/auth",
        "token_url": f"{lms.url}/token",
        "keys_url": f"{lms.url}/keys",
        "enabled": True,
    }


def register(lms):
    ToolKey.objects.get_or_create(pk=1, defaults={"pem": key_pair("tool")[0]})
    if lms.tool == "http://testserver":  # No server is there for the LMS to ask.
        lms.registration.set_tool_key_set(key_set())
    lms.platform = Platform.objects.create(**details(lms))
    return lms


def connect(lms, course):
    ids = {"deployment_id": "deployment-1", "context_id": "context-1"}
    urls = {"members_url": f"{lms.url}/members", "line_items_url": f"{lms.url}/items"}
    return lms.platform.connections.create(course=course, **ids, **urls)


def link_to(assignment, link="link-1"):
    return {"link": link, "custom": {LABEL: label_of(assignment)}}


def begin(client, lms, sub="ada", roles=(LEARNER,), **click):
    """Go as far as the form that the LMS gives the browser to post."""
    onward = client.get(client.get(lms.click(sub, roles, **click)).url)
    assert onward.url.startswith(f"{lms.url}/auth?")
    return lms.authorise(dict(parse_qsl(urlsplit(onward.url).query)))


def finish(client, form):
    """Follow the launch's own redirects, and stop at the first that leaves them."""
    response = client.post("/lti/launch/", form)
    while response.status_code == 302 and response.url.startswith("/lti/"):
        response = client.get(response.url)
    return response


def launch(lms, sub="ada", roles=(LEARNER,), client=None, **click):
    client = client or Client()
    return finish(client, begin(client, lms, sub, roles, **click))


def enrolment_of(sub):
    return Enrolment.objects.get(user__lms_identity__sub=sub)


def member(sub, *roles, **more):
    return {"user_id": sub, "name": f"Simulated {sub}", "roles": list(roles or [LEARNER]), **more}
