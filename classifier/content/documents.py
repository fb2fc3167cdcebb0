"""One TOML file: reading its fields with their types checked, and writing it readably."""

import re
import tomllib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Self

from classifier.engine.refusal import Refusal
from classifier.engine.table import listing
from classifier.storable import is_storable

FORMAT = 1
REQUIRED: Any = object()
_TYPES = {
    str: "text in quotation marks",
    bool: "true or false",
    int: "a whole number",
    list: "a list in square brackets",
    dict: "a table",
}
_NOT_LITERAL = re.compile(r"'''|'\Z|[\x00-\x08\x0b-\x1f\x7f]")


@dataclass(frozen=True)
class Document:
    """A file, or a table within one."""

    path: str
    values: Mapping[str, Any]
    prefix: str = ""

    @classmethod
    def parse(cls, path: str, content: bytes) -> Self:
        try:
            values = tomllib.loads(content.decode("utf-8-sig"), parse_float=Decimal)
            is_clean = is_storable(values)
        except UnicodeError:
            raise Refusal(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
        except (ValueError, ArithmeticError, RecursionError) as error:
            raise Refusal(f"{path} is not valid TOML: {error}.") from None
        if not is_clean:
            raise Refusal(f"{path} holds a null character. Remove it.")
        document = cls(path, values)
        if document.get("format", int, FORMAT) > FORMAT:
            raise document.refusal("format", "A newer BayesLab wrote this file. Upgrade to read it.")
        return document

    def refusal(self, name: str, message: str) -> Refusal:
        field = f"{self.prefix}{name}".rstrip(".")
        return Refusal(f"{self.path}, {field}: {message}" if field else f"{self.path}: {message}")

    @contextmanager
    def blaming(self, name: str = "") -> Iterator[None]:
        """Put the file and the field before any refusal from the block."""
        try:
            yield
        except Refusal as refusal:
            raise self.refusal(name or refusal.field or "", str(refusal)) from None

    def allow(self, names: Collection[str]) -> None:
        for name in self.values:
            if name not in names and (self.prefix or name != "format"):
                raise self.refusal(name, f"There is no such field. Use {listing(list(names), 30)}.")

    def get(self, name: str, expected: type, default: Any = REQUIRED) -> Any:
        if name not in self.values:
            if default is REQUIRED:
                raise self.refusal(name, "This is missing.")
            return default
        if type(self.values[name]) is not expected:
            raise self.refusal(name, f"This must be {_TYPES[expected]}.")
        return self.values[name]

    def title(self, name: str, default: Any = REQUIRED) -> str:
        if not 0 < len(title := self.get(name, str, default).strip()) <= 200:
            raise self.refusal(name, "This must be 1 to 200 characters long.")
        return title

    def texts(self, name: str) -> list[str]:
        with self.blaming(name):
            return as_texts(self.values.get(name, []))

    def table(self, name: str) -> Document:
        return Document(self.path, self.get(name, dict, {}), f"{self.prefix}{name}.")


def as_text(value: object) -> str:
    """Text, or a number as it was written."""
    if type(value) not in (str, int, Decimal):
        raise Refusal("This must be text in quotation marks, or a number.")
    return str(value)


def as_texts(value: object) -> list[str]:
    if not isinstance(value, list):
        raise Refusal(f"This must be {_TYPES[list]}.")
    return list(map(as_text, value))


def as_rows(value: object) -> list[list[str]]:
    if not isinstance(value, list) or not all(isinstance(row, list) for row in value):
        raise Refusal('This must be a list of rows, such as [["a", "b"], ["c", "d"]].')
    for number, row in enumerate(value, 1):
        if len(row) != len(value[0]):
            raise Refusal(f"Row {number} has {len(row)} cells, but the first has {len(value[0])}.")
    return list(map(as_texts, value))


def written(values: Mapping[str, Any]) -> bytes:
    """A file with these fields, less those that are None."""
    import tomlkit

    return tomlkit.dumps(_laid_out({"format": FORMAT, **values})).encode()


def _laid_out(value: Any) -> Any:
    import tomlkit

    match value:
        case Mapping():
            fields = {name: _laid_out(each) for name, each in value.items() if each is not None}
            return dict(sorted(fields.items(), key=lambda field: _is_table(field[1])))
        case [Mapping(), *_]:
            return list(map(_laid_out, value))
        case [*items]:
            array = tomlkit.array()
            array.extend(items)
            return array.multiline(len(array.as_string()) > 80 or any(isinstance(i, list) for i in items))
        case str() if ("\n" in value or "\\" in value) and not _NOT_LITERAL.search(value):
            # TOML drops a line break straight after the opening marks.
            return tomlkit.value(f"'''\n{value}'''")
    return value


def _is_table(value: object) -> bool:
    return type(value) in (dict, list)
