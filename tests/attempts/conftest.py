from datetime import datetime

import pytest
from django.utils import timezone

from tests.attempts.visiting import Visitor


@pytest.fixture
def set_clock(monkeypatch, settings):
    """Stops the server's clock at a moment."""
    settings.SESSION_COOKIE_AGE = 10**10

    def stop_at(moment: datetime):
        monkeypatch.setattr(timezone, "now", lambda: moment)

    return stop_at


@pytest.fixture
def visit(cast, client_for):
    """The student, or another user, at an item's page."""
    return lambda item, user=None: Visitor(client_for(user or cast.student), item)
