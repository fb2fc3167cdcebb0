"""Requests to an LMS, and what its answers mean for the sender."""

from typing import Any

import requests
from django.utils.html import strip_tags

from ..claims import is_safe_url, text

TIMEOUT = 10
USER_AGENT = "BayesLab (LTI 1.3 tool)"


class Failure(Exception):
    """The LMS did not do as asked. The message is for the instructor."""

    def __init__(self, message: str, status: int = 0, passing: bool = False, wait: int = 0) -> None:
        super().__init__(message)
        self.status = status
        # An outage or throttling, which a later try may get past, and the seconds asked for before it.
        self.passing, self.wait = passing, wait


def _failure(response: requests.Response) -> Failure:
    status, headers = response.status_code, response.headers
    try:
        exhausted = status == 403 and float(headers.get("X-Rate-Limit-Remaining", 1)) <= 0
    except ValueError:
        exhausted = False
    wait = headers.get("Retry-After", "")
    seconds = int(wait) if wait.isdecimal() and len(wait) < 6 else 0
    if status == 429 or exhausted:
        return Failure("The LMS asked BayesLab to slow down.", status, True, seconds)
    said = " ".join(strip_tags(text(response.text[:2000])).split())[:300]
    message = f"The LMS answered {status}" + (f": {said}" if said else ".")
    return Failure(message, status, status >= 500 or status == 408, seconds)


class Session(requests.Session):
    """Names itself, as Canvas requires; gives up in time; and raises `Failure` for all but success."""

    def __init__(self) -> None:
        super().__init__()
        self.headers["User-Agent"] = USER_AGENT

    def request(self, *args: Any, **options: Any) -> requests.Response:
        try:
            # A redirected POST would arrive as a GET, and pass for a success.
            response = super().request(*args, **{**options, "timeout": TIMEOUT, "allow_redirects": False})
        except requests.RequestException as error:
            raise Failure(f"The LMS could not be reached ({type(error).__name__}).", passing=True) from None
        if response.status_code >= 300:
            raise _failure(response)
        return response

    def send(self, request: requests.PreparedRequest, **options: Any) -> requests.Response:
        if not is_safe_url(request.url or ""):
            raise Failure("The LMS gave an address that does not start with https://.")
        return super().send(request, **options)
