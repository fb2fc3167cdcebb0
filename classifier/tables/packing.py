"""A dataset as compact bytes: a line of JSON, then each column's codes in the narrowest integer type."""

import json
import zlib

import numpy as np

from classifier.engine.data import Data
from classifier.engine.table import Column, ColumnType, Table
from classifier.engine.tally import Tally

FORMAT = 1


def pack(data: Data) -> bytes:
    head: dict[str, object]
    if isinstance(data, Tally):
        head, codes = {"tally": data.to_json()}, []
    else:
        head = {"rows": data.size, "columns": [[c.name, c.type, c.values] for c in data.columns]}
        codes = [c.codes.astype(_code_type(len(c.values))).tobytes() for c in data.columns]
    return zlib.compress(b"".join([json.dumps(head, separators=(",", ":")).encode(), b"\n", *codes]), 1)


def unpack(packed: bytes, format: int) -> Data:
    if format != FORMAT:
        raise ValueError(f"This version of BayesLab cannot read a dataset of format {format}.")
    line, _, body = zlib.decompress(packed).partition(b"\n")
    head = json.loads(line)
    if "tally" in head:
        return Tally.from_json(head["tally"])
    columns, offset = [], 0
    for name, type, values in head["columns"]:
        narrow = np.frombuffer(body, _code_type(len(values)), head["rows"], offset)
        offset += narrow.nbytes
        codes = narrow.astype(np.int32)
        codes.flags.writeable = False  # every request in the process shares it
        columns.append(Column(name, ColumnType(type), tuple(values), codes))
    return Table(tuple(columns))


def _code_type(values: int) -> str:
    return "<i1" if values < 2**7 else "<i2" if values < 2**15 else "<i4"
