"""The simulation's only contact with the code that it measures."""

from classifier.engine.instance import Instance
from classifier.engine.marking import mark
from classifier.engine.problem import Problem
from classifier.engine.scheme import Scheme
from classifier.engine.table import ColumnType, Table


def mark_sheet(case, answers):
    """{step name: (verdict, credit from 0 to 1, mistake codes, likeliest first)} for each step asked."""
    settings = {
        "query": list(case.query.items()),
        "smoothing": str(case.smoothing),
        "prior": "smoothed" if case.smooth_prior else "counts",
        "variance": case.variance,
    }
    table = Table.from_rows(case.header, case.rows, dict.fromkeys(case.numeric, ColumnType.NUMERIC))
    worksheet = Instance.of(Problem("naive-bayes", settings), table).worksheet
    slots = {name: worksheet.slots_by_name[name] for name in case.asked}
    problem = Problem("naive-bayes", settings, tuple(slots.values()))
    marks = mark(worksheet, problem, Scheme(), {slots[name]: text for name, text in answers.items()}).steps
    return {name: (marks[s].verdict.value, marks[s].credit, marks[s].mistakes) for name, s in slots.items()}
