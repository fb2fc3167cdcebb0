"""Weka's ARFF files, which declare their columns' types and values."""

import json
import re
from itertools import chain

from classifier.engine.refusal import Refusal
from classifier.engine.table import ColumnType
from classifier.storable import is_storable

from . import limits
from .grid import Grid, Source

_RELATION = re.compile(r"^[ \t]*@relation\s", re.IGNORECASE | re.MULTILINE)
_DECLARATION = re.compile(r"(@\w+)\s+")
_ATTRIBUTE = re.compile(r"""@attribute ("[^"]*"|'[^']*'|[^\s{]+)\s*(.*)""", re.IGNORECASE)
_VALUE = re.compile(r"""('(?:\\.|[^'\\])*+'|"(?:\\.|[^"\\])*+")|([^,\s][^,]*)""")


def is_arff(text: str, name: str) -> bool:
    return name.lower().endswith(".arff") or bool(_RELATION.search(text, 0, 20_000))


def read(text: str, encoding: str) -> Grid:
    import arff

    limits.check_shape(rows=text.count("\n") // 3)
    lines = [line.strip() for line in re.split(r"\r\n?|\n", text)]
    start = next((at + 1 for at, line in enumerate(lines) if line.lower().startswith("@data")), 0)
    numbers = [at for at, line in enumerate(lines[start:], start + 1) if line and not line.startswith("%")]
    if not start or not numbers:
        raise Refusal("The ARFF file has no rows after a @data line.")
    lines[:start] = [_DECLARATION.sub(r"\1 ", line, count=1) for line in lines[:start]]
    types, values = {}, {}
    for at, line in enumerate(lines[:start]):
        if attribute := _ATTRIBUTE.fullmatch(line):
            name, kind = attribute[1].strip("\"'"), attribute[2]
            if kind.lower().startswith(("numeric", "real", "integer")):
                types[name] = ColumnType.NUMERIC
            # As strings, numbers keep their digits and dates are accepted.
            lines[at] = f"@attribute {attribute[1]} {_quoted(kind) if kind.startswith('{') else 'string'}"
    width = sum(line.startswith("@attribute") for line in lines[:start])
    limits.check_shape(len(numbers), width, len(numbers) * width)
    try:
        loaded = arff.load(lines)
    except arff.ArffException as error:
        raise Refusal(
            f"The ARFF file is not valid at line {error.line}: {lines[error.line - 1][:80]}"
        ) from None
    except ValueError, IndexError:
        raise Refusal("The ARFF file has a declaration that is not valid. Check its @ lines.") from None
    for name, kind in loaded["attributes"]:
        if isinstance(kind, list) and kind:
            types[name], values[name] = ColumnType.CATEGORICAL, tuple(filter(None, kind))
    if not is_storable("".join(filter(None, chain(*values.values(), *loaded["data"])))):
        raise Refusal("The ARFF file has an escape, such as \\000, that stands for no letter. Remove it.")
    return Grid(
        header=tuple(name for name, _ in loaded["attributes"]),
        columns=tuple([cell or "" for cell in column] for column in zip(*loaded["data"], strict=True)),
        lines=numbers,
        header_line=start,
        source=Source(encoding, types=types, values=values),
    )


def _quoted(values: str) -> str:
    """A list of values with each in quotation marks: the library can take years over an untidy one."""
    found = _VALUE.findall(values[1:].rpartition("}")[0])
    return (
        "{" + ",".join(quoted or json.dumps(bare.strip(), ensure_ascii=False) for quoted, bare in found) + "}"
    )
