"""Registering an LMS, and the site's own key."""

import jwt
import pytest

from bayeslab.lms.models import Platform, ToolKey
from tests.lms.builders import details


def test_an_admin_registers_a_platform(lms, admin, client_for):
    client = client_for(admin)
    page = client.get("/platforms/new/").text
    assert all(f"http://testserver/lti/{name}/" in page for name in ("login", "launch", "keys"))
    typed = {"client_id": " 10001 ", "site_urls": "https://LMS.example.edu/my/", "deployment_ids": "1:a, 2:b"}
    assert "is saved." in client.post("/platforms/new/", details(lms) | typed, follow=True).text
    saved = Platform.objects.get(client_id="10001")
    assert (saved.site_urls, saved.deployment_ids, len(saved.keys)) == (
        "https://lms.example.edu",
        "1:a\n2:b",
        1,
    )
    wrong = details(lms) | typed | {"keys_url": f"{lms.url}/nothing"}
    assert "check its public keyset URL" in client.post(f"/platforms/{saved.pk}/", wrong, follow=True).text
    assert "already registered" in client.post("/platforms/new/", details(lms)).text


@pytest.mark.parametrize(
    "typed",
    [
        {"site_urls": "https://*.example.edu"},
        {"site_urls": "https://a.example.edu;script-src"},
        {"site_urls": "lms.example.edu"},
        {"token_url": "http://lms.example.edu/token"},
        {"auth_url": "javascript:alert(1)"},
    ],
)
def test_an_unsafe_address_is_refused(lms, admin, client_for, typed):
    page = client_for(admin).post("/platforms/new/", details(lms) | {"client_id": "2"} | typed)
    assert f'id="id_{next(iter(typed))}_error"' in page.text and Platform.objects.count() == 1


def test_the_key_is_made_once_and_only_its_public_half_is_published(db, client):
    [key] = client.get("/lti/keys/").json()["keys"]
    assert set(key) == {"kty", "kid", "n", "e", "alg", "use"} and jwt.PyJWK(key).key.key_size == 2048
    assert client.get("/lti/keys/").json()["keys"] == [key] and ToolKey.objects.count() == 1
