"""A platform's roster and gradebook services. Every call raises `Failure` when it does not work."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from django.utils import timezone
from pylti1p3.exception import LtiException
from pylti1p3.service_connector import ServiceConnector

from classifier.engine.refusal import Refusal

from ..claims import Person, read_member, text
from ..models import Platform, origin_of
from .signing import registration
from .transport import Failure, Session

SCORE = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
LINE_ITEMS = "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem.readonly"
MEMBERS = "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly"
MAX_PAGES = 1000


@dataclass(frozen=True)
class LineItem:
    url: str
    resource_id: str
    label: str


def _stamp(moment: datetime) -> str:
    return moment.isoformat(timespec="milliseconds")


class Services(ServiceConnector):
    """The library keys its tokens on the issuer alone. These belong to the platform: issuer and client id."""

    def __init__(self, platform: Platform, session: Session) -> None:
        super().__init__(registration(platform), session)
        self.tokens = platform.tokens

    def _scope_key(self, scopes: Iterable[str]) -> str:
        return " ".join(scopes)

    def _get_cached_access_token(self, scope_key: str) -> str | None:
        live = self.tokens.filter(scope=scope_key, expires_at__gt=timezone.now())
        return live.values_list("value", flat=True).first()

    def _cache_access_token(self, scope_key: str, access_token: str, expires_in: float) -> None:
        expires_at = timezone.now() + timedelta(seconds=float(expires_in or 3600) - 30)
        self.tokens.update_or_create(
            scope=scope_key, defaults={"value": access_token, "expires_at": expires_at}
        )

    def _authorised[T](self, scope: str, call: Callable[[], T]) -> T:
        """Make the call, and once more with a new token if the LMS no longer takes the old one."""
        try:
            try:
                return call()
            except Failure as failure:
                if failure.status != 401:
                    raise
            self.tokens.filter(scope=scope).delete()
            return call()
        except LtiException, ValueError, LookupError, TypeError:
            # Most often a maintenance page, sent with status 200.
            raise Failure("The LMS’s answer could not be read.", passing=True) from None

    def _pages(self, scope: str, first: str, accept: str) -> Iterator[Any]:
        url = first
        for _ in range(MAX_PAGES):
            page = self._authorised(scope, partial(self.make_service_request, [scope], url, accept=accept))
            yield page["body"]
            if not (url := page["next_page_url"] or ""):
                return
            if origin_of(url) != origin_of(first):
                raise Failure("The LMS’s list goes on at another site, which BayesLab will not follow.")
        raise Failure("The LMS’s list does not end.")

    def members(self, url: str) -> list[Person]:
        pages = self._pages(MEMBERS, url, "application/vnd.ims.lti-nrps.v2.membershipcontainer+json")
        try:
            return [read_member(member) for page in pages for member in page["members"]]
        except Refusal, LookupError, TypeError, AttributeError:
            raise Failure("The LMS’s roster could not be read.") from None

    def line_items(self, url: str) -> list[LineItem]:
        pages = self._pages(LINE_ITEMS, url, "application/vnd.ims.lis.v2.lineitemcontainer+json")
        try:
            return [
                LineItem(
                    text(item["id"]), text(item.get("resourceLinkId"))[:255], text(item.get("resourceId"))
                )
                for page in pages
                for item in page
            ]
        except LookupError, TypeError, AttributeError:
            raise Failure("The LMS’s list of gradebook columns could not be read.") from None

    def post_score(
        self,
        line_item_url: str,
        sub: str,
        score: tuple[Decimal, Decimal] | None,
        timestamp: datetime,
        submitted_at: datetime | None,
    ) -> None:
        """Set a grade to (points, out of), or clear it with None."""
        when = {"submittedAt": _stamp(submitted_at)} if submitted_at else {}
        body: dict[str, Any] = {
            "userId": sub,
            "timestamp": _stamp(timestamp),
            "activityProgress": "Completed" if score else "Initialized",
            "gradingProgress": "FullyGraded" if score else "NotReady",
            **({"scoreGiven": float(score[0]), "scoreMaximum": float(score[1])} if score else {}),
            **({"submission": when} if when else {}),
            # Without this Canvas counts each post as an attempt, handed in at the time of posting.
            "https://canvas.instructure.com/lti/submission": {
                "new_submission": False,
                **({"submitted_at": when["submittedAt"]} if when else {}),
            },
        }

        def post() -> None:
            parts = urlsplit(line_item_url)
            headers = {
                "Authorization": f"Bearer {self.get_access_token([SCORE])}",
                "Content-Type": "application/vnd.ims.lis.v1.score+json",
            }
            url = parts._replace(path=parts.path.rstrip("/") + "/scores").geturl()
            self._requests_session.post(url, data=json.dumps(body), headers=headers)

        self._authorised(SCORE, post)
