"""The working: each model's size, each one's posterior, and whether those agree."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from ... import mistakes as common
from ...data import Data
from ...fields import Settings
from ...formula import Equal, Given, Ref, Share
from ...worksheet import Misstep, Place, Quantity, Rows, Step, Worksheet
from .. import bayes_rule, entries
from ..joint_counts import JointCounts
from ..joint_table import MARGINALS_MULTIPLIED
from ..naive_bayes import KIND as NAIVE_BAYES
from ..naive_bayes.model import Class
from .sizes import size_steps

FIGURES = 3
MOST_FEATURES = 30
_FULL = "Full joint"


def build(settings: Settings, data: Data | None) -> Worksheet:
    counts = JointCounts.read(settings, data)
    many = entries.whole(settings["many"], "many", "The number of features", 2, MOST_FEATURES)
    target, (table, exhibits) = counts.labels.name, counts.shown()
    model = bayes_rule.model_of(target, counts.labels.values, counts.sizes, table)
    steps = model.steps
    for step in size_steps(counts, many):
        steps.add(step)

    unsmoothed = NAIVE_BAYES.complete({"target": target, "query": counts.query, "smoothing": "0"})
    naive = NAIVE_BAYES.build(unsmoothed, counts.table)
    matches = counts.add_matches(model, _FULL, lambda name: f"matches({name})")
    keys = [naive.key(f"score-{c.slot}") for c in model.classes]
    scores = tuple(Given(key) for key in keys if isinstance(key, Fraction))
    pairs = []
    for c in model.classes:
        guess = Share(scores, c.at)
        step = Step(
            f"full-posterior-{c.slot}",
            f"full-posterior({c.name})",
            Share(matches, c.at),
            Quantity.PROBABILITY,
            Place(_FULL, f"P({target} | case)", c.label),
            f"Look only at the rows that match the whole case. What share of them have {c.name}?",
            partial(_missteps, counts, matches[c.at], guess, c),
            rows=Rows(counts.query, c.rows),
            figures=FIGURES,
            part="full-posterior",
        )
        pairs.append((steps.add(step), Ref(f"posterior-{c.slot}")))
    for step in naive.steps.values():
        place = step.place._replace(group=f"Naïve Bayes · {step.place.group}")
        steps.add(step._replace(place=place, figures=FIGURES if step.part == "posterior" else step.figures))
    steps.add(
        Step(
            "agree",
            "agree",
            Equal(tuple(pairs)),
            Quantity.CHOICE,
            Place("Compare", "Do the two models give the same posterior?"),
            "Compare them class by class. If a model has no answer, the comparison is undefined.",
            options=("yes", "no", "undefined"),
            part="agree",
        )
    )
    return Worksheet(
        steps,
        statement=(
            f"A new case has {counts.spoken_case}. The full joint table predicts {target} from the rows that "
            "match the whole case. Naïve Bayes takes each feature by itself within each class. "
            "Compare the two models.",
        ),
        conventions=(
            model.conventions.smoothing_rule(),
            "; ".join(f"{c.name} can be {' or '.join(c.values)}" for c in counts.table.columns) + ".",
            "A free parameter is a probability that cannot be worked out from the others.",
            "A share of no rows at all is undefined.",
            f"Give posteriors as fractions, or to at least {FIGURES} significant figures.",
        ),
        table=table,
        exhibits=exhibits,
        figures=naive.figures,
        classes=counts.labels.values,
    )


def _missteps(counts: JointCounts, own: Ref, naive: Share, c: Class) -> Iterator[Misstep]:
    rows, size = counts.table.size, counts.sizes[c.at]
    yield common.JOINT_FOR_CONDITIONAL.at(
        own / rows, "You divided by all the rows. Divide by those that match the case, of any class."
    )
    yield common.INVERSE_CONDITIONAL.at(
        own / size, "That is P(case | class). Divide by the rows that match the case, of any class."
    )
    yield MARGINALS_MULTIPLIED.at(naive, "The full joint multiplies nothing: count whole matching rows.")
    yield common.PRIOR_FOR_POSTERIOR.at(Given(size) / rows, "That is the prior, which ignores the case.")
