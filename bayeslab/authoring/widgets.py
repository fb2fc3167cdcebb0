"""Controls for the settings that are more than one value. Each also takes its value ready-made, in a dict."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.template.loader import render_to_string
from markupsafe import Markup

from classifier.engine.data import Data
from classifier.engine.table import ColumnType
from classifier.engine.tally import Frequencies, Tally

RESIZE = "_resize"
MOST_ROWS, MOST_COLUMNS = 100, 30
MOST_PICKERS = 20
MOST_OPTIONS = 60


class Lines(forms.Textarea):
    """A list, an entry to a line."""

    def format_value(self, value: Any) -> str:
        return "\n".join(value or ())

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> list[str]:
        if not isinstance(data, QueryDict):
            return data[name]
        return [line.strip() for line in data.get(name, "").splitlines() if line.strip()]


class _Compound(forms.Widget):
    use_fieldset = True
    template_name: str

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> Any:
        context = {"name": name, "value": value, "id": attrs["id"], "widget": self, "RESIZE": RESIZE}
        return Markup(render_to_string(self.template_name, context))

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> list[list[str]]:
        return self.read(data, name) if isinstance(data, QueryDict) else data[name]

    def read(self, post: QueryDict, name: str) -> list[list[str]]:
        raise NotImplementedError


class Cells(_Compound):
    """A table of text boxes; or, given events, a grid whose cells are clicked into and out of them."""

    template_name = "authoring/cells.html"

    def __init__(self, label: str, events: Sequence[tuple[str, str]] = ()) -> None:
        super().__init__()
        self.label, self.events = label, events

    def read(self, post: QueryDict, name: str) -> list[list[str]]:
        rows = [row for at in range(MOST_ROWS) if (row := post.getlist(f"{name}-{at}"))]
        more_rows, more_columns = {
            f"{name}:add-row": (1, 0),
            f"{name}:remove-row": (-1, 0),
            f"{name}:add-column": (0, 1),
            f"{name}:remove-column": (0, -1),
        }.get(post.get(RESIZE, ""), (0, 0))
        height = min(max(len(rows) + more_rows, 2), MOST_ROWS)
        width = min(max(max(map(len, rows), default=0) + more_columns, 2), MOST_COLUMNS)
        return [[cell.strip() for cell in (row + [""] * width)[:width]] for row in [*rows, [], []][:height]]


class Picker(NamedTuple):
    column: str
    value: str
    options: Sequence[str]  # none where the value is typed
    type: ColumnType


def column_types(data: Data) -> dict[str, tuple[ColumnType, Sequence[str]]]:
    """Each column's type and values. Counts have no column for their class."""
    if isinstance(data, Tally):
        return {
            f.name: (ColumnType.CATEGORICAL, f.values) for f in data.features if isinstance(f, Frequencies)
        }
    return {column.name: (column.type, column.values) for column in data.columns}


class Query(_Compound):
    """A value, or none, for each column. A wide table shows its first columns, and takes others by name."""

    template_name = "authoring/query.html"

    def __init__(self, data: Data, target: str) -> None:
        super().__init__()
        self.target = target
        self.columns = {name: about for name, about in column_types(data).items() if name != target}

    def read(self, post: QueryDict, name: str) -> list[list[str]]:
        pairs = zip(post.getlist(f"{name}-column"), post.getlist(f"{name}-value"), strict=False)
        values = {column: value.strip() for column, value in pairs if column and column != self.target}
        return [[column, value] for column, value in values.items() if value]

    def pickers(self, query: Sequence[Sequence[str]]) -> list[Picker]:
        chosen, pickers = {pair[0]: pair[1] for pair in query}, []
        for at, column in enumerate(dict.fromkeys([*self.columns, *chosen])):
            if at < MOST_PICKERS or column in chosen:
                type, values = self.columns.get(column, (ColumnType.TEXT, ()))
                listed = type is ColumnType.CATEGORICAL and len(values) <= MOST_OPTIONS
                pickers.append(Picker(column, chosen.get(column, ""), values if listed else (), type))
        return pickers
