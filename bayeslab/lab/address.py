"""The lab's whole state, to and from a query string."""

import binascii
import zlib
from dataclasses import dataclass, replace
from typing import Any, Self

from django.core import signing
from django.http import QueryDict
from django.utils.crypto import constant_time_compare
from django.utils.http import urlencode

from bayeslab.courses.views.pages import number
from classifier.engine.kinds.naive_bayes import KIND
from classifier.engine.refusal import Refusal

# nginx and Apache take 8 kB in a line, and signing in wraps the address in another.
MOST_ADDRESS = 7_000
MOST_PASTED = 5_500
MOST_TEXT = 100_000
CASE = "q."
RULES = {
    field.name: field
    for field in KIND.fields
    if field.name in ("smoothing", "method", "prior", "variance", "text_model")
}
DAMAGED = "This link is damaged, or was cut short. Ask for it again."


def pack(text: str) -> str:
    return signing.b64_encode(zlib.compress(text.encode(), 9)).decode() if text else ""


def unpack(packed: str) -> str:
    if not packed:
        return ""
    reader = zlib.decompressobj()
    try:
        text = reader.decompress(signing.b64_decode(packed.encode()), 4 * MOST_TEXT).decode()
    except binascii.Error, zlib.error, UnicodeError:
        raise Refusal(DAMAGED) from None
    if not reader.eof:
        raise Refusal(DAMAGED)
    return text


@dataclass(frozen=True)
class Address:
    dataset: int
    pasted: str  # packed, as are the edits
    edits: str
    seal: str  # shows that the pasted rows and the edits are a teacher's
    target: str
    case: dict[str, str] | None  # None until one is chosen
    rules: dict[str, str]
    priors: tuple[str, ...]
    view: str
    x: str
    y: str
    copied: str
    page: int  # of the rows; 0 while they are folded away
    projected: bool

    @classmethod
    def read(cls, sent: QueryDict) -> Self:
        case = {name.removeprefix(CASE): sent.get(name, "").strip() for name in sent if name.startswith(CASE)}
        return cls(
            dataset=number(sent.get("dataset", "")),
            case={name: value for name, value in case.items() if value} if case or "case" in sent else None,
            rules={name: sent.get(name, field.default) for name, field in RULES.items()},
            priors=tuple(sent.getlist("priors")),
            page=number(sent.get("page", "")),
            projected=sent.get("projected") == "1",
            **{n: sent.get(n, "") for n in ("pasted", "edits", "seal", "target", "view", "x", "y", "copied")},
        )

    @property
    def hidden(self) -> dict[str, Any]:
        """What the form carries in no control of its own."""
        names = ("dataset", "pasted", "edits", "seal", "view", "x", "y", "copied", "page")
        values = {name: getattr(self, name) for name in names} | {"projected": int(self.projected)}
        return {name: value for name, value in values.items() if value}

    @property
    def query_string(self) -> str:
        values = {"target": self.target, **{CASE + name: value for name, value in (self.case or {}).items()}}
        values |= {"case": "none"} if self.case == {} else {}
        values |= {name: value for name, value in self.rules.items() if value != RULES[name].default}
        priors = self.priors if self.rules["prior"] == "given" else ()
        return urlencode({**values, "priors": priors, **self.hidden}, doseq=True)

    @property
    def fits(self) -> bool:
        return len(self.query_string) <= MOST_ADDRESS

    @property
    def settings(self) -> dict[str, Any]:
        """As a naïve Bayes question has them."""
        query = [list(pair) for pair in (self.case or {}).items()]
        priors = list(self.priors) if self.rules["prior"] == "given" else []
        return {"target": self.target, "query": query, **self.rules, "priors": priors}

    @property
    def has_own_data(self) -> bool:
        return bool(self.pasted or self.edits)

    def sealed(self, course_id: int) -> Self:
        signature = signing.Signer(salt="lab").signature(
            repr((course_id, self.dataset, self.pasted, unpack(self.edits)))
        )
        return replace(self, seal=signature if self.has_own_data else "")

    def is_sealed(self, course_id: int) -> bool:
        return constant_time_compare(self.seal, self.sealed(course_id).seal)
