"""The table, class column and query that a command line names, in the data's own spelling."""

from argparse import Namespace
from dataclasses import dataclass

from classifier.engine.refusal import Refusal
from classifier.engine.table import ColumnType, Table, no_such_column
from classifier.tables import Choice, Grid, Survey, find
from classifier.tables.cells import MISSING_MARKS
from classifier.tables.layout import looks_like_data

from .running import open_grid


@dataclass(frozen=True)
class Request:
    table: Table
    """The target, and every feature that could be read."""
    target: str
    query: dict[str, str]
    notes: list[str]


def read_request(options: Namespace) -> Request:
    grid = open_grid(options.data, header=not options.no_header)
    target = _name(grid, options.target)
    typed = _typed_query(grid, options.query, target)
    types = _declared_types(grid, options) | {target: ColumnType.CATEGORICAL}
    mark = {"point": ".", "comma": ","}.get(options.decimal_mark, "")
    choices = {
        name: Choice(types.get(name), ignored=False if name in typed else None, decimal_mark=mark)
        for name in grid.header
    }
    survey = Survey(grid, choices)
    notes, names = list(survey.grid.notes), []
    for reading in map(survey.read, grid.header):
        if reading.problem and typed and reading.name not in (target, *typed):
            notes.append(f"Left out “{reading.name}”. {reading.problem}")
        else:
            notes += reading.notes
            names.append(reading.name)
    table = survey.table(tuple(names))
    if len(table.columns) < 2:
        raise Refusal(
            f"No feature is left. Name one with --categorical, --numeric or --text. {' '.join(notes)}"
        )
    query = {name: survey.read(name).value(typed[name]) for name in grid.header if name in typed}
    return Request(table, target, query, notes)


def _name(grid: Grid, typed: str) -> str:
    if name := typed if typed in grid.header else find(typed, grid.header):
        return name
    refusal = no_such_column(typed, grid.header)
    rows = [list(row) for row in zip(*(column[:200] for column in grid.columns), strict=True)]
    if grid.header_line and looks_like_data([name.split(" (")[0] for name in grid.header], rows):
        raise Refusal(f"{refusal} If the first row is data, add --no-header.")
    raise refusal


def _declared_types(grid: Grid, options: Namespace) -> dict[str, ColumnType]:
    types: dict[str, ColumnType] = {}
    for type in ColumnType:
        for typed in getattr(options, type.value):
            if (first := types.setdefault(name := _name(grid, typed), type)) is not type:
                raise Refusal(f"“{name}” is given as both --{first} and --{type}. Keep one.")
    return types


def _typed_query(grid: Grid, pairs: list[str], target: str) -> dict[str, str]:
    """A value that is missing leaves its feature out, as if it had not been given."""
    query: dict[str, str] = {}
    for pair in pairs:
        name, value = _split(grid, pair)
        if name == target:
            raise Refusal(f"“{name}” is the target, so it cannot be in the query.")
        if query.setdefault(name, value) != value:
            raise Refusal(f"“{name}” is in the query twice. Keep one value.")
    known = {name: value for name, value in query.items() if value not in ("", *MISSING_MARKS)}
    if query and not known:
        raise Refusal(f"The query gives no value for “{next(iter(query))}”.")
    return known


def _split(grid: Grid, pair: str) -> tuple[str, str]:
    """Names and values may hold `=` too, so the column is the longest that fits."""
    signs = [at for at, character in enumerate(pair) if character == "="]
    if not signs:
        raise Refusal(f"Write --query {pair} as COLUMN=VALUE.")
    at = next((at for at in signs[:0:-1] if find(pair[:at], grid.header)), signs[0])
    return _name(grid, pair[:at]), pair[at + 1 :].strip()
