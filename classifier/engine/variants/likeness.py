"""When two variants are alike."""

import hashlib
import json

from ..instance import Instance
from ..kinds import kind_named
from ..table import Table

RESERVED_SHARE = 5


def fingerprint(instance: Instance) -> str:
    """The same for variants that differ only in the order of their rows, or in conventions."""
    rules = {
        field.name for field in kind_named(instance.kind_code).fields if field.convention or field.varying
    }
    settings = {name: value for name, value in instance.settings.items() if name not in rules}
    data = instance.data
    content = sorted(map(repr, data.rows())) if isinstance(data, Table) else data and data.to_json()
    text = json.dumps([instance.kind_code, settings, content], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def is_for_practice(fingerprint: str) -> bool:
    """One variant in five is set aside, so that practice does not show one that is graded later."""
    return int(fingerprint, 16) % RESERVED_SHARE == 0
