"""Figures made of probabilities: the bars of a PMF, a joint table with its margins, the day-to-day tree."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import chain, pairwise
from typing import NamedTuple

from django.template.loader import render_to_string
from markupsafe import Markup

from classifier.engine.formula import Given, Ref
from classifier.engine.kinds.day_chain import Tree
from classifier.engine.kinds.joint_table import Margins
from classifier.engine.kinds.pmf import Bars, Outcomes
from classifier.engine.numbers import figures
from classifier.engine.worksheet import Worksheet
from classifier.engine.writing.values import number_text

from . import Known, drawing
from .charts import INK, Spec, chart, colour, label

_LONGEST = 6  # characters of a number that fit on a bar or in a node
_MOST_LABELLED = 12


class Chance(NamedTuple):
    size: float
    text: str


def chance(term: Ref | Given, known: Known) -> Chance | None:
    """The probability, if the viewer knows one. A student's impossible value is not drawn."""
    value = term.value if isinstance(term, Given) else known.get(term.slot)
    if not isinstance(value, Fraction | Decimal) or not 0 <= value <= 1:
        return None
    text = number_text(value)
    return Chance(float(f"{float(value):.4g}"), text if len(text) <= _LONGEST else figures(value))


def _whose(released: bool) -> str:
    return "" if released else "Drawn from the question and the values on your sheet, right or wrong. "


@drawing.register
def bars(figure: Bars, worksheet: Worksheet, known: Known, released: bool) -> Markup:
    heights = [[chance(term, known) for term in series.heights] for series in figure.series]
    drawn = {at: row for at, row in enumerate(heights) if any(row)}
    if not drawn:
        return Markup()
    xs = [float(x) for x in figure.positions] or list(range(len(figure.labels)))
    words = [
        f"{figure.series[at].title}: "
        + ", ".join(f"{bar.text} at {x}" for x, bar in zip(figure.labels, row, strict=True) if bar)
        + "."
        for at, row in drawn.items()
    ]
    shapes: list[Spec] = []
    mean = known.get(figure.mean.slot) if figure.mean else None
    if isinstance(mean, Fraction | Decimal) and figure.positions[0] <= mean <= figure.positions[-1]:
        at_mean = {"x0": float(mean), "x1": float(mean), "yref": "paper", "y0": 0, "y1": 1}
        if mean in figure.positions and (under := heights[0][figure.positions.index(mean)]) and under.size:
            at_mean |= {"yref": "y", "y1": under.size}  # Or it would strike out the bar's label.
        shapes.append({"type": "line", **at_mean, "line": {"color": INK, "width": 1.5, "dash": "dash"}})
        words.append(f"The dashed line marks the mean, {number_text(mean)}, where the bars balance.")
    gap = min((right - left for left, right in pairwise(xs)), default=1)
    layout = {
        "xaxis": {
            "title": {"text": label(figure.axis)},
            "tickvals": xs,
            "ticktext": list(map(label, figure.labels)),
            "range": [xs[0] - 0.7 * gap, xs[-1] + 0.7 * gap],
            "showgrid": False,
        },
        "yaxis": {"title": {"text": "probability"}, "rangemode": "tozero"},
        "shapes": shapes,
        "bargap": 0.3,
        "uniformtext": {"mode": "hide", "minsize": 10},
        "showlegend": len(figure.series) > 1,
    }
    labelled = len(xs) * len(drawn) <= _MOST_LABELLED
    traces = [_bars(figure, at, xs, row, labelled) for at, row in drawn.items()]
    return chart(traces, layout, _whose(released) + " ".join(words), height=250)


def _bars(figure: Bars, at: int, xs: Sequence[float], row: list[Chance | None], labelled: bool) -> Spec:
    return {
        "type": "bar",
        "name": label(figure.series[at].title),
        "x": xs,
        "y": [bar and bar.size for bar in row],
        "text": [bar.text if bar else "" for bar in row],
        "textposition": "outside" if labelled else "none",
        "cliponaxis": False,
        "hoverinfo": "text",
        "marker": {"color": colour(at), "pattern": {"shape": "/" * at, "solidity": 0.6}},
    }


@drawing.register
def outcomes(figure: Outcomes, worksheet: Worksheet, known: Known, released: bool) -> Markup:
    return Markup(render_to_string("figures/outcomes.html", {"figure": figure}) if released else "")


@drawing.register
def margins(figure: Margins, worksheet: Worksheet, known: Known, released: bool) -> Markup:
    cells = [[chance(term, known) for term in row] for row in figure.cells]
    beside, below = ([chance(t, known) for t in side] for side in (figure.row_margin, figure.column_margin))
    if not any(chain(*cells, beside, below)):
        return Markup()
    context = {"figure": figure, "cells": cells, "beside": beside, "below": below, "whose": _whose(released)}
    return Markup(render_to_string("figures/margins.html", context))


@drawing.register
def tree(figure: Tree, worksheet: Worksheet, known: Known, released: bool) -> Markup:
    days, moves = (
        [[chance(term, known) for term in pair] for pair in pairs] for pairs in (figure.days, figure.moves)
    )
    context = {"states": figure.states, "days": days, "moves": moves, "whose": _whose(released)}
    return Markup(render_to_string("figures/tree.html", context))
