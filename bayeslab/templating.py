"""The Jinja2 environment: the globals and filters that every template has."""

from datetime import datetime
from functools import lru_cache
from typing import Any

import jinja2
from django.contrib.messages import get_messages
from django.urls import reverse
from django.utils import timezone

from bayeslab.assets import static
from classifier.figures.charts import CLASS_COLOURS

_STAND_IN = 918_273_645_546_372_819


@lru_cache(maxsize=2048)
def _pattern(name: str, *args: object) -> str:
    return reverse(name, args=args).replace("%", "%%").replace(str(_STAND_IN), "%d")


def url(name: str, *args: object) -> str:
    """As `reverse`, but each route is worked out once: a gradebook has thousands of links."""
    shape = [_STAND_IN if type(arg) is int else str(arg) for arg in args]
    return _pattern(name, *shape) % tuple([arg for arg in args if type(arg) is int])


def when(moment: datetime, seconds: bool = False) -> str:
    """A time in the current time zone, such as `Sat 2 Jan 2027, 16:05 GMT`."""
    local = timezone.localtime(moment)
    return local.strftime(f"%a {local.day} %b %Y, %H:%M{':%S' if seconds else ''} %Z")


def plural(count: int, noun: str, nouns: str = "") -> str:
    """A count with its noun: `1 row`, `1,200 rows`."""
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"


def environment(**options: Any) -> jinja2.Environment:
    options.update(undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    env = jinja2.Environment(**options)
    env.globals.update(url=url, static=static, get_messages=get_messages, COLOURS=CLASS_COLOURS)
    env.filters.update(when=when, plural=plural)
    return env
