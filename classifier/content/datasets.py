"""A dataset's file: its description, and its rows (in a table file, or inline) or its counts."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from classifier.engine.data import Data
from classifier.engine.refusal import Refusal
from classifier.engine.table import Column, ColumnType, Table, no_such_column
from classifier.engine.tally import Frequencies, Tally
from classifier.models import Dataset
from classifier.tables import Choice, build_table, limits, read_grid, write_csv
from classifier.tables.frequencies import build_tally

from .documents import Document, as_rows, written
from .folders import Files

_FIELDS = ("name", "description", "target", "shared", "file", "rows", "columns", "classes", "counts")
_DECIMAL = re.compile(r"-?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?")


@dataclass(frozen=True)
class DatasetFile:
    name: str
    data: Data
    description: str
    target: str
    shared: bool


def read_dataset(key: str, document: Document, files: Files) -> DatasetFile:
    document.allow(_FIELDS)
    data: Data
    if "counts" in document.values:
        data = _tally(document)
    elif "rows" in document.values:
        data = _inline(document, _choices(document))
    else:
        data = _from_file(key, document, files)
    if (target := document.get("target", str, "")) and target not in data.names:
        raise document.refusal("target", str(no_such_column(target, data.names)))
    description, shared = document.get("description", str, ""), document.get("shared", bool, False)
    return DatasetFile(document.title("name", key), data, description, target, shared)


def _choices(document: Document) -> dict[str, Choice]:
    columns, choices = document.table("columns"), {}
    for name, said in columns.values.items():
        column = columns.table(name) if isinstance(said, dict) else None
        if column:
            column.allow(("type", "values"))
        type = column.get("type", str, "categorical") if column else columns.get(name, str)
        if type == "ignored":
            choices[name] = Choice(ignored=True)
        elif type in list(ColumnType):
            choices[name] = Choice(ColumnType(type), declared=tuple(column.texts("values") if column else ()))
        else:
            raise columns.refusal(name, "The type must be categorical, numeric, text or ignored.")
    return choices


def _require_columns(document: Document, choices: Mapping[str, Choice], names: tuple[str, ...]) -> None:
    for name in choices:
        if name not in names:
            raise document.refusal("columns", str(no_such_column(name, names)))


def _from_file(key: str, document: Document, files: Files) -> Table:
    path = f"datasets/{document.get('file', str, f'{key}.csv')}"
    if path not in files:
        raise document.refusal("file", f"There is no {path}. Add it, or give the rows or counts here.")
    choices, table_file = _choices(document), Document(path, {})
    with table_file.blaming():
        grid = read_grid(files[path], path)
    _require_columns(document, choices, grid.header)
    with table_file.blaming():
        table = build_table(grid, choices)
    return Table(tuple(_in_order(c, choices.get(c.name, Choice()).declared) for c in table.columns))


def _in_order(column: Column, declared: tuple[str, ...]) -> Column:
    if not declared:
        return column
    return Column.from_cells(column.name, column.type, column.cells(), (*declared, *column.values))


def _inline(document: Document, choices: Mapping[str, Choice]) -> Table:
    with document.blaming("rows"):
        header, *rows = as_rows(document.values["rows"]) or [[]]
        if not rows or not all(header) or len(set(header)) < len(header):
            raise Refusal("Start with a row of different column names, then give at least one row of data.")
        limits.check_shape(len(rows), len(header), len(rows) * len(header))
    _require_columns(document, choices, tuple(header))
    columns = []
    for at, name in enumerate(header):
        choice = choices.get(name, Choice())
        quoted = any(isinstance(row[at], str) and row[at] for row in document.values["rows"][1:])
        type = choice.type or (ColumnType.CATEGORICAL if quoted else ColumnType.NUMERIC)
        cells = [row[at] or None for row in rows]
        if type is ColumnType.NUMERIC:
            for number, cell in enumerate(cells, 2):
                if cell and not _DECIMAL.fullmatch(cell):
                    raise document.refusal("rows", f"Row {number} of “{name}” is not a decimal number.")
            choice = replace(choice, declared=())
        if not choice.ignored:
            columns.append(Column.from_cells(name, type, cells, choice.declared))
    if not columns:
        raise document.refusal("columns", "Every column is ignored. Give a type to those that you need.")
    return Table(tuple(columns))


def _tally(document: Document) -> Tally:
    classes, features, rows = document.table("classes"), document.table("counts"), []
    sizes = [str(classes.get(name, int)) for name in classes.values]
    for name in features.values:
        feature = features.table(name)
        for value in feature.values:
            if len(counts := feature.texts(value)) != len(sizes):
                raise feature.refusal(value, f"Give a count for each of the {len(sizes)} classes.")
            rows.append([name, value, *counts])
    target = document.title("target")
    with document.blaming("counts"):
        return build_tally(target, list(classes.values), sizes, rows)


def write_dataset(key: str, dataset: Dataset) -> Files:
    path, data = f"datasets/{key}", dataset.data
    head = {
        "name": dataset.name,
        "description": dataset.description or None,
        "target": dataset.target or None,
        "shared": dataset.shared,
    }
    if isinstance(data, Tally):
        return {f"{path}.toml": written(head | _counts(data))}
    columns = {"columns": {column.name: _described(column) for column in data.columns}}
    files = {
        f"{path}.toml": written(head | columns),
        f"{path}.csv": write_csv([data.names, *data.rows()], bom=False).replace(b"\r\n", b"\n"),
    }
    if _reads_back(key, files, data):
        return files
    # A table file is tidied as it is read (NA is missing, Yes is yes). Inline rows are taken as they stand.
    rows = [[cell or "" for cell in row] for row in (data.names, *data.rows())]
    return {f"{path}.toml": written(head | columns | {"rows": rows})}


def _described(column: Column) -> Any:
    return {"values": column.values} if column.type is ColumnType.CATEGORICAL else column.type.value


def _reads_back(key: str, files: Files, table: Table) -> bool:
    path = f"datasets/{key}.toml"
    try:
        return alike(_from_file(key, Document.parse(path, files[path]), files), table)
    except Refusal:
        return False


def alike(one: Data, other: Data) -> bool:
    """Whether they hold the same cells, types and categories, however those are coded."""
    if isinstance(one, Tally) or isinstance(other, Tally):
        return one == other
    return one.names == other.names and all(
        (a.name, a.type, _described(a), a.cells()) == (b.name, b.type, _described(b), b.cells())
        for a, b in zip(one.columns, other.columns, strict=True)
    )


def _counts(tally: Tally) -> dict[str, Any]:
    counts = {}
    for feature in tally.features:
        if not isinstance(feature, Frequencies):
            raise Refusal(f"“{feature.name}” is not a table of counts, so it cannot be written to a file.")
        counts[feature.name] = dict(zip(feature.values, feature.counts, strict=True))
    return {"classes": dict(zip(tally.classes, tally.sizes, strict=True)), "counts": counts}
