"""Text that both databases accept."""

import re

# PostgreSQL refuses NUL, and UTF-8 has no bytes for half a surrogate pair.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def storable(text: str) -> str:
    return _UNSTORABLE.sub("", text)


def is_storable(value: object) -> bool:
    """Whether all of the text in it is, at any depth of lists and dicts."""
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        return all(map(is_storable, value))
    return not (isinstance(value, str) and _UNSTORABLE.search(value))
