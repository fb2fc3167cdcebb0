"""The PDFs of a numeric feature, and the way from prior to posterior."""

import math
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from django.template.loader import render_to_string
from markupsafe import Markup

from classifier.engine import numbers
from classifier.engine.formula import Formula, Number, Product, Ref, Value
from classifier.engine.kinds.naive_bayes.figures import Contributions, Densities
from classifier.engine.table import listing
from classifier.engine.worksheet import Worksheet

from . import Known, drawing, inputs
from .charts import CLASS_COLOURS, DASHES, INK, MUTED, Spec, chart, colour, label, rounded
from .gaussians import Bell, Region, regions
from .shares import percent

MOST_CURVES = 16
MOST_FACTORS = 12
_DRAWABLE = Decimal("1e60")
_STRIP = 0.055  # the share of the chart's height that each class's data points take


@drawing.register
def densities(figure: Densities, worksheet: Worksheet, known: Known, released: bool) -> Markup:
    bells = {at: bell for at in range(len(figure.classes)) if (bell := bell_of(figure, at, known))}
    if not bells or len(bells) > MOST_CURVES:
        return Markup()
    query = drawable(figure.query) if released else None
    points = {at: [float(x) for x in xs if drawable(x) is not None] for at, xs in enumerate(figure.points)}
    points = {at: xs for at, xs in points.items() if xs}
    reach = [x for bell in bells.values() for x in bell.reach] + [x for xs in points.values() for x in xs]
    reach += [] if query is None else [query]
    margin = (max(reach) - min(reach)) / 30
    low, high = min(reach) - margin, max(reach) + margin

    words = [_about_curves(figure, bells, released)]
    shapes: list[Spec] = []
    if released and len(bells) == len(figure.classes):
        priors = [drawable(known[slot]) or 0 for slot in figure.priors]
        winning = regions(list(bells.values()), priors, low, high)
        shapes += [upright(region.low, MUTED, "dot", "boundary") for region in winning[1:]]
        words.append(_about_regions(figure, winning, min(bell.sd for bell in bells.values())))
    if query is not None and figure.query is not None:
        case = numbers.written(figure.query)
        shapes.append(upright(query, INK, "solid", f"the case, {case}"))
        words.append(f"The solid upright line marks the case, at {case}.")

    strips = min(_STRIP * len(points), 0.3)
    layout = {
        "xaxis": {
            "title": {"text": label(figure.feature)},
            "range": [low, high],
            "anchor": "y2" if points else "y",
            "showgrid": False,
            "showline": True,
            "ticks": "outside",
        },
        "yaxis": {"title": {"text": "density"}, "rangemode": "tozero", "domain": [strips, 1]},
        "yaxis2": {"visible": False, "domain": [0, strips or 0.01], "range": [len(figure.classes), -1]},
        "shapes": _one_legend_each(shapes),
        "showlegend": True,
    }
    traces = [_curve(figure, at, bell) for at, bell in bells.items()]
    traces += [_strip(figure, at, xs) for at, xs in points.items()]
    return chart(traces, layout, " ".join(words), height=320)


@inputs.register
def parameters(figure: Densities) -> tuple[tuple[str, ...], ...]:
    return (*zip(figure.means, figure.variances, strict=True), *zip(figure.means, figure.sds, strict=True))


def drawable(value: Value | None) -> float | None:
    if isinstance(value, Fraction | Decimal) and numbers.real(value).copy_abs() < _DRAWABLE:
        return float(value)
    return None


def bell_of(figure: Densities, at: int, known: Known) -> Bell | None:
    mean, variance, sd = (drawable(known.get(s[at])) for s in (figure.means, figure.variances, figure.sds))
    if variance is not None:
        sd = math.sqrt(max(variance, 0))
    # Floats cannot draw a curve that is far narrower than its distance from zero.
    if mean is None or sd is None or sd <= max(abs(mean) * 1e-12, 1e-60):
        return None
    return Bell(mean, sd)


