"""A sheet in each mode. Only `student_html`, and `paper_html` without its key, are safe before release."""

from collections.abc import Collection, Iterator, Mapping

from django.template.loader import render_to_string
from markupsafe import Markup

from classifier.engine.formula import Value
from classifier.engine.worksheet import Figure, Worksheet
from classifier.figures import checked_steps, draw

from . import posted
from .data import data_table, rows_of
from .layout import by_group, colour_of, headings, tables
from .sheet import Sheet
from .wording import VERDICTS, Wording, percent

MOST_HIDDEN_STEPS = 300
MOST_FIGURES = 12
_TOOLS = {
    "VERDICTS": VERDICTS,
    "posted": posted,
    "colour_of": colour_of,
    "data_table": data_table,
    "headings": headings,
    "percent": percent,
    "rows_of": rows_of,
}


def student_html(
    sheet: Sheet,
    hints: bool = False,
    check: bool = False,
    redraw: bool = False,
    read_only: bool = False,
    footer: str = "",
) -> Markup:
    """The sheet to fill in. `hints`, `check` and `redraw` add buttons that send HINT, CHECK or DRAW."""
    checks = _checks(sheet)
    return _render(
        "student",
        sheet,
        groups=tables(sheet.worksheet, sheet.roles),
        **_figures(sheet, released=False, but=checks.values()),
        checks={slot: draw(f, sheet.worksheet, sheet.own_values, False) for slot, f in checks.items()},
        offer_redraw=redraw,
        offer_hints=hints and not read_only,
        offer_check=check and not read_only,
        read_only=read_only,
        footer=footer,
    )


def solution_html(sheet: Sheet) -> Markup:
    """The question and its worked solution, beside any answers that the sheet has."""
    needed = sheet.worksheet.leading_to(sheet.roles)
    shown = _not_too_many(sheet, needed)
    return _render(
        "solution",
        sheet,
        groups=by_group(sheet.worksheet, shown),
        left_out=len(needed) - len(shown),
        **_figures(sheet, released=True),
    )


def review_html(sheet: Sheet, actions: Mapping[str, str] | None = None) -> Markup:
    """Each answer beside the key, for staff. `actions` has Markup to put at a step."""
    return _render(
        "review",
        sheet,
        groups=by_group(sheet.worksheet, sheet.roles),
        actions=actions or {},
        **_figures(sheet, released=False, only_data=True),
    )


def preview_html(sheet: Sheet) -> Markup:
    """Every step with its key, and a choice of asking, giving or hiding it that `roles_from` reads."""
    steps = sheet.worksheet.steps
    shown = _not_too_many(sheet, steps)
    return _render(
        "preview",
        sheet,
        groups=tables(sheet.worksheet, shown),
        left_out=len(steps) - len(shown),
        **_figures(sheet, released=True),
    )


def paper_html(sheet: Sheet, key: bool = False) -> Markup:
    """The sheet to print, with boxes to write in; or its answer key."""
    return _render(
        "paper",
        sheet,
        groups=tables(sheet.worksheet, sheet.roles),
        with_key=key,
        **_figures(sheet, released=False, only_data=True),
    )


def _render(mode: str, sheet: Sheet, **context: object) -> Markup:
    context |= {"sheet": sheet, "worksheet": sheet.worksheet, "wording": Wording(sheet)}
    return Markup(render_to_string(f"sheets/{mode}.html", _TOOLS | context))


def _not_too_many(sheet: Sheet, slots: Collection[str]) -> list[str]:
    """These steps, less the middle ones of a very long run that a student does not see."""
    hidden = [slot for slot in slots if slot not in sheet.roles]
    dropped = set(hidden[MOST_HIDDEN_STEPS // 2 : -MOST_HIDDEN_STEPS // 2])
    return [slot for slot in slots if slot not in dropped]


def _checks(sheet: Sheet) -> dict[str, Figure]:
    """The figures that show up a wrong answer, each by the last blank that it is drawn from."""
    found = {}
    for figure in sheet.worksheet.figures[:MOST_FIGURES]:
        steps = checked_steps(figure, sheet.roles)
        if asked := [slot for slot in sheet.asked if slot in steps]:
            found[asked[-1]] = figure
    return found


def _figures(
    sheet: Sheet, released: bool, only_data: bool = False, but: Collection[Figure] = ()
) -> dict[str, list[Markup]]:
    """The figures that are the question's data, and those that stand under the working."""
    worksheet = sheet.worksheet
    data = [figure for figure in worksheet.figures if figure.is_data]
    rest = [] if only_data else [f for f in worksheet.figures if not f.is_data and f not in but]
    del rest[MOST_FIGURES - 1 : -1]  # The last often sums up the others.

    def drawn(figures: list[Figure]) -> list[Markup]:
        pictures = (
            draw(f, worksheet, Key(worksheet) if released else sheet.own_values, released) for f in figures
        )
        return list(filter(None, pictures))

    return {"data_figures": drawn(data), "figures": drawn(rest)}


class Key(Mapping[str, Value]):
    """A worksheet's key, worked out only as far as it is read."""

    def __init__(self, worksheet: Worksheet) -> None:
        self.worksheet = worksheet

    def __getitem__(self, slot: str) -> Value:
        return self.worksheet.key(slot)

    def __iter__(self) -> Iterator[str]:
        return iter(self.worksheet.steps)

    def __len__(self) -> int:
        return len(self.worksheet.steps)
