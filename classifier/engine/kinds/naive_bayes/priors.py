"""The prior: P(class) = count(class) / rows."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from ... import mistakes as common
from ...formula import Formula, Given, Ref, Share
from ...refusal import Refusal
from ...worksheet import Misstep, Place, Quantity, Rows, Step
from .mistakes import DENOMINATOR_NOT_SMOOTHED, PRIOR_CONVENTION
from .model import Class, Model, Outline


def add_priors(model: Model) -> tuple[Ref, ...]:
    given = model.conventions.priors
    if model.conventions.prior == "given" and (len(given) != len(model.classes) or sum(given) != 1):
        raise Refusal(f"Give a prior for each of {', '.join(model.tally.classes)}, adding up to 1.", "priors")
    return model.share(_add_steps, model.tally.sizes)


def _add_steps(model: Outline, sizes: tuple[int, ...]) -> tuple[Ref, ...]:
    for c in model.classes:
        model.add_count(
            f"count-{c.slot}",
            f"count({c.name})",
            sizes,
            c,
            Place("Prior", "Rows", c.label),
            f"Count the rows with {c.name}.",
            Rows(matching=c.rows),
            "class-count",
        )
    return tuple(_add_prior(model, c, sum(sizes)) for c in model.classes)


def _add_prior(model: Outline, c: Class, rows: int) -> Ref:
    k = _k(model)
    others: tuple[Formula, ...] = ()
    if model.conventions.prior == "given":
        formula: Formula = Given(model.conventions.priors[c.at])
        idea = "The question gives the priors."
    else:
        formula = _share(model, c, rows, k)
        others = (Share(tuple(model.size(o) + k if k else model.size(o) for o in model.classes), c.at),)
        idea = f"Before looking at any feature: what share of all the rows has {c.name}?"
        idea += " Smooth the counts first." * bool(k)
    return model.steps.add(
        Step(
            f"prior-{c.slot}",
            f"P({c.name})",
            formula,
            Quantity.PROBABILITY,
            Place("Prior", f"P({model.target})", c.label),
            idea,
            partial(_missteps, model, c, rows, formula),
            others,
            rows=Rows(matching=c.rows),
            part="prior",
        )
    )


def _k(model: Outline) -> Fraction:
    return model.conventions.k(len(model.classes)) * (model.conventions.prior == "smoothed")


def _share(model: Outline, c: Class, size: int, k: Fraction) -> Formula:
    count, rows = model.size(c), Given(size, "rows")
    if not k:
        return count / rows
    return (count + Given(k, "k")) / (rows + Given(k, "k") * Given(len(model.classes), "classes"))


def _missteps(model: Outline, c: Class, rows: int, prior: Formula) -> Iterator[Misstep]:
    k = _k(model)
    if k or model.conventions.prior == "given":
        yield PRIOR_CONVENTION.at(
            _share(model, c, rows, Fraction(0)), f"You used the raw counts. {model.conventions.prior_rule()}"
        )
    else:
        yield PRIOR_CONVENTION.at(
            _share(model, c, rows, model.conventions.k(len(model.classes)) or Fraction(1)),
            "You smoothed the prior; here it comes from the raw class counts.",
        )
    if k:
        yield DENOMINATOR_NOT_SMOOTHED.at(
            (model.size(c) + k) / rows, "You smoothed the count, but the denominator grows too."
        )
    for other in model.others(c):
        yield common.WRONG_CLASS.at(
            _share(model, other, rows, k), f"You used another class's rows; here it is {c.name}."
        )
    yield common.COMPLEMENT.at(1 - prior, f"You found the share of rows that do not have {c.name}.")
    yield common.COUNT_FOR_PROBABILITY.at(
        model.size(c), "You gave a count; a prior is a share of all the rows."
    )