def _curve(figure: Densities, at: int, bell: Bell) -> Spec:
    xs, ys = bell.outline()
    return {
        "type": "scatter",
        "mode": "lines",
        "name": label(figure.classes[at]),
        "x": xs,
        "y": rounded(ys, 3),
        "line": {"color": colour(at), "width": 2.5, "shape": "spline", "dash": DASHES[at % len(DASHES)]},
        "fill": "tozeroy",
        "fillcolor": colour(at, faint=True),
    }


def _strip(figure: Densities, at: int, xs: list[float]) -> Spec:
    return {
        "type": "scatter",
        "mode": "markers",
        "name": label(figure.classes[at]),
        "x": xs,
        "y": [at] * len(xs),
        "yaxis": "y2",
        "marker": {"color": colour(at), "size": 8, "opacity": 0.75, "symbol": at % CLASS_COLOURS},
        "hoverinfo": "x+name",
        "showlegend": False,
    }


def upright(x: float, ink: str, dash: str, name: str) -> Spec:
    line = {"color": ink, "width": 1.5, "dash": dash}
    return {"type": "line", "x0": x, "x1": x, "yref": "paper", "y0": 0, "y1": 1, "line": line, "name": name}


def _one_legend_each(shapes: list[Spec]) -> list[Spec]:
    names = [shape["name"] for shape in shapes]
    return [{**shape, "showlegend": names.index(shape["name"]) == at} for at, shape in enumerate(shapes)]


def _about_curves(figure: Densities, bells: dict[int, Bell], released: bool) -> str:
    each = "; ".join(
        f"{figure.classes[at]} has μ = {_beside(bell.mean, bell.sd)} and σ = {_beside(bell.sd, bell.sd)}"
        for at, bell in bells.items()
    )
    if released:
        return f"The fitted curves: {each}."
    check = " Each curve should sit over its own class's points." * any(figure.points)
    return f"Drawn from the values on your sheet, right or wrong: {each}.{check}"


def _about_regions(figure: Densities, winning: list[Region], sd: float) -> str:
    first, *rest = winning
    changes = "".join(f", then {figure.classes[r.winner]} from {_beside(r.low, sd)}" for r in rest)
    extent = changes or " throughout the range shown"
    leader = figure.classes[first.winner]
    return f"On {figure.feature} and the priors alone, the likeliest class is {leader}{extent}."


def _beside(x: float, sd: float) -> str:
    """x to the places that matter for a spread of sd."""
    return numbers.figures(Decimal(repr(round(x, 2 - math.floor(math.log10(sd))))), 15)


class Stage(NamedTuple):
    label: str
    shares: tuple[Number, ...]  # for each class; none once every score is zero


@drawing.register
def contributions(figure: Contributions, worksheet: Worksheet, known: Known, released: bool) -> Markup:
    if not released:
        return Markup()
    context = {"classes": figure.classes, "stages": list(_stages(figure, known))}
    return Markup(render_to_string("figures/contributions.html", context | {"percent": percent}))


def _stages(figure: Contributions, known: Known) -> Iterator[Stage]:
    factors = list(figure.factors)
    if len(factors) > MOST_FACTORS:
        labels, terms = zip(*factors[MOST_FACTORS - 1 :], strict=True)
        together = tuple(map(Product.of, zip(*terms, strict=True)))
        factors[MOST_FACTORS - 1 :] = [(f"{len(labels):,} more: {listing(labels, 2)}", together)]
    scores: list[Number] = [numbers.ONE] * len(figure.classes)
    for name, column in (("Prior", tuple(map(Ref, figure.priors))), *factors):
        scores = [
            numbers.multiply(score, _number(term, known)) for score, term in zip(scores, column, strict=True)
        ]
        yield Stage(name, numbers.normalised(scores))


def _number(term: Formula, known: Known) -> Number:
    value = term.evaluate(known.__getitem__)
    return value if isinstance(value, Fraction | Decimal) else numbers.ZERO
