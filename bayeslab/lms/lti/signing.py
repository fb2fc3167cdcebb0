"""The site's key, and the deep linking response that it signs."""

from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from typing import Any

from jwcrypto.jwk import JWK
from pylti1p3.deep_link import DeepLink
from pylti1p3.registration import Registration

from ..claims import DEEP_LINKING, LABEL, Message
from ..models import Platform, ToolKey


def _new_key() -> str:
    return JWK.generate(kty="RSA", size=2048).export_to_pem(private_key=True, password=None).decode()


def _private_key() -> str:
    return ToolKey.objects.get_or_create(pk=1, defaults={"pem": _new_key})[0].pem  # type: ignore[misc]


@lru_cache(maxsize=1)
def _public_half(private_key: str) -> str:
    return JWK.from_pem(private_key.encode()).export_to_pem().decode()


def key_set() -> dict[str, Any]:
    return {"keys": [Registration.get_jwk(_public_half(_private_key()))]}


def registration(platform: Platform) -> Registration:
    key = _private_key()
    return (
        Registration()
        .set_issuer(platform.issuer)
        .set_client_id(platform.client_id)
        .set_auth_token_url(platform.token_url)
        .set_auth_audience(platform.token_audience)
        .set_tool_private_key(key)
        .set_tool_public_key(_public_half(key))
    )


def content_item(url: str, title: str, label: str, points: Decimal) -> dict[str, Any]:
    item: dict[str, Any] = {"type": "ltiResourceLink", "url": url, "title": title, "custom": {LABEL: label}}
    item["window"] = {"targetName": "_blank"}
    if points:
        item["lineItem"] = {"label": title, "scoreMaximum": float(points), "resourceId": label}
    return item


def deep_link_response(platform: Platform, message: Message, items: Iterable[dict[str, Any]]) -> str:
    link = DeepLink(registration(platform), message.deployment_id, {"data": message.return_data})
    claims = link.get_message_jwt([]) | {DEEP_LINKING + "content_items": list(items)}
    return link.encode_jwt({name: value for name, value in claims.items() if value is not None})
