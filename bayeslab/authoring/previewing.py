"""A draft drawn in the view that its author has chosen."""

from dataclasses import replace

from django.http import QueryDict
from django.template.loader import render_to_string
from markupsafe import Markup

from classifier import prose, sheets
from classifier.engine.hints import hint_count
from classifier.engine.marking import mark, unreadable
from classifier.sheets.wording import percent

from .drafting import WEIGHT, Draft
from .memory import Memory


def preview(draft: Draft, memory: Memory, post: QueryDict) -> Markup:
    question = draft.question
    sheet = sheets.Sheet(
        draft.worksheet, question.problem, question.scheme, prompt=prose.render(question.prompt)
    )
    match memory.view:
        case "try":
            return _trial(sheet, question.why, memory, post)
        case "solution":
            return sheets.solution_html(sheet)
        case "weights":
            return _part("weights", sheet=sheet, typed=memory.weights, why=question.why, WEIGHT=WEIGHT)
    return sheets.preview_html(sheet)


def _trial(sheet: sheets.Sheet, why: str, memory: Memory, post: QueryDict) -> Markup:
    """Marked by the marker that students meet. Nothing is stored."""
    if "_sample" not in post:
        sheet = replace(sheet, answers=sheets.answers_from(post, sheet))
    if (slot := post.get(sheets.HINT, "")) in sheet.asked:
        memory.hints[slot] = min(
            memory.hints.get(slot, 0) + 1, hint_count(sheet.worksheet, sheet.problem, slot)
        )
    sheet = replace(sheet, hints=memory.hints, latest=slot if slot in sheet.asked else "")
    if "_mark" in post:
        errors = unreadable(sheet.worksheet, sheet.scheme, sheet.answers)
        marks = None if errors else mark(sheet.worksheet, sheet.problem, sheet.scheme, sheet.answers)
        sheet = replace(sheet, errors=errors, marks=marks)
    score = percent(sheet.marks.score) if sheet.marks else ""
    footer = _part(
        "trial", why=prose.render(why), score=score, hinted=bool(memory.hints and sheet.scheme.hint_cost)
    )
    return sheets.student_html(sheet, hints=True, footer=footer)


def _part(name: str, **context: object) -> Markup:
    return Markup(render_to_string(f"authoring/{name}.html", context))
