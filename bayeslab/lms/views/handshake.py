"""From a click in the LMS to a signed-in browser: login, onward, (the LMS), launch, enter."""

import logging
from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import urlencode

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from bayeslab.accounts.links import site_url
from bayeslab.headers import partition_cookies
from classifier.engine.refusal import Refusal

from .. import launching, linking
from ..forms import LoginForm
from ..middleware import FRAME_COOKIE, PARTITIONED
from ..models import Launch, Platform

type View = Callable[..., HttpResponse]
# An ordinary cookie. It comes back in a window or a frame of the same site, but not in another site's frame.
PROBE = "lti-probe"

log = logging.getLogger(__name__)


def notice(request: HttpRequest, heading: str, text: str, status: int = 200) -> HttpResponse:
    return render(request, "lms/notice.html", {"heading": heading, "text": text}, status=status)


def launch_step(view: View) -> View:
    """A page that the launch itself guards, and that explains a `Refusal`."""

    @wraps(view)
    def explaining(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return view(request, **arguments)
        except Refusal as refusal:
            log.info("launch refused: %r", str(refusal))
            return notice(request, "BayesLab could not be opened", str(refusal), 403)

    return login_not_required(explaining)


@login_not_required
def keys(request: HttpRequest) -> HttpResponse:
    from ..lti.signing import key_set

    return JsonResponse(key_set())


def _hints(request: HttpRequest) -> dict[str, str]:
    form = LoginForm(request.POST or request.GET)
    if not form.is_valid():
        raise Refusal("This address is for an LMS to call, and the call was incomplete.")
    return {name: value for name, value in form.cleaned_data.items() if value}


def _platform(hints: dict[str, str]) -> Platform:
    found = [
        platform
        for platform in Platform.objects.filter(issuer=hints["iss"], enabled=True)
        if hints.get("client_id", platform.client_id) == platform.client_id
    ]
    if len(found) > 1:
        found = [each for each in found if hints.get("lti_deployment_id") in each.deployment_ids.split()]
    if len(found) != 1:
        raise Refusal("This LMS is not registered with BayesLab, or has been switched off.")
    return found[0]


@csrf_exempt
@launch_step
def login(request: HttpRequest) -> HttpResponse:
    hints = _hints(request)
    launch = Launch.objects.create(platform=_platform(hints))
    response = HttpResponseRedirect(reverse("lms:onward", args=[launch.state], query=hints))
    launching.remember(response, launch)
    partition_cookies(request)
    return response


@launch_step
def onward(request: HttpRequest, state: str) -> HttpResponse:
    """Go to the LMS only if the cookie was kept, since its hint may be good for one try alone."""
    launch, hints = launching.recent(state, launching.HANDSHAKE_LIFE), _hints(request)
    if not launching.began_here(request, launch):
        return render(request, "lms/new_window.html", {"hints": hints})
    query = {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": launch.platform.client_id,
        "redirect_uri": site_url(request) + reverse("lms:launch"),
        "state": launch.state,
        "nonce": launch.nonce,
        **{name: value for name, value in hints.items() if name.endswith("_hint")},
    }
    url = launch.platform.auth_url
    return HttpResponseRedirect(f"{url}{'&' if '?' in url else '?'}{urlencode(query)}")


@csrf_exempt
@launch_step
def launch(request: HttpRequest) -> HttpResponse:
    from ..lti.verifying import verify

    if "id_token" not in request.POST:
        raise Refusal("The LMS did not say who you are. You may have been signed out of it.")
    begun = launching.in_progress(request, request.POST.get("state", ""))
    launching.accept(begun, verify(begun, request.POST["id_token"], site_url(request)))
    # The browser keeps its session's cookie back from another site's POST, but sends it with this GET.
    response = redirect("lms:enter", begun.state)
    if request.COOKIES.get(FRAME_COOKIE) != PARTITIONED:
        response.set_cookie(PROBE, "1", launching.HANDSHAKE_LIFE, samesite="Lax", httponly=True)
    return response


@launch_step
def enter(request: HttpRequest, state: str) -> HttpResponse:
    begun = launching.in_progress(request, state)
    partitioned = PROBE not in request.COOKIES
    if partitioned:
        partition_cookies(request)
    if begun.user_id is None or begun.user_id != request.user.pk:
        launching.sign_in(request, launching.admit(begun))
    response = redirect("lms:arrive", state)
    if partitioned or request.headers.get("Sec-Fetch-Dest") != "document":
        response.set_cookie(FRAME_COOKIE, PARTITIONED if partitioned else "same-site", httponly=True)
    return response


@csrf_exempt
@launch_step
@require_POST
def window(request: HttpRequest, state: str) -> HttpResponse:
    """Open the course outside the frame. The CSRF cookie stays inside, so the origin stands in for it."""
    begun = launching.recent(state, launching.SESSION_LIFE)
    if request.headers.get("Origin") != site_url(request):
        raise Refusal("That did not come from a page of BayesLab.")
    if begun.user_id is None or begun.user_id != request.user.pk:
        launching.sign_in(request, launching.redeem(begun, request.POST.get("ticket", "")))
    connection = linking.connection_of(begun.platform, launching.message_of(begun))
    return redirect(connection.course if connection else "courses:home")
