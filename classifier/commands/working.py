"""The naïve Bayes worksheet that a command line asks for."""

from argparse import Namespace
from dataclasses import dataclass
from typing import Any

from classifier.engine.instance import Instance
from classifier.engine.problem import Problem
from classifier.engine.refusal import Refusal
from classifier.engine.table import MISSING, Table
from classifier.engine.worksheet import Worksheet

from .request import Request, read_request

_KIND = "naive-bayes"


@dataclass(frozen=True)
class Working:
    problem: Problem
    worksheet: Worksheet
    rows: int  # those that have a class
    columns: dict[str, str]  # each feature's type
    notes: list[str]


def work_out(options: Namespace) -> Working:
    request = read_request(options)
    table, notes = request.table, list(request.notes)
    columns = {column.name: column.type.value for column in table.columns if column.name != request.target}
    settings = {
        "target": request.target,
        "query": list(map(list, request.query.items())),
        "smoothing": str(options.smoothing if options.m_estimate is None else options.m_estimate),
        "method": "add-k" if options.m_estimate is None else "m-estimate",
        "prior": "smoothed" if options.smooth_prior else "counts",
        "variance": options.variance,
        "features": [name for name in columns if name not in request.query],
    }
    try:
        worksheet = _worksheet(settings, table)
    except Refusal:
        if not request.query:
            raise
        worksheet = _without_the_unusable(settings, request, notes)
    rows = int((table.column(request.target).codes != MISSING).sum())
    return Working(Problem(_KIND, settings), worksheet, rows, columns, notes)


def _worksheet(settings: dict[str, Any], table: Table) -> Worksheet:
    return Instance.of(Problem(_KIND, settings), table).worksheet


def _without_the_unusable(settings: dict[str, Any], request: Request, notes: list[str]) -> Worksheet:
    """A feature that is not in the query plays no part in the answer, so it cannot stand in its way."""
    only_queried = _worksheet({**settings, "features": []}, request.table)
    by_name = {column.name: column for column in request.table.columns}
    usable = []
    for name in settings["features"]:
        try:
            _worksheet(
                {**settings, "query": [], "features": []}, Table((by_name[name], by_name[request.target]))
            )
            usable.append(name)
        except Refusal as refusal:
            notes.append(f"Left out “{name}”. {refusal}")
    try:
        return _worksheet({**settings, "features": usable}, request.table)
    except Refusal as refusal:
        notes.append(f"Left out the features that are not in the query. {refusal}")
        return only_queried
