"""What a question can be about: rows, or only their counts."""

from collections.abc import Mapping
from typing import Any

from .table import Table
from .tally import Tally

type Data = Table | Tally


def data_from_json(stored: Mapping[str, Any]) -> Data:
    return Table.from_json(stored) if "columns" in stored else Tally.from_json(stored)
