"""Why not count the full joint: its size, and its posterior beside naïve Bayes's."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from math import prod
from random import Random

from ... import mistakes as common
from ...data import Data
from ...fields import Field, FieldType, Settings
from ...kind import Aim, Case, Kind, Preset, Variation
from ...numbers import UNDEFINED
from ...table import Table
from ...worksheet import Worksheet
from .. import bayes_rule
from ..joint_counts import FIELDS, JointCounts, narrow
from ..joint_variations import VARIATIONS, generated, independent
from ..naive_bayes import mistakes as naive_mistakes
from ..naive_bayes.varying.aims import predicts_otherwise, slots_of
from .comparing import FIGURES, build
from .sizes import MISTAKES

_PREDICTIONS_DIFFER = "predictions-differ"
_SIFTED = 40
_SIZES = frozenset({"size", "growth"})
_POSTERIORS = frozenset({"full-posterior", "posterior", "agree"})


def _tables(settings: Settings, data: Data | None, aims: frozenset[str], random: Random) -> Iterator[Case]:
    """Unless an aim settles it, the models agree now and then, so that the verdict cannot be guessed."""
    agreeing, others = independent(settings, data, random), generated(settings, data, aims, random)
    if _PREDICTIONS_DIFFER in aims:
        others = _mostly_misleading(others)
    while True:
        agree = "agree" in aims or (not aims and random.random() < 0.3)
        drawn, table = next(agreeing if agree else others)
        yield {**drawn, "many": random.randint(5, 16)}, table


def _mostly_misleading(cases: Iterator[Case]) -> Iterator[Case]:
    """Few tables mislead naïve Bayes, and counting finds them far sooner than building worksheets would."""
    while True:
        yield next(filter(_misleads, islice(cases, _SIFTED)), None) or next(cases)


def _misleads(case: Case) -> bool:
    settings, table = case
    assert isinstance(table, Table)
    counts = JointCounts(table, tuple(map(tuple, settings["query"])))
    full = counts.matching(counts.query)
    if not all(full) or full.count(max(full)) > 1:
        return False
    singly = zip(*(counts.matching((condition,)) for condition in counts.query), strict=True)
    scores = [size * prod(n / size for n in own) for size, own in zip(counts.sizes, singly, strict=True)]
    return scores[full.index(max(full))] < max(scores)


def _flaws(worksheet: Worksheet) -> dict[str, str]:
    full, naive = (list(map(worksheet.key, slots_of(worksheet, p))) for p in ("full-posterior", "posterior"))
    if UNDEFINED in naive:
        return {"all-zero": "Every naïve score is zero, so neither model has an answer."}
    if UNDEFINED in full:
        return {"unseen": "No row matches the case, so the full joint's posterior is undefined."}
    if 1 in full:
        return {"certain": "Every row that matches the case has the same class."}
    gaps = [
        abs(a - b)
        for a, b in zip(full, naive, strict=True)
        if isinstance(a, Fraction) and isinstance(b, Fraction)
    ]
    if 0 < max(gaps) < Fraction(2, 10**FIGURES):
        return {"too-close": "The two posteriors differ, but by so little that only fractions show it."}
    return {}


def _verdict(title: str, verdict: object) -> Aim:
    return Aim(title, lambda settings, data, worksheet: worksheet.key("agree") == verdict)


KIND = Kind(
    code="full-joint",
    title="The full joint against naïve Bayes",
    summary="Count each model's parameters, and compare their posteriors on the same data.",
    fields=(
        *FIELDS,
        Field(
            "many",
            "Features in the larger model",
            FieldType.INTEGER,
            10,
            "Students also size both models for this many yes-or-no features.",
        ),
    ),
    build=build,
    presets={
        "whole": Preset("Sizes and posteriors", _SIZES | _POSTERIORS | {"matches", "score"}),
        "posteriors": Preset(
            "Posteriors, with the working", _POSTERIORS | {"matches", "prior", "conditional", "score"}
        ),
        "sizes": Preset("Sizes only", _SIZES),
    },
    mistakes=(
        *MISTAKES,
        *bayes_rule.MISTAKES,
        *(common.JOINT_FOR_CONDITIONAL, common.INVERSE_CONDITIONAL, common.MARGINAL_FOR_CONDITIONAL),
        *(common.COUNT_FOR_PROBABILITY, common.MISCOUNT, naive_mistakes.UNWANTED_SMOOTHING),
        *(naive_mistakes.PRIOR_CONVENTION, naive_mistakes.EVIDENCE_FROM_MARGINALS, naive_mistakes.LOG_BASE),
    ),
    variations={**VARIATIONS, "table": Variation(VARIATIONS["table"].title, _tables)},
    aims={
        "agree": _verdict("The two models agree", {"yes"}),
        "differ": _verdict("The two models differ", {"no"}),
        _PREDICTIONS_DIFFER: predicts_otherwise("The two models predict different classes", "full-posterior"),
        "unseen": _verdict("No row matches the case", UNDEFINED),
    },
    uses_dataset=True,
    narrow=narrow,
    flaws=_flaws,
)
