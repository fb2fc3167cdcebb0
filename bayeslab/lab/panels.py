"""The lab's views of one experiment. Only the open one is worked out."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from django.template.loader import render_to_string
from markupsafe import Markup

from classifier.engine import numbers
from classifier.engine.exploring.evidence import weigh
from classifier.engine.exploring.experiment import Experiment
from classifier.engine.exploring.leave_one_out import leave_one_out
from classifier.engine.kinds.naive_bayes import KIND
from classifier.engine.problem import Problem
from classifier.engine.refusal import Refusal
from classifier.engine.tally import Frequencies, Measurements, Words
from classifier.engine.worksheet import Worksheet
from classifier.figures import draw
from classifier.figures.shares import percent
from classifier.sheets import Sheet, solution_html
from classifier.sheets.layout import tables
from classifier.sheets.rendering import Key
from classifier.sheets.wording import Wording

from . import charts
from .address import Address

MOST_TABULATED = 900
MOST_MISSES = 15
COPIES = 5
STRENGTHS = ("0.01", "0.1", "0.3", "1", "3", "10", "30", "100", "1000")
_LISTED = ("0", "0.1", "1", "10", "100")
_TABULATED = {"class-count", "prior", "count", "other-count", "conditional", "other-conditional"}
_TABULATED |= {"mean", "variance", "sd", "density"}
TOOLS = {"percent": percent, "figures": numbers.figures}


def _render(name: str, experiment: Experiment, **context: object) -> Markup:
    context |= {"experiment": experiment, "classes": experiment.worksheet.classes}
    return Markup(render_to_string(f"lab/panels/{name}.html", TOOLS | context))


def _figures(experiment: Experiment, which: slice) -> list[Markup]:
    worksheet = experiment.worksheet
    return [draw(figure, worksheet, Key(worksheet), released=True) for figure in worksheet.figures[which]]


def _evidence(experiment: Experiment, address: Address) -> Markup:
    weighing = weigh(experiment)
    sizes = [abs(each.weight) for each in (*weighing.weights, weighing.total) if each.weight]
    reach = max([1, *filter(math.isfinite, sizes)])
    (stages,) = _figures(experiment, slice(-1, None))
    return _render("evidence", experiment, weighing=weighing, reach=reach, stages=stages)


def _tables(experiment: Experiment, address: Address) -> Markup:
    worksheet = experiment.worksheet
    slots = [slot for slot, step in worksheet.steps.items() if step.part in _TABULATED]
    if len(slots) > MOST_TABULATED:
        raise Refusal("These tables are too long to show. Leave some features out of the case.")
    wording = Wording(Sheet(worksheet, Problem(KIND.code)))
    curves = _figures(experiment, slice(-1))
    return _render("tables", experiment, groups=tables(worksheet, slots), wording=wording, curves=curves)


def _working(experiment: Experiment, address: Address) -> Markup:
    rules = experiment.conventions
    in_controls = (rules.smoothing_rule(), rules.prior_rule(), rules.variance_rule())
    others = tuple(line for line in experiment.worksheet.conventions if line not in in_controls)
    worksheet = Worksheet(experiment.worksheet.steps, conventions=others)
    return solution_html(Sheet(worksheet, Problem(KIND.code, asked=("prediction",))))


def _regions(experiment: Experiment, address: Address) -> Markup:
    numeric = experiment.named(Measurements)
    if len(numeric) < 2:
        raise Refusal("Decision regions need a case with values for two numeric features.")
    x = address.x if address.x in numeric else numeric[0]
    y = next(name for name in (address.y, *numeric) if name in numeric and name != x)
    return _render("regions", experiment, numeric=numeric, x=x, y=y, chart=charts.regions(experiment, x, y))


def _smoothing(experiment: Experiment, address: Address) -> Markup:
    rules = experiment.conventions
    if not experiment.named(Frequencies, Words) and rules.prior != "smoothed":
        raise Refusal("Smoothing acts on counts, and this case has only numeric features. Add a category.")
    strengths = ("0", *STRENGTHS)
    posteriors = dict(zip(strengths, experiment.smoothed_by(strengths), strict=True))
    letter = "m" if rules.m_estimate else "k"
    points = {float(k): posteriors[k] for k in STRENGTHS} | {float(rules.strength): experiment.posterior}
    chart = charts.against_smoothing(experiment, points, letter)
    listed = [(f"{letter} = {k}", posteriors[k]) for k in _LISTED]
    return _render("smoothing", experiment, chart=chart, listed=listed, letter=letter)


def _independence(experiment: Experiment, address: Address) -> Markup:
    copied = address.copied if address.copied in experiment.case else next(iter(experiment.case))
    labels = ("Left out", "Once, as now", "Twice", *(f"{n} times" for n in range(3, COPIES + 1)))
    copies = list(zip(labels, experiment.with_copies(copied, COPIES), strict=True))
    return _render("independence", experiment, joint=experiment.full_joint(), copied=copied, copies=copies)


def _accuracy(experiment: Experiment, address: Address) -> Markup:
    verdicts = leave_one_out(experiment)
    rows, own = len(verdicts.actual), verdicts.posteriors[np.arange(len(verdicts.actual)), verdicts.actual]
    missed = np.flatnonzero(verdicts.actual != verdicts.predicted)
    misses = [
        (experiment.labelled[at] + 1, verdicts.actual[at], verdicts.predicted[at], float(own[at]))
        for at in missed[np.argsort(own[missed], kind="stable")][:MOST_MISSES]
    ]
    return _render(
        "accuracy",
        experiment,
        verdicts=verdicts,
        rows=rows,
        accuracy=Fraction(verdicts.right, rows),
        baseline=Fraction(max(experiment.counts.sizes), rows),
        misses=misses,
        isnan=math.isnan,
    )


class Panel(NamedTuple):
    title: str
    draw: Callable[[Experiment, Address], Markup]


PANELS = {
    "evidence": Panel("Evidence", _evidence),
    "tables": Panel("Tables and PDFs", _tables),
    "working": Panel("Working", _working),
    "regions": Panel("Regions", _regions),
    "smoothing": Panel("Smoothing", _smoothing),
    "independence": Panel("Independence", _independence),
    "accuracy": Panel("Accuracy", _accuracy),
}
