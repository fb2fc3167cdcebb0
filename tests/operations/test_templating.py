"""What every template uses: static files, addresses and times."""

import gzip
from datetime import UTC, datetime

import pytest
from django.urls import reverse
from django.utils import timezone

from bayeslab.assets import static
from bayeslab.templating import url, when


def test_static_files_are_compressed_and_kept(db, client, settings):
    response = client.get(static("site.css"), headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(response.content) == (settings.ROOT / "static/site.css").read_bytes()
    assert "immutable" in response["Cache-Control"]


@pytest.mark.parametrize("args", [(7, "a"), (8, "100% é"), ("9", "%d"), (0, 5)])
def test_url_agrees_with_reverse(args):
    assert url("review:step", 1, *args) == reverse("review:step", args=(1, *args))


def test_times_are_shown_in_the_current_zone():
    with timezone.override("Europe/London"):
        assert when(datetime(2027, 6, 1, 8, 5, tzinfo=UTC)) == "Tue 1 Jun 2027, 09:05 BST"
