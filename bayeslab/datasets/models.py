from typing import Any

from django.db import models

from classifier.engine.table import ColumnType
from classifier.models import Bank
from classifier.tables import Choice, Grid, read_grid

IGNORED = "ignored"


class Upload(models.Model):
    """A table given but not yet saved. It is in the database so that any server can go on with it."""

    bank = models.ForeignKey(Bank, models.CASCADE, related_name="+")
    file_name = models.CharField(max_length=255, blank=True, help_text="Empty if it was pasted or typed.")
    content = models.BinaryField()
    options = models.JSONField(default=dict, help_text="What the author has said about the file.")
    columns = models.JSONField(default=dict, help_text="What the author has said about each column, by name.")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.file_name or "Your table"

    def grid(self) -> Grid:
        content = bytes(self.content)
        return read_grid(content if self.file_name else content.decode(), self.file_name, **self.layout())

    def layout(self) -> dict[str, Any]:
        said = {name: self.options.get(name) or None for name in ("header_line", "encoding", "sheet")}
        return said | {"header": {"yes": True, "no": False}.get(self.options.get("header"))}

    def choices(self) -> dict[str, Choice]:
        """For the columns that are not left to be detected."""
        return {name: choice for name, said in self.columns.items() if (choice := _choice(said)) != Choice()}


def _choice(said: dict[str, Any]) -> Choice:
    ignored = said["type"] == IGNORED
    return Choice(
        type=ColumnType(said["type"]) if said["type"] and not ignored else None,
        ignored=ignored or None,
        missing=tuple(said["missing"]),
        merged=said["merged"],
        exact_spellings=said["exact_spellings"],
        declared=tuple(said["declared"]),
        decimal_mark=said["decimal_mark"],
    )
