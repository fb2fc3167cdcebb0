"""The headers on every page: what it may load, who may frame it, and that no cache keeps it."""

from collections.abc import Callable, Iterable

from django.http import HttpRequest, HttpResponse

type Handler = Callable[[HttpRequest], HttpResponse]

POLICY = (
    # Plotly writes style attributes and makes its images as data and blob URLs.
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; frame-ancestors "
)


def allow_framing(request: HttpRequest, origins: Iterable[str]) -> None:
    """Let these origins frame the response to this request."""
    request.META["bayeslab.frame_ancestors"] = " ".join(origins)


def partition_cookies(request: HttpRequest) -> None:
    """Make every cookie set in answer to this request one that works inside another site's frame."""
    request.META["bayeslab.partition_cookies"] = True


def page_headers(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        headers = response.headers
        if ancestors := request.META.get("bayeslab.frame_ancestors"):
            del headers["X-Frame-Options"]
        headers.setdefault("Content-Security-Policy", POLICY + (ancestors or "'none'"))
        headers.setdefault("Cache-Control", "no-store")
        headers["Vary"] = f"{vary}, HX-Request" if (vary := headers.get("Vary")) else "HX-Request"
        if request.META.get("bayeslab.partition_cookies"):
            for cookie in response.cookies.values():
                cookie.update({"secure": "True", "samesite": "None", "partitioned": "True"})
        return response

    return middleware
