"""Plotly charts as plain JSON in the page. static/figures/charts.js draws each when it is first seen."""

import html
import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from markupsafe import Markup

type Spec = Mapping[str, Any]
CLASS_COLOURS = 8
INK, MUTED, SURFACE = "var(--text)", "var(--muted)", "var(--surface)"
DASHES = ("solid", "dash", "dot", "dashdot")

_CHART = Markup(
    '<div class="chart" style="--height: {height}px" aria-hidden="true" data-chart="{spec}"></div>'
    '<div class="chart-text">{alternative}</div>'
)


def chart(traces: Sequence[Spec], layout: Spec, alternative: str, height: int = 280) -> Markup:
    """`alternative` says in words, or as a Markup table, what the chart shows. It stands under it."""
    spec = json.dumps({"data": traces, "layout": layout}, separators=(",", ":"), allow_nan=False)
    return _CHART.format(height=height, spec=spec, alternative=alternative)


def colour(index: int, faint: bool = False) -> str:
    """The colour of a worksheet's class. Any token of site.css may be named so, and made `-faint`."""
    return f"var(--class-{index % CLASS_COLOURS}{'-faint' * faint})"


def label(text: str) -> str:
    """Users' text for plotly, which would otherwise make tags, links and templates of it."""
    return html.escape(text, quote=False).replace("%{", "%&#123;").replace("$", "&#36;")


def rounded(values: Iterable[float], figures: int = 4) -> list[float]:
    """Coordinates cut to what a screen can show, which keeps the page small."""
    return [float(f"{value:.{figures}g}") for value in values]
