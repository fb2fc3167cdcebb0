"""Lets a later app add to a student's marked page. Register in `AppConfig.ready()`."""

from collections.abc import Callable

from django.http import HttpRequest
from markupsafe import Markup

from .desk import Work
from .scoring import Attempt

type Panel = Callable[[HttpRequest, Work, Attempt], Markup]

_panels: list[Panel] = []


def register(panel: Panel) -> None:
    """A panel is drawn outside the answer form, for the attempt in view, once feedback is released."""
    _panels.append(panel)


def draw(request: HttpRequest, work: Work, attempt: Attempt) -> Markup:
    return Markup().join(panel(request, work, attempt) for panel in _panels)
