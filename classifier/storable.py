"""Text that both databases accept."""

import re

# PostgreSQL refuses NUL, and UTF-8 has no bytes for half a surrogate pair.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def storable(text: str) -> str:
    return _UNSTORABLE.sub("", text)
