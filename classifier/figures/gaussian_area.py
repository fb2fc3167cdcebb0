"""A Gaussian's PDF, with a point marked and an area shaded.

It is drawn in standard units with no scale of height, so that σ and the density cannot be read from it.
"""

import math
from decimal import Decimal
from fractions import Fraction

from markupsafe import Markup

from classifier.engine.formula import Ref
from classifier.engine.kinds.gaussian import Curve
from classifier.engine.kinds.gaussian.areas import event
from classifier.engine.numbers import divide, figures, written
from classifier.engine.worksheet import Worksheet

from . import Known, drawing
from .charts import INK, Spec, chart, colour, rounded
from .probabilities import chance

_REACH = 3.5
_POINTS = 48
_WIDTH = 100
_CROWDED = 0.6


@drawing.register
def curve(figure: Curve, worksheet: Worksheet, known: Known, released: bool) -> Markup:
    def z(x: Fraction) -> float:
        return float(divide(x - figure.mean, figure.sd))

    marked = sorted({figure.mean, *figure.limits.values(), *([] if figure.x is None else [figure.x])})
    low, high = min(-_REACH, z(marked[0]) - 0.5), max(_REACH, z(marked[-1]) + 0.5)

    def across(*zs: float) -> list[float]:
        return rounded(_WIDTH * (at - low) / (high - low) for at in zs)

    def outline(start: float, end: float) -> Spec:
        zs = [start + (end - start) * step / _POINTS for step in range(_POINTS + 1)]
        return {"type": "scatter", "x": across(*zs), "y": _heights(*zs), "hoverinfo": "skip"}

    line = {"color": colour(0), "width": 2.5, "shape": "spline"}
    traces: list[Spec] = [{**outline(low, high), "mode": "lines", "line": line}]
    words = [f"A bell curve centred on {written(figure.mean)}."]
    if figure.limits:
        ends = {"lower": low, "upper": high} | {end: z(limit) for end, limit in figure.limits.items()}
        shading = {"mode": "none", "fill": "tozeroy", "fillcolor": colour(0, faint=True)}
        traces.append({**outline(ends["lower"], ends["upper"]), **shading})
        traces += [_stem(across(z(x)), z(x), colour(0), "solid") for x in figure.limits.values()]
        area = chance(Ref(figure.area), known) if released else None
        words.append(f"The shaded area is {event(figure.limits)}{f' ≈ {area.text}' if area else ''}.")
    notes: list[Spec] = []
    if figure.x is not None:
        (left,), (top,) = across(z(figure.x)), _heights(z(figure.x))
        side = "left" if 0 <= z(figure.x) < _REACH - 1 or z(figure.x) < 1 - _REACH else "right"
        beside = {"xanchor": side, "yanchor": "bottom", "showarrow": False}
        notes.append({"x": left, "y": top, "text": f"f({written(figure.x)})", **beside})
        traces.append(_stem(across(z(figure.x)), z(figure.x), INK, "dot"))
        density = known[figure.density] if released else None
        height = f", about {figures(density)}" if isinstance(density, Fraction | Decimal) else ""
        words.append(f"The height of the dotted line is the density at {written(figure.x)}{height}.")
    # The mean's label gives way to a limit's that it would overprint.
    ticks = [*figure.limits.values()]
    ticks += [figure.mean] * all(abs(z(limit)) > _CROWDED for limit in ticks)
    layout = {
        "xaxis": {
            "title": {"text": "x"},
            "tickvals": across(*map(z, ticks)),
            "ticktext": list(map(written, ticks)),
            "range": [0, _WIDTH],
            "showgrid": False,
            "zeroline": False,
            "showline": True,
            "ticks": "outside",
        },
        "yaxis": {"visible": False, "range": [0, 1.12 * _WIDTH]},
        "annotations": notes,
        "showlegend": False,
    }
    return chart(traces, layout, " ".join(words), height=220)


def _heights(*zs: float) -> list[float]:
    return [round(_WIDTH * math.exp(-z * z / 2), 1) for z in zs]


def _stem(x: list[float], z: float, ink: str, dash: str) -> Spec:
    line = {"color": ink, "width": 2, "dash": dash}
    return {
        "type": "scatter",
        "mode": "lines",
        "x": x * 2,
        "y": [0, *_heights(z)],
        "line": line,
        "hoverinfo": "skip",
    }
