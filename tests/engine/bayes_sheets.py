"""Naïve Bayes worksheets from a line of text, and sheets handed in by step name."""

from classifier.engine.instance import Instance
from classifier.engine.marking import mark
from classifier.engine.problem import Problem
from classifier.engine.scheme import Scheme
from classifier.engine.table import ColumnType, Table

TENNIS = "Sunny,Windy,Tennis; yes,no,yes*2; yes,yes,yes; no,yes,no*2; no,no,no"
TEMPERATURES = "Sunny,Temp,Tennis; yes,15,yes; yes,25,yes; yes,35,yes; no,10,no; no,20,no; no,5,no"


def table_of(text, types=None):
    header, *lines = text.split("; ")
    rows = []
    for line in lines:
        cells, _, times = line.partition("*")
        rows += [[cell or None for cell in cells.split(",")]] * int(times or 1)
    return Table.from_rows(
        header.split(","), rows, {name: ColumnType(t) for name, t in (types or {}).items()}
    )


def solve(data, query=(), numeric=(), types=None, **settings):
    if isinstance(data, str):
        data = table_of(data, types or dict.fromkeys(numeric, "numeric"))
    return Instance.of(
        Problem("naive-bayes", {"query": list(dict(query).items()), **settings}), data
    ).worksheet


def hand_in(worksheet, answers, given=(), **scheme):
    """Asks exactly the steps that `answers` names. Returns each one's mark by name, and the score."""
    slots = worksheet.slots_by_name
    problem = Problem("naive-bayes", {}, tuple(slots[n] for n in answers), tuple(slots[n] for n in given))
    marked = mark(worksheet, problem, Scheme(**scheme), {slots[n]: text for n, text in answers.items()})
    return {name: marked.steps[slots[name]] for name in answers}, marked.score


def verdicts(worksheet, answers, **options):
    return [mark.verdict for mark in hand_in(worksheet, answers, **options)[0].values()]
