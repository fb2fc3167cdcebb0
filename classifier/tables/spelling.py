"""When two spellings are the same name or value."""

import re
import unicodedata
from collections.abc import Iterable

_PUNCTUATION = str.maketrans("‘’“”‐‑–—−", "''\"\"-----")
_SPACERS = re.compile(r"[\s_]+")


def fold(text: str) -> str:
    """The text without differences of case, spacing, character width or curly punctuation."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_PUNCTUATION)
    return " ".join(text.casefold().split())


def squash(text: str) -> str:
    """The folded text with no spaces or underscores at all: `Play Tennis` is `play_tennis`."""
    return _SPACERS.sub("", fold(text))


def find(typed: str, names: Iterable[str]) -> str | None:
    """The one name that was meant: the same text, or else the only one that differs in spelling alone."""
    names = list(names)
    for key in (str.strip, fold, squash):
        wanted = key(typed)
        if matches := [name for name in names if key(name) == wanted]:
            return matches[0] if len(matches) == 1 else None
    return None
