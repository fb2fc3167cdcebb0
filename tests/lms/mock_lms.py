"""An LMS on loopback. lti1p3platform does its handshake and tokens; the gradebook is our own, and strict."""

import json
import re
import threading
import time
from datetime import datetime
from functools import cache
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import jwt
from jwcrypto.jwk import JWK
from lti1p3platform.ltiplatform import LTI1P3PlatformConfAbstract
from lti1p3platform.message_launch import LTIAdvantageMessageLaunchAbstract
from lti1p3platform.oidc_login import OIDCLoginAbstract
from lti1p3platform.registration import Registration

ISSUER = "https://lms.example.edu"
CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
MEMBERSHIP = "http://purl.imsglobal.org/vocab/lis/v2/membership"
LEARNER, INSTRUCTOR = f"{MEMBERSHIP}#Learner", f"{MEMBERSHIP}#Instructor"
SCOPES = {
    "scores": "https://purl.imsglobal.org/spec/lti-ags/scope/score",
    "items": "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem.readonly",
    "members": "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly",
}


@cache
def key_pair(name):
    key = JWK.generate(kty="RSA", size=2048)
    return key.export_to_pem(private_key=True, password=None).decode(), key.export_to_pem().decode()


class Config(LTI1P3PlatformConfAbstract):
    def init_platform_config(self, registration):
        self._registration = registration

    def get_registration_by_params(self):
        return self._registration


class Login(OIDCLoginAbstract):
    def set_lti_message_hint(self, hint):
        self._lti_message_hint = hint

    def get_redirect(self, url):
        return url


class Launcher(LTIAdvantageMessageLaunchAbstract):
    def render_launch_form(self, launch_data):
        return launch_data


class Gradebook:
    """Takes scores as Canvas or Moodle is documented to. `faults` collects what neither should be sent."""

    def __init__(self):
        self.like = "canvas"
        self.scores, self.stamps, self.attempts, self.submitted = {}, {}, {}, {}
        self.not_students, self.published = set(), True
        self.posts, self.faults = [], []

    def take(self, column, content_type, score):
        self.posts.append(score)
        key, canvas = (column, score["userId"]), self.like == "canvas"
        if content_type != "application/vnd.ims.lis.v1.score+json":
            self.faults.append(f"content type {content_type}")
        if not re.fullmatch(r"[\d-]{10}T[\d:]{8}\.\d{3}[+-]\d\d:\d\d", score["timestamp"]):
            self.faults.append(f"timestamp {score['timestamp']}")
        if "activityProgress" not in score or ("scoreGiven" in score and score["scoreMaximum"] <= 0):
            self.faults.append(f"score {score}")
        if score["userId"] in self.not_students or not self.published:
            return (422 if canvas else 400), {"errors": "<b>User</b> not found in course or is not a student"}
        stamp, last = datetime.fromisoformat(score["timestamp"]).timestamp(), self.stamps.get(key, 0)
        if stamp < last if canvas else int(stamp) <= int(last):
            return (400 if canvas else 409), {"errors": "Timestamp is not later"}
        self.stamps[key] = stamp
        graded = (
            "scoreGiven" in score and "scoreMaximum" in score and score["gradingProgress"] == "FullyGraded"
        )
        self.scores[key] = (score["scoreGiven"], score["scoreMaximum"]) if graded else None
        extension = score.get("https://canvas.instructure.com/lti/submission", {})
        self.attempts[key] = max(self.attempts.get(key, 0) + extension.get("new_submission", True), 1)
        self.submitted[key] = score.get("submission", {}).get("submittedAt")
        return 200, {}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        url = urlsplit(self.path)
        status, content, *headers = self.server.lms.answer(
            url.path, dict(parse_qsl(url.query)), self.headers, body
        )
        page = isinstance(content, str)
        self.send_response(status)
        self.send_header("Content-Type", "text/html" if page else "application/json")
        for name, value in headers:
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write((content if page else json.dumps(content)).encode())

    do_POST = do_GET

    def log_message(self, *args):
        pass


