"""Bayes' theorem from given probabilities, with one condition or several."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from math import prod
from random import Random

from ..data import Data
from ..fields import Field, FieldType, Settings
from ..formula import Given
from ..kind import Case, Kind, Preset, Variation
from ..numbers import written
from ..refusal import Refusal
from ..worksheet import Exhibit, Place, Quantity, Step, Worksheet
from . import bayes_rule, entries
from .naive_bayes.model import Factor
from .naive_bayes.varying.aims import TIE

_ROWS, _CLASSES = range(2, 8), range(2, 7)
_RELATIONS = {
    "independent": "The conditions are independent given the class, so their probabilities multiply.",
    "chain": "Each condition's probability is given those above it, so by the product rule they multiply.",
}


def build(settings: Settings, data: Data | None) -> Worksheet:
    target = entries.name(settings["target"], "target", "What is unknown")
    table = entries.matrix(settings, "table", _ROWS, _CLASSES)
    if settings["relation"] not in _RELATIONS:
        raise Refusal("Choose how the conditions are related.", "relation")
    priors, *likelihoods = (
        [
            entries.chance(text, "table", f"{row} for {c}")
            for c, text in zip(table.columns, cells, strict=True)
        ]
        for row, cells in zip(table.rows, table.cells, strict=True)
    )
    entries.require_total_of_one(priors, "table")
    conditions = table.rows[1:]
    model = bayes_rule.model_of(target, table.columns, (0,) * len(priors), None)
    refs = tuple(
        model.steps.add(
            Step(
                f"prior-{c.slot}",
                f"P({c.name})",
                Given(priors[c.at]),
                Quantity.PROBABILITY,
                Place("Prior", f"P({target})", c.label),
                "The prior is the probability before any condition is known. The question gives it.",
                part="prior",
            )
        )
        for c in model.classes
    )
    factors, rows = [], [(f"P({target})", *map(written, priors))]
    for at, (condition, values) in enumerate(zip(conditions, likelihoods, strict=True)):
        earlier = conditions[:at] if settings["relation"] == "chain" else ()
        terms = (Given(values[c.at], f"P({condition}|{','.join((*earlier, c.name))})") for c in model.classes)
        factors.append(Factor(f"f{at + 1}", condition, tuple(terms)))
        rows.append((f"P({condition} | {', '.join((*earlier, target))})", *map(written, values)))
    relation = (_RELATIONS[settings["relation"]],) if len(conditions) > 1 else ()
    idea = " ".join(("The likelihood is the probability of what was seen, given this class.", *relation))
    figure = bayes_rule.add_decision(model, refs, factors, idea)
    return Worksheet(
        model.steps,
        statement=(
            f"You observe this case: {', '.join(conditions)}. Use Bayes' theorem to find how likely each "
            f"value of {target} now is.",
        ),
        conventions=(*relation, bayes_rule.NOTATION),
        exhibits=(Exhibit("Given probabilities", (target, *table.columns), tuple(rows)),),
        figures=(figure,),
        classes=table.columns,
    )


def _numbers(settings: Settings, data: Data | None, aims: frozenset[str], random: Random) -> Iterator[Case]:
    """Probabilities in twentieths; in tenths where several are to be multiplied."""
    table = entries.matrix(settings, "table", _ROWS, _CLASSES)
    prior_label, *conditions = table.rows
    parts = 20 if len(conditions) == 1 else 10
    while True:
        cuts = sorted(random.sample(range(1, 20), len(table.columns) - 1))
        priors = [Fraction(b - a, 20) for a, b in pairwise((0, *cuts, 20))]
        drawn = [random.sample(range(1, parts), len(table.columns)) for _ in conditions]
        if TIE in aims:
            inverses = [Fraction(1, prod(column)) for column in zip(*drawn, strict=True)]
            priors = [inverse / sum(inverses) for inverse in inverses]
        lines = [["", *table.columns], [prior_label, *map(written, priors)]]
        for condition, row in zip(conditions, drawn, strict=True):
            lines.append([condition, *(written(Fraction(n, parts)) for n in row)])
        yield {**settings, "table": lines}, None


KIND = Kind(
    code="bayes-theorem",
    title="Bayes' theorem from given probabilities",
    summary="From a prior and the likelihood of one condition or several to the posterior.",
    fields=(
        Field("target", "What is unknown", FieldType.TEXT, "Tennis"),
        Field(
            "table",
            "Probabilities",
            FieldType.MATRIX,
            [["", "yes", "no"], ["Prior", "0.7", "0.3"], ["Windy=yes", "0.2", "0.6"]],
            "A column for each class. The first row is the prior. Each further row is a condition that was "
            "observed, with its probability given each class.",
        ),
        Field(
            "relation",
            "With several conditions",
            FieldType.CHOICE,
            "independent",
            choices=(
                ("independent", "They are independent given the class"),
                ("chain", "Each row is also given the rows above it"),
            ),
            advanced=True,
        ),
    ),
    build=build,
    presets={
        "whole": Preset("Whole calculation", frozenset({"score", "evidence", "alpha", "posterior"})),
        "decide": Preset("With a prediction", frozenset({"score", "evidence", "posterior", "prediction"})),
        "posterior": Preset("Posterior only", frozenset({"posterior"})),
    },
    mistakes=bayes_rule.MISTAKES,
    variations={"numbers": Variation("Different probabilities", _numbers)},
    aims=bayes_rule.AIMS,
    flaws=bayes_rule.flaws,
)
