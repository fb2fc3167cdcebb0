"""Steps arranged as the tables that a lecturer would draw."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from classifier.engine.worksheet import Step, Worksheet
from classifier.figures.charts import CLASS_COLOURS


class Heading(NamedTuple):
    text: str
    colour: str  # CSS classes, where it names one of the worksheet's classes


class Line(NamedTuple):
    heading: Heading
    cells: list[Step | None]  # a single cell spans all the columns


class Group(NamedTuple):
    title: str
    columns: list[Heading]  # none in a list
    lines: list[Line]
    steps: list[Step]

    @property
    def longest(self) -> int:
        return max(len(line.heading.text) for line in self.lines)

    @property
    def wordy(self) -> bool:
        return self.longest > 32

    @property
    def wide(self) -> bool:
        """Whether, on a phone, each line's heading has to stand over its cells."""
        return len(self.columns) > 1 or self.longest > 18 or any(step.options for step in self.steps)


def by_group(worksheet: Worksheet, slots: Iterable[str]) -> dict[str, list[Step]]:
    grouped: dict[str, list[Step]] = {}
    for slot in slots:
        step = worksheet.steps[slot]
        grouped.setdefault(step.place.group, []).append(step)
    return grouped


def tables(worksheet: Worksheet, slots: Iterable[str]) -> list[Group]:
    groups = [_group(title, steps, worksheet.classes) for title, steps in by_group(worksheet, slots).items()]
    joined: list[Group] = []
    for (topic, _), neighbours in groupby(groups, _topic):
        alike = list(neighbours)
        lines = [line for group in alike for line in group.lines]
        # "Likelihoods: Wind" and "Likelihoods: Sky" make one table if each is a line that says which it is.
        if len(alike) > 1 and len(alike) == len(lines) and all(map(_names_its_subject, alike)):
            alike = [Group(topic, alike[0].columns, lines, [step for group in alike for step in group.steps])]
        joined += alike
    return joined


def _topic(group: Group) -> tuple[str, list[Heading]]:
    return group.title.partition(": ")[0], group.columns


def _names_its_subject(group: Group) -> bool:
    return f"({group.title.partition(': ')[2]}=" in group.lines[0].heading.text


def _group(title: str, steps: list[Step], classes: Sequence[str]) -> Group:
    columns = list(dict.fromkeys(step.place.column for step in steps if step.place.column))
    cells: dict[tuple[str, bool], dict[str, Step]] = {}
    for step in steps:
        cells.setdefault((step.place.row, not step.place.column), {})[step.place.column] = step
    across = headings(columns, classes)
    # A feature's values may be spelt like the classes, so rows take their colours only if no column has.
    down = headings([row for row, _ in cells], () if any(h.colour for h in across) else classes)
    lines = [
        Line(heading, [row[""]] if "" in row else [row.get(column) for column in columns])
        for heading, row in zip(down, cells.values(), strict=True)
    ]
    return Group(title, across, lines, steps)


def headings(texts: Sequence[str], classes: Sequence[str]) -> list[Heading]:
    return [Heading(text, colour_of(text, classes) or colour_of(_value_in(text), classes)) for text in texts]


def colour_of(label: str, classes: Sequence[str]) -> str:
    return f"swatch class-{classes.index(label) % CLASS_COLOURS}" if label in classes else ""


def _value_in(heading: str) -> str:
    return heading.partition(" = ")[2]
