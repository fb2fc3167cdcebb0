"""`bayeslab mark`: verdicts for answers that were collected elsewhere."""

import json
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from classifier.engine.marking import mark
from classifier.engine.marks import SheetMark, Verdict
from classifier.engine.numbers import figures
from classifier.engine.scheme import Scheme
from classifier.engine.worksheet import Worksheet

from . import terminal
from .answers import Answers, read_sheets
from .options import make_parser
from .running import open_grid, run, tell
from .working import work_out


def main(argv: Sequence[str]) -> int:
    parser = make_parser("mark", "Mark naive Bayes answers that were collected on paper or in a form.")
    parser.add_argument(
        "--answers",
        required=True,
        metavar="SHEETS",
        help="a table with a student column, and a column for each step asked, headed by its name",
    )
    return run(parser, argv, _mark)


def _mark(options: Namespace) -> str:
    working = work_out(options)
    worksheet = working.worksheet
    grid = open_grid(options.answers)
    sheets = read_sheets(grid, worksheet.slots_by_name)
    tell((*working.notes, *grid.notes))
    marked = [
        (
            sheet,
            mark(worksheet, replace(working.problem, asked=tuple(sheet.answers)), Scheme(), sheet.answers),
        )
        for sheet in sheets
    ]
    if options.json:
        return json.dumps([_as_json(worksheet, *each) for each in marked], ensure_ascii=False)
    return "\n\n".join(_as_text(worksheet, *each) for each in marked)


def _as_json(worksheet: Worksheet, sheet: Answers, marks: SheetMark) -> dict[str, Any]:
    steps = {
        worksheet.steps[slot].name: {
            "verdict": step.verdict.value,
            "credit": _share(step.credit),
            "mistakes": step.mistakes,
            "feedback": step.feedback,
        }
        for slot, step in marks.steps.items()
    }
    return {"student": sheet.student, "score": _share(marks.score), "steps": steps}


def _share(share: Fraction) -> float:
    return share.numerator if share.denominator == 1 else float(share)


def _as_text(worksheet: Worksheet, sheet: Answers, marks: SheetMark) -> str:
    rows = [
        (
            worksheet.steps[slot].name,
            sheet.answers[slot],
            step.verdict.value,
            "" if step.verdict is Verdict.CORRECT else _remark(step.mistakes, step.feedback),
        )
        for slot, step in marks.steps.items()
    ]
    return terminal.table(f"{sheet.student}: {figures(marks.score * 100, 3)}%", rows)


def _remark(mistakes: tuple[str, ...], feedback: str) -> str:
    return f"[{', '.join(mistakes)}] {feedback}" if mistakes else feedback
