"""A frequency table as a lecturer writes it: a row for each feature's value, a column for each class."""

import re
from collections.abc import Sequence

from classifier.engine.refusal import Refusal
from classifier.engine.tally import Frequencies, Tally

from .spelling import fold

_COUNT = re.compile(r"[0-9]{1,12}|[0-9]{1,3}(?:[, ][0-9]{3}){1,3}")
type Counts = dict[str, tuple[int, ...]]


def build_tally(
    target: str, classes: Sequence[str], sizes: Sequence[str], rows: Sequence[Sequence[str]]
) -> Tally:
    """Each row is a feature (empty for the one above), a value, and a count for each class (empty for 0).

    A class's size may be left empty, unless missing cells make its features add up differently.
    """
    used = [at for at, name in enumerate(classes) if name or sizes[at] or any(row[at + 2] for row in rows)]
    classes = [classes[at] for at in used]
    if len(classes) < 2 or not all(classes):
        raise Refusal("Name a class at the top of each column of counts. At least two are needed.")
    if len(set(map(fold, classes))) < len(classes):
        raise Refusal("Two classes have the same name. Rename one.")
    features = _features([[row[0], row[1], *(row[at + 2] for at in used)] for row in rows], classes)
    if fold(target) in map(fold, features):
        raise Refusal(f"“{target}” names both the class and a feature. Rename one.")
    return Tally(
        target,
        tuple(classes),
        tuple(_size(classes[c], sizes[at], features, c) for c, at in enumerate(used)),
        tuple(Frequencies(name, tuple(counts), tuple(counts.values())) for name, counts in features.items()),
    )


def _features(rows: list[list[str]], classes: Sequence[str]) -> dict[str, Counts]:
    features: dict[str, Counts] = {}
    spelt: dict[str, str] = {}
    name = ""
    for number, (feature, value, *counts) in enumerate(rows, 1):
        name = spelt.setdefault(fold(feature), feature) if feature else name
        if not (feature or value or any(counts)):
            continue
        if not (name and value):
            raise Refusal(f"Row {number} needs {'a value' if name else 'the name of its feature'}.")
        if fold(value) in map(fold, features.setdefault(name, {})):
            raise Refusal(f"Row {number} gives {name} = {value} a second time. Keep one of them.")
        features[name][value] = tuple(
            _count(count or "0", f"Row {number}, under “{class_}”,")
            for count, class_ in zip(counts, classes, strict=True)
        )
    if not features:
        raise Refusal("Enter at least one feature, with its values and their counts.")
    return features


def _size(name: str, typed: str, features: dict[str, Counts], at: int) -> int:
    totals = {feature: sum(row[at] for row in counts.values()) for feature, counts in features.items()}
    most, least = max(totals, key=totals.__getitem__), min(totals, key=totals.__getitem__)
    if not typed and totals[most] != totals[least]:
        raise Refusal(
            f"Under “{name}”, {most} adds up to {totals[most]} but {least} to {totals[least]}. "
            "Correct the counts or, if some cells were missing, enter the number of rows in the class."
        )
    size = _count(typed, f"The number of rows in “{name}”") if typed else totals[most]
    if size < totals[most]:
        raise Refusal(
            f"Under “{name}”, {most} adds up to {totals[most]}, but the class has only {size} rows."
        )
    if not size:
        raise Refusal(f"The class “{name}” has no rows. Enter its counts, or clear its column.")
    return size


def _count(typed: str, where: str) -> int:
    if not _COUNT.fullmatch(folded := fold(typed)):
        raise Refusal(f"{where} is “{typed}”. Enter a whole number, 0 or more.")
    return int(re.sub("[, ]", "", folded))
