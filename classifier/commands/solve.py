"""`bayeslab solve`: the tables and the worked solution of naïve Bayes for a file."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import groupby

from classifier.engine.formula import Value
from classifier.engine.numbers import Number, Undefined, exact, real, rounder
from classifier.engine.worksheet import Step, Worksheet
from classifier.engine.writing import as_text, value_text

from . import terminal
from .options import make_parser
from .running import run, tell
from .working import Working, work_out

_FLOATS = Decimal(sys.float_info.min), Decimal(sys.float_info.max)
_LONGEST_FORMULA = 1000  # characters


def main(argv: Sequence[str]) -> int:
    description = "Print the naive Bayes tables for a file and, given a query, the worked solution."
    return run(make_parser("solve", description), argv, _solve)


def _solve(options: Namespace) -> str:
    working = work_out(options)
    tell(working.notes)
    return _as_json(working) if options.json else "\n\n".join(_sections(working))


def _as_json(working: Working) -> str:
    """Written piece by piece, since `json` would turn a score of 1e-400 into 0 and its α into Infinity."""
    worksheet = working.worksheet
    prediction: list[str] = []
    steps = []
    for slot, step in worksheet.steps.items():
        value = worksheet.key(slot)
        if step.quantity.is_choice:
            prediction = _chosen(step, value)
        elif not isinstance(value, frozenset):
            steps.append(f"  {_json(step.name)}: {_number_json(value)}")
    head = _json({"rows": working.rows, "columns": working.columns, "prediction": prediction})
    return head[:-1] + ',\n "steps": {\n' + ",\n".join(steps) + "}}"


_json = json.JSONEncoder(ensure_ascii=False).encode


def _number_json(value: Number | Undefined) -> str:
    if isinstance(value, Undefined):
        return '{"value": null, "exact": null}'
    number = real(value)
    if number and not _FLOATS[0] <= number.copy_abs() <= _FLOATS[1]:
        text = f"{rounder(16).plus(number):e}"
    else:
        text = repr(float(number)).removesuffix(".0")
    return f'{{"value": {text}, "exact": {_json(exact(value))}}}'


def _chosen(step: Step, value: Value) -> list[str]:
    return [option for option in step.options if option in value] if isinstance(value, frozenset) else []


def _sections(working: Working) -> Iterator[str]:
    worksheet = working.worksheet
    yield terminal.section(f"{working.rows:,} rows. " + " ".join(worksheet.statement), worksheet.conventions)
    groups: dict[str, list[Step]] = {}
    for step in worksheet.steps.values():
        groups.setdefault(step.place.group, []).append(step)
    for caption, steps in groups.items():
        yield terminal.table(caption, _cells(worksheet, steps))
    if decisions := [slot for slot, step in worksheet.steps.items() if step.quantity.is_choice]:
        yield "Worked solution\n==============="
        needed = (worksheet.steps[slot] for slot in worksheet.leading_to(decisions))
        for caption, run_of_steps in groupby(needed, lambda step: step.place.group):
            yield terminal.section(
                caption, [line for step in run_of_steps for line in _worked(worksheet, step)]
            )


def _cells(worksheet: Worksheet, steps: list[Step]) -> list[list[str]]:
    values = {step.place[1:]: value_text(worksheet.key(step.slot)) for step in steps}
    rows, columns = (list(dict.fromkeys(labels)) for labels in zip(*values, strict=True))
    body = [[row, *(values.get((row, column), "") for column in columns)] for row in rows]
    return [["", *columns], *body] if any(columns) else body


def _worked(worksheet: Worksheet, step: Step) -> list[str]:
    """The step in symbols, with the numbers in, and as a value, without saying anything twice."""
    value = value_text(worksheet.key(step.slot))
    forms = [as_text(step.formula, worksheet, known) for known in (None, worksheet.key)]
    sides = [
        form
        for form in dict.fromkeys(forms)
        if len(form) <= _LONGEST_FORMULA and form not in (step.name, value, value.split(" ≈ ")[0])
    ]
    if not any(step.formula.refs()):
        return [" = ".join((step.name, *sides[-1:], value))]
    first, *rest = *sides, value
    return [f"{step.name} = {first}", *(f"    = {side}" for side in rest)]