class MockLms:
    def __init__(self, tool="http://testserver", client_id="client-1", host="127.0.0.1"):
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.server.lms, self.server.handle_error = self, lambda *args: None
        self.url, self.tool, self.client_id = f"http://{host}:{self.server.server_port}", tool, client_id
        self.registration = (
            Registration().set_iss(ISSUER).set_client_id(client_id).set_deployment_id("deployment-1")
        )
        self.registration.set_oidc_login_url(f"{tool}/lti/login/").set_tool_key_set_url(f"{tool}/lti/keys/")
        self.registration.set_launch_url(f"{tool}/lti/launch/").set_deeplink_launch_url(f"{tool}/lti/launch/")
        self.use_key("first")
        self.config = Config(registration=self.registration)
        self.gradebook = Gradebook()
        self.clicks, self.picked, self.members, self.items, self.calls = [], [], [], [], []
        self.tokens = {}
        # Answers to give to the next requests whose path ends so, before behaving again.
        self.upsets = {}
        self.delay = 0

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.server.shutdown()
        self.server.server_close()

    def use_key(self, name):
        private, public = key_pair(name)
        self.registration.set_platform_private_key(private).set_platform_public_key(public)

    def click(self, sub, roles=(LEARNER,), **details):
        """The address at which the tool's login begins."""
        self.clicks.append({"sub": sub, "roles": list(roles), **details})
        login = Login(None, self.config)
        login.set_lti_message_hint(f"click {len(self.clicks)}")
        return login.initiate_login(sub)

    def column(self, link):
        return f"{self.url}/items/{link}?type_id=7"

    def authorise(self, query):
        """The form that the browser is to post to the tool."""
        assert (query["response_type"], query["response_mode"]) == ("id_token", "form_post")
        assert (query["scope"], query["prompt"]) == ("openid", "none")
        assert query["redirect_uri"] == f"{self.tool}/lti/launch/"
        click = self.clicks[int(query["lti_message_hint"].split()[1]) - 1]
        assert query["login_hint"] == click["sub"]
        launcher = Launcher(SimpleNamespace(get_data=query), self.config)
        launcher.set_user_data(click["sub"], click["roles"], f"Simulated {click['sub']}", click.get("email"))
        launcher.set_launch_context_claim(click.get("context", "context-1"), context_title="Machine Learning")
        launcher.set_nrps(f"{self.url}/members")
        link = click.get("link")
        launcher.set_ags(f"{self.url}/items", link and self.column(link))
        launcher.set_resource_link_claim(link or "menu")
        launcher.set_custom_parameters_claim(click.get("custom", {}))
        launcher.set_extra_claims(click.get("claims", {}))
        if click.get("picking"):
            launcher.set_dl(f"{self.url}/picked", extra_data={"form": 7})
        return launcher.lti_launch()

    def answer(self, path, query, headers, body):
        name = path.rpartition("/")[2]
        self.calls.append(name)
        time.sleep(self.delay)
        if self.upsets.get(name):
            return self.upsets[name].pop(0)
        if not headers.get("User-Agent", "").startswith(("BayesLab", "Mozilla")):
            return 403, "No User-Agent"
        if name in SCOPES:
            if self.tokens.get(headers.get("Authorization")) != SCOPES[name]:
                return 401, {"error": "invalid token"}
            return self.serve(name, path, query, headers, body)
        match name:
            case "keys":
                return 200, self.config.get_jwks()
            case "token":
                return self.grant(dict(parse_qsl(body)))
            case "auth":
                form = self.authorise(query)
                fields = "".join(
                    f'<input type="hidden" name="{n}" value="{form[n]}">' for n in ("state", "id_token")
                )
                submit = "<script>document.forms[0].submit()</script>"
                return 200, f'<form method="post" action="{form["launch_url"]}">{fields}</form>{submit}'
            case "picked":
                self.picked = self.config.validate_deeplinking_resp(dict(parse_qsl(body)))
                return 200, "<h1>Link saved</h1>"
            case "course":
                url = escape(query["tool"])
                frame = f'<iframe title="Tool" src="{url}" style="width: 96vw; height: 92vh"></iframe>'
                return 200, frame if "framed" in query else f'<a href="{url}" target="_blank">Open</a>'
        return 404, "Not found"

    def grant(self, form):
        jwt.decode(form["client_assertion"], options={"verify_signature": False, "verify_exp": True})
        claims = self.config.tool_validate_and_decode(form["client_assertion"])
        if (claims["sub"], claims["aud"]) != (self.client_id, f"{self.url}/token"):
            return 400, {"error": "invalid_client"}
        granted = self.config.get_access_token(form)
        granted["access_token"] += f".{len(self.calls)}"
        self.tokens[f"Bearer {granted['access_token']}"] = granted["scope"]
        return 200, granted

    def serve(self, name, path, query, headers, body):
        if name == "scores":
            if query != {"type_id": "7"}:
                return 404, "The line item's query was lost"
            return self.gradebook.take(path.split("/")[2], headers["Content-Type"], json.loads(body))
        everything, start = getattr(self, name), int(query.get("Start", 0))
        page = everything[start : start + 2]
        more = [("Link", f'<{self.url}/{name}?Start={start + 2}>; rel="next"')] * (
            start + 2 < len(everything)
        )
        return 200, {"members": page} if name == "members" else page, *more
