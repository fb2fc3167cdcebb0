"""Checking a launch's token. The library's own check has no leeway and never uses up a nonce."""

from datetime import timedelta
from typing import Any

import jwt
from django.utils import timezone

from classifier.engine.refusal import Refusal

from ..claims import LTI, Message, read_launch, text
from ..models import Launch, Platform
from .transport import Failure, Session

LEEWAY = timedelta(seconds=60)
KEYS_LIFE = timedelta(hours=1)
# Anyone can name an unknown key, and must not make us call the LMS at their own pace.
KEYS_PAUSE = timedelta(seconds=10)

REASONS: dict[type, str] = {
    jwt.ExpiredSignatureError: "The launch has expired.",
    jwt.ImmatureSignatureError: "The launch is dated in the future, so one of the servers’ clocks is wrong.",
    jwt.InvalidSignatureError: "The launch was not signed by the LMS.",
    jwt.InvalidAudienceError: "The launch was meant for another tool.",
    jwt.InvalidIssuerError: "The launch came from another LMS.",
}


def fetch_keys(platform: Platform) -> None:
    """Store the platform's current public keys, or raise `Failure`."""
    found = {}
    try:
        with Session() as session:
            published = session.get(platform.keys_url).json()["keys"]
        platform.keys = found["keys"] = [key for key in published if key.get("kty") == "RSA"]
    except ValueError, LookupError, TypeError, AttributeError:
        raise Failure("The public keyset URL did not give a set of keys.") from None
    finally:
        # In one write: a launch that saw the new time with the old keys would be refused.
        Platform.objects.filter(pk=platform.pk).update(keys_checked_at=timezone.now(), **found)


def _key(platform: Platform, kid: object) -> jwt.PyJWK:
    def stored() -> dict[str, Any] | None:
        return next((key for key in platform.keys if key.get("kid") == kid), None)

    checked = platform.keys_checked_at
    if checked is None or timezone.now() - checked > (KEYS_LIFE if stored() else KEYS_PAUSE):
        try:
            fetch_keys(platform)
        except Failure as failure:
            if not stored():
                raise Refusal(f"The LMS’s keys could not be read. {failure}") from None
    if (key := stored()) is None:
        raise Refusal("The launch was signed with a key that the LMS does not publish.")
    return jwt.PyJWK(key, "RS256")


def verify(launch: Launch, token: str, site: str) -> Message:
    """The token's message, if the launch's platform signed it for this launch, this tool and this site."""
    platform = launch.platform
    try:
        claims = jwt.decode(
            token,
            _key(platform, jwt.get_unverified_header(token).get("kid")),
            algorithms=["RS256"],
            audience=platform.client_id,
            issuer=platform.issuer,
            leeway=LEEWAY,
            options={"require": ["exp", "iat", "nonce"]},
        )
    except jwt.PyJWTError as error:
        raise Refusal(REASONS.get(type(error), "The launch could not be read.")) from None
    if claims["nonce"] != launch.nonce:
        raise Refusal("The launch has been used before, or belongs to another click.")
    alone = claims["aud"] in (platform.client_id, [platform.client_id])
    if claims.get("azp", platform.client_id if alone else None) != platform.client_id:
        raise Refusal(REASONS[jwt.InvalidAudienceError])
    message = read_launch(claims)
    # A deep linking request need not name its target.
    target = text(claims.get(LTI + "target_link_uri")) or (site if message.return_url else "")
    if not f"{target}/".startswith(f"{site}/"):
        raise Refusal("The launch was meant for another site.")
    if message.deployment_id not in platform.deployment_ids.split():
        raise Refusal(f"BayesLab’s admin has not added the deployment ID “{message.deployment_id}”.")
    return message
