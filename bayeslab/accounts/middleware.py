from collections.abc import Callable
from urllib.parse import urlsplit

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django_htmx.http import HttpResponseClientRedirect

SIGNED_OUT = (
    "You have been signed out, so that was not sent. Keep this page open, "
    "sign in again in a new tab, then try once more."
)


class SignInRequired(LoginRequiredMiddleware):
    """Asks for sign-in without putting the sign-in page inside a fragment, or losing what was typed."""

    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., object]) -> HttpResponse:  # type: ignore[override]
        if "HX-Request" not in request.headers:
            return redirect_to_login(request.get_full_path())
        if request.method != "GET":
            return HttpResponse(SIGNED_OUT, status=401, content_type="text/plain; charset=utf-8")
        page = urlsplit(request.headers.get("HX-Current-URL", "/"))._replace(scheme="", netloc="")
        return HttpResponseClientRedirect(redirect_to_login(page.geturl()).url)
