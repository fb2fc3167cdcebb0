"""Bayes' theorem with every probability counted from a dataset, the conditions taken together."""

from collections.abc import Iterator
from functools import partial

from .. import mistakes as common
from ..data import Data
from ..fields import Settings
from ..formula import Formula, Given, Product, Ref, Share
from ..kind import Kind, Preset
from ..worksheet import Misstep, Place, Quantity, Rows, Step, Worksheet
from . import bayes_rule
from .joint_counts import FIELDS, JointCounts, narrow
from .joint_table import MARGINALS_MULTIPLIED
from .joint_variations import VARIATIONS
from .naive_bayes.mistakes import PRIOR_CONVENTION
from .naive_bayes.model import Class, Factor, Model
from .naive_bayes.priors import add_priors


def build(settings: Settings, data: Data | None) -> Worksheet:
    counts = JointCounts.read(settings, data)
    target, (table, exhibits) = counts.labels.name, counts.shown()
    model = bayes_rule.model_of(target, counts.labels.values, counts.sizes, table)
    priors = add_priors(model)
    matches = counts.add_matches(model, "Likelihood", lambda name: f"count({counts.case},{name})")
    conditionals = tuple(
        model.steps.add(
            Step(
                f"p-case-{c.slot}",
                f"P({counts.case}|{c.name})",
                matches[c.at] / model.size(c),
                Quantity.PROBABILITY,
                Place("Likelihood", f"P(case | {target})", c.label),
                f"Look only at the rows with {c.name}. What share of them have {counts.spoken_case}?",
                partial(_missteps, counts, model, matches, c),
                rows=Rows(c.rows, counts.query),
                part="conditional",
            )
        )
        for c in model.classes
    )
    idea = "The likelihood is the probability of the whole case, given this class."
    figure = bayes_rule.add_decision(model, priors, [Factor("case", counts.case, conditionals)], idea)
    together = "Count the rows that meet all the conditions at once: do not assume that they are independent."
    return Worksheet(
        model.steps,
        statement=(
            f"A new case has {counts.spoken_case}. Use the data and Bayes' theorem to find how likely each "
            f"value of {target} is.",
        ),
        conventions=(
            model.conventions.smoothing_rule(),
            *((together,) if len(counts.query) > 1 else ()),
            bayes_rule.NOTATION,
        ),
        table=table,
        exhibits=exhibits,
        figures=(figure,),
        classes=counts.labels.values,
    )


def _missteps(counts: JointCounts, model: Model, matches: tuple[Ref, ...], c: Class) -> Iterator[Misstep]:
    own, size, rows = matches[c.at], model.size(c), Given(counts.table.size, "rows")
    yield common.JOINT_FOR_CONDITIONAL.at(
        own / rows, f"You divided by all the rows. Given {c.name}, only that class's rows count."
    )
    yield common.INVERSE_CONDITIONAL.at(
        Share(matches, c.at), "That is P(class | case). Divide by the rows of the event after the bar."
    )
    if len(counts.query) > 1:
        singly: list[Formula] = [counts.matching((condition,))[c.at] / size for condition in counts.query]
        yield MARGINALS_MULTIPLIED.at(
            Product.of(singly), "You multiplied the conditions as if independent. Count them together."
        )
    yield common.COMPLEMENT.at(1 - own / size, "That is the share of those rows that do not match.")
    yield common.COUNT_FOR_PROBABILITY.at(own, f"That is a count. Divide it by the rows with {c.name}.")


KIND = Kind(
    code="bayes-from-data",
    title="Bayes' theorem from data",
    summary="Count the prior and the likelihood of one condition or several, then find the posterior.",
    fields=FIELDS,
    build=build,
    presets={
        "whole": Preset(
            "Whole calculation",
            frozenset({"prior", "conditional", "score", "evidence", "alpha", "posterior"}),
        ),
        "counts": Preset(
            "Counts and likelihoods", frozenset({"class-count", "prior", "matches", "conditional"})
        ),
        "posterior": Preset("Posterior only", frozenset({"posterior", "prediction"})),
    },
    mistakes=(
        *bayes_rule.MISTAKES,
        *(common.JOINT_FOR_CONDITIONAL, common.INVERSE_CONDITIONAL, common.COUNT_FOR_PROBABILITY),
        *(common.MISCOUNT, MARGINALS_MULTIPLIED, PRIOR_CONVENTION),
    ),
    variations=VARIATIONS,
    aims=bayes_rule.AIMS,
    uses_dataset=True,
    narrow=narrow,
    flaws=bayes_rule.flaws,
)
