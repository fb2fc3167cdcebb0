"""The lab's own charts: decision regions, and the posterior against smoothing."""

import math
from collections.abc import Iterator, Mapping

import numpy as np
from markupsafe import Markup
from numpy.typing import NDArray

from classifier.engine.exploring.experiment import Experiment, Shares
from classifier.engine.kinds.naive_bayes.figures import Densities
from classifier.engine.refusal import Refusal
from classifier.engine.table import Table
from classifier.figures.charts import CLASS_COLOURS, DASHES, INK, SURFACE, Spec, chart, colour, label, rounded
from classifier.figures.naive_bayes import bell_of, drawable, upright
from classifier.sheets.rendering import Key

_GRID = 41
_MOST_POINTS = 1_000
_SURE = 1e4  # a lead in log score beyond which the boundary is far away
_FRAME = {"showgrid": False, "showline": True, "ticks": "outside"}


def regions(experiment: Experiment, x: str, y: str) -> Markup:
    classes = experiment.worksheet.classes
    (xs, across, case_x), (ys, down, case_y) = (_axis(experiment, name) for name in (x, y))
    with np.errstate(divide="ignore"):
        priors = np.log(list(map(float, experiment.terms[0].values)))
    scores = priors[:, None, None] + down[:, :, None] + across[:, None, :]
    traces: list[Spec] = []
    for at in range(len(classes)):
        lead = (scores[at] - np.delete(scores, at, axis=0).max(axis=0)).clip(-_SURE, _SURE)
        traces.append(
            {
                "type": "contour",
                "x": xs,
                "y": ys,
                "z": lead.round(2).tolist(),
                "contours": {"type": "constraint", "operation": "<", "value": 0},
                "fillcolor": colour(at, faint=True),
                "line": {"color": "var(--line-strong)", "width": 1},
                "hoverinfo": "skip",
                "showlegend": False,
            }
        )
    star = {"symbol": "star", "size": 20, "color": INK, "line": {"color": SURFACE, "width": 1.5}}
    traces += _points(experiment, x, y)
    traces.append({"mode": "markers", "name": "the case", "x": [case_x], "y": [case_y], "marker": star})
    layout = {
        "xaxis": {"title": {"text": label(x)}, "range": [xs[0], xs[-1]], **_FRAME},
        "yaxis": {"title": {"text": label(y)}, "range": [ys[0], ys[-1]], **_FRAME},
        "showlegend": True,
    }
    posterior = experiment.on([x, y]).posterior
    words = f"Each region has the colour of its likeliest class, on {x}, {y} and the priors alone."
    if posterior:
        words += f" The star, the case, lies in that of {classes[posterior.index(max(posterior))]}."
    return chart(traces, layout, words, height=440)


def _axis(experiment: Experiment, name: str) -> tuple[list[float], NDArray[np.float64], float]:
    """The grid along a feature, each class's log density there, and the case."""
    worksheet = experiment.worksheet
    figure = next(f for f in worksheet.figures if isinstance(f, Densities) and f.feature == name)
    bells = [bell for at in range(len(figure.classes)) if (bell := bell_of(figure, at, Key(worksheet)))]
    case = drawable(figure.query)
    if case is None or len(bells) < len(figure.classes):
        raise Refusal(f"The numbers of “{name}” are too large, or too close together, to draw.")
    ends = [case, *(end for bell in bells for end in bell.reach)]
    if isinstance(experiment.data, Table):
        ends += map(float, experiment.rows.column(name).values)
    margin = (max(ends) - min(ends)) / 30
    grid = np.linspace(min(ends) - margin, max(ends) + margin, _GRID).tolist()
    return grid, np.array([list(map(bell.log_height, grid)) for bell in bells]), case


def _points(experiment: Experiment, x: str, y: str) -> Iterator[Spec]:
    """Of a long table, rows at even intervals. Counts have none, so they give only the legend."""
    rows: list[tuple[str | None, ...]] = []
    if isinstance(experiment.data, Table):
        table = experiment.rows.select([x, y, experiment.counts.target])
        rows = table.rows()[:: math.ceil(table.size / _MOST_POINTS)]
    for at, name in enumerate(experiment.worksheet.classes):
        own = [(float(a), float(b)) for a, b, c in rows if a and b and c == name]
        marker = {"color": colour(at), "size": 8, "symbol": at % CLASS_COLOURS, "opacity": 0.85}
        yield {
            "mode": "markers",
            "name": label(name),
            "x": [a for a, _ in own] or [None],
            "y": [b for _, b in own] or [None],
            "marker": marker | {"line": {"color": SURFACE, "width": 0.75}},
        }


def against_smoothing(experiment: Experiment, posteriors: Mapping[float, Shares], letter: str) -> Markup:
    strengths = sorted(k for k, posterior in posteriors.items() if k and posterior)
    traces = [
        {
            "mode": "lines",
            "name": label(name),
            "x": strengths,
            "y": rounded(float(posteriors[k][at]) for k in strengths),
            "line": {"color": colour(at), "width": 3, "shape": "spline", "dash": DASHES[at % len(DASHES)]},
        }
        for at, name in enumerate(experiment.worksheet.classes)
    ]
    now = float(experiment.conventions.strength)
    layout = {
        "xaxis": {"title": {"text": f"{letter} (log scale)"}, "type": "log", "dtick": 1, **_FRAME},
        "yaxis": {"title": {"text": "posterior"}, "range": [-0.02, 1.02], "tickformat": ".0%"},
        "shapes": [{**upright(now, INK, "solid", f"{letter} now"), "showlegend": True}] if now else [],
        "hovermode": "x unified",
    }
    words = (
        f"As {letter} grows, every value becomes equally likely in every class, "
        "so the counted features say less and less."
    )
    return chart(traces, layout, words, height=340)
