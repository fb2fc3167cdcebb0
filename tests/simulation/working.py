"""Naïve Bayes as it is worked by hand, with the ways in which each step goes wrong.

A formula takes `get`, which returns the value that the student goes on with for an earlier step.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction

from tests.simulation.cases import Case


@dataclass(frozen=True)
class Step:
    name: str
    kind: str
    formula: Callable
    # {(code, the way in which it is made): formula}
    mistakes: dict[tuple[str, str], Callable] = field(default_factory=dict)
    # Another right formula: the shortcut for a variance, a density from σ, 1 minus the other posteriors.
    other_way: Callable | None = None
    # The step as arithmetic to be typed, given a function that spells an earlier step.
    arithmetic: Callable | None = None
    denominator: int = 1


def steps_of(case: Case) -> list[Step]:
    steps = []
    for label in case.classes:
        steps.append(_count(case, label))
        steps += [_count(case, label, feature) for feature in case.query if feature not in case.numeric]
    steps += [_prior(case, label) for label in case.classes]
    for label in case.classes:
        for feature in case.query:
            numeric = feature in case.numeric
            steps += _gaussian(case, label, feature) if numeric else [_conditional(case, label, feature)]
    for label in case.classes:
        steps += _products(case, label)
    return [*steps, _evidence(case), *(_posterior(case, label) for label in case.classes)]


def key_of(case: Case) -> dict[str, Fraction]:
    key = {}
    for step in steps_of(case):
        if step.kind != "log-score" or step.name in case.asked:
            key[step.name] = Fraction(step.formula(key.__getitem__))
    return key


def name_of(kind, case, label):
    return f"{kind}({case.target}={label})"


def _count_name(case, label, feature=None):
    value = f"{feature}={case.query[feature]}," if feature else ""
    return f"count({value}{case.target}={label})"


def _factor_name(case, label, feature):
    if feature in case.numeric:
        return f"density({feature}|{case.target}={label})"
    return f"P({feature}={case.query[feature]}|{case.target}={label})"


def _tally(case, label, feature=None):
    if feature:
        return Fraction(case.column(feature, label).count(case.query[feature]))
    return Fraction(case.column(case.target).count(label))


def _next_class(case, label):
    return case.classes[case.classes.index(label) - 1]


def _count(case, label, feature=None):
    count = _tally(case, label, feature)
    mistakes = {
        ("miscount", "over"): lambda get: count + 1,
        ("wrong-class", "count"): lambda get: _tally(case, _next_class(case, label), feature),
    }
    if count:
        mistakes["miscount", "under"] = lambda get: count - 1
    return Step(_count_name(case, label, feature), "count", lambda get: count, mistakes)


def _ratio_mistakes(case, count, ratio):
    """What can go wrong with any ratio of counts. `ratio` takes the count above the line."""
    mistakes = {
        ("complement", ""): lambda get: 1 - ratio(get, get(count)),
        ("count-for-probability", ""): lambda get: get(count),
    }
    if count not in case.asked:
        mistakes["miscount", "over"] = lambda get: ratio(get, get(count) + 1)
        mistakes["miscount", "under"] = lambda get: ratio(get, max(get(count) - 1, 0))
    return mistakes


def _prior(case, label):
    count, rows, classes = _count_name(case, label), len(case.rows), len(case.classes)
    k = case.smoothing if case.smooth_prior else 0
    other_k = case.smoothing - k

    def ratio(get, above, k=k):
        return (above + k) / (rows + k * classes)

    mistakes = _ratio_mistakes(case, count, ratio) | {
        ("prior-convention", ""): lambda get: ratio(get, get(count), other_k),
        ("wrong-class", "prior"): lambda get: ratio(get, get(_count_name(case, _next_class(case, label)))),
    }
    name = name_of("P", case, label)
    return Step(name, "prior", lambda get: ratio(get, get(count)), mistakes, denominator=rows + k * classes)


def _conditional(case, label, feature):
    other, k, rows = _next_class(case, label), case.smoothing, len(case.rows)
    count, total = _count_name(case, label, feature), _count_name(case, label)
    other_count, other_total = _count_name(case, other, feature), _count_name(case, other)
    values, with_value = len(set(case.column(feature))), _tally(case, None, feature)

    def ratio(get, above, k=k, cells=values, below=None):
        return (above + k) / ((get(total) if below is None else below) + k * cells)

    def instead(**changes):
        return lambda get: ratio(get, get(count), **changes)

    mistakes = _ratio_mistakes(case, count, ratio) | {
        ("joint-for-conditional", "raw"): instead(k=0, below=rows),
        ("inverse-conditional", "raw"): instead(k=0, below=with_value),
        ("marginal-for-conditional", "raw"): lambda get: with_value / rows,
        ("wrong-class", "total"): lambda get: ratio(get, get(count), below=get(other_total)),
        ("wrong-class", "column"): lambda get: ratio(get, get(other_count), below=get(other_total)),
    }
    if k:
        mistakes |= {
            ("no-smoothing", ""): instead(k=0),
            ("denominator-not-smoothed", ""): instead(cells=0),
            ("wrong-value-count", "one"): instead(cells=1),
            ("wrong-value-count", "classes"): instead(cells=len(case.classes)),
            ("wrong-value-count", "features"): instead(cells=len(case.query)),
            ("joint-for-conditional", "smoothed"): instead(below=rows),
            ("inverse-conditional", "smoothed"): instead(below=with_value, cells=len(case.classes)),
            ("marginal-for-conditional", "smoothed"): lambda get: ratio(get, with_value, below=rows),
        }
    else:
        mistakes["unwanted-smoothing", ""] = instead(k=1)
    name, below = _factor_name(case, label, feature), int(_tally(case, label)) + k * values
    return Step(name, "conditional", instead(), mistakes, denominator=below)


def _gaussian(case, label, feature):
    mean, variance, sd = (f"{kind}({feature}|{case.target}={label})" for kind in ("mean", "variance", "sd"))
    own, pooled = ([Fraction(cell) for cell in case.column(feature, rows)] for rows in (label, None))
    lost = 1 if case.variance == "sample" else 0

    def average(values):
        return sum(values) / len(values)

    def spread(values, centre, lost=lost):
        return sum((value - centre) ** 2 for value in values) / (len(values) - lost)

    def shortcut(get):
        return (sum(value**2 for value in own) - len(own) * get(mean) ** 2) / (len(own) - lost)

    variance_mistakes = {
        ("variance-denominator", ""): lambda get: spread(own, get(mean), 1 - lost),
        ("sd-for-variance", "variance"): lambda get: math.sqrt(spread(own, get(mean))),
        ("classes-pooled", ""): lambda get: spread(pooled, average(pooled)),
    }
    sd_mistakes = {("variance-for-sd", "sd"): lambda get: get(variance)}
    return [
        Step(mean, "mean", lambda get: average(own), {("classes-pooled", ""): lambda get: average(pooled)}),
        Step(variance, "variance", lambda get: spread(own, get(mean)), variance_mistakes, shortcut),
        Step(sd, "sd", lambda get: math.sqrt(get(variance)), sd_mistakes),
        _density(_factor_name(case, label, feature), case.query[feature], mean, variance, sd),
    ]


def _density(name, x, mean, variance, sd):
    def bell(width=lambda get: get(variance), exponent=lambda gap, v: -(gap**2) / (2 * v), constant=True):
        def formula(get):
            power = exponent(Fraction(x) - get(mean), width(get))
            if abs(power) > 200:
                raise OverflowError("past what a calculator shows")
            return math.exp(power) / (math.sqrt(2 * math.pi * width(get)) if constant else 1)

        return formula

    mistakes = {
        ("sd-for-variance", "density"): bell(lambda get: get(sd)),
        ("variance-for-sd", "density"): bell(lambda get: get(variance) ** 2),
        ("density-constant-omitted", ""): bell(constant=False),
        ("density-exponent", "two"): bell(exponent=lambda gap, v: -(gap**2) / v),
        ("density-exponent", "sign"): bell(exponent=lambda gap, v: gap**2 / (2 * v)),
        ("density-exponent", "square"): bell(exponent=lambda gap, v: -gap / (2 * v)),
    }

    def arithmetic(spelt):
        return f"exp(-({x}-{spelt(mean)})^2/(2*{spelt(variance)}))/√(2π*{spelt(variance)})"

    return Step(name, "density", bell(), mistakes, bell(lambda get: get(sd) ** 2), arithmetic)


def _products(case, label):
    prior, likelihood = name_of("P", case, label), name_of("likelihood", case, label)
    factors = [_factor_name(case, label, feature) for feature in case.query]

    def product(names):
        return lambda get: math.prod(map(get, names))

    def times(names):
        return lambda spelt: " × ".join(map(spelt, names))

    def slips(*first):
        slips = {
            ("added-not-multiplied", "factors"): lambda get: product(first)(get) * sum(map(get, factors))
        }
        for feature, left_out in zip(case.query, factors, strict=True):
            slips["factor-omitted", feature] = product([*first, *(f for f in factors if f != left_out)])
        return slips if len(factors) > 1 else {}

    def logs(log):
        return lambda get: sum(log(get(name)) for name in [prior, *factors])

    parts = [likelihood] if likelihood in case.asked else factors
    score_mistakes = {
        ("prior-omitted", ""): product(parts),
        ("added-not-multiplied", "all"): lambda get: sum(map(get, [prior, *parts])),
    } | ({} if likelihood in case.asked else slips(prior))
    score = name_of("score", case, label)
    return [
        Step(likelihood, "likelihood", product(factors), slips(), arithmetic=times(factors)),
        Step(score, "score", product([prior, likelihood]), score_mistakes, arithmetic=times([prior, *parts])),
        Step(
            name_of("log-score", case, label),
            "log-score",
            logs(math.log),
            {("log-base", ""): logs(math.log10)},
        ),
    ]


def _evidence(case):
    def total(get):
        return sum(get(name_of("score", case, label)) for label in case.classes)

    mistakes = {("alpha-for-evidence", ""): lambda get: 1 / total(get)}
    if not case.numeric:
        marginals = [_tally(case, None, feature) / len(case.rows) for feature in case.query]
        mistakes["evidence-from-marginals", ""] = lambda get: math.prod(marginals)
    return Step("evidence", "evidence", total, mistakes)


def _posterior(case, label):
    score, others = name_of("score", case, label), [name_of("posterior", case, c) for c in case.classes[:-1]]
    mistakes = {
        ("not-normalised", ""): lambda get: get(score),
        ("likelihood-for-posterior", ""): lambda get: get(name_of("likelihood", case, label)),
        ("prior-for-posterior", ""): lambda get: get(name_of("P", case, label)),
    }
    is_last = label == case.classes[-1] and set(others) <= set(case.asked)
    the_rest = (lambda get: 1 - sum(map(get, others))) if is_last else None
    name = name_of("posterior", case, label)
    return Step(name, "posterior", lambda get: get(score) / get("evidence"), mistakes, the_rest)
