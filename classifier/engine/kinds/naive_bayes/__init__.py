"""Naïve Bayes on categories, numbers and text: count, smooth, score, normalise, predict."""

from ...kind import Kind, Preset
from .mistakes import MISTAKES
from .settings import FIELDS, narrow
from .sheet import build
from .varying import AIMS, ROWS, VARIATIONS, flaws

_DECISION = frozenset({"posterior", "prediction"})
_PARAMETERS = frozenset({"prior", "conditional", "mean", "variance"})

KIND = Kind(
    code="naive-bayes",
    title="Naïve Bayes",
    summary="Classify a new case from a table of categories, numbers or text.",
    fields=(*FIELDS, ROWS),
    build=build,
    presets={
        "whole": Preset("Whole calculation", _PARAMETERS | {"density", "score", "evidence"} | _DECISION),
        "tables": Preset(
            "Tables only", _PARAMETERS | {"class-count", "count", "other-count", "other-conditional"}
        ),
        "posterior": Preset("Posterior only", _DECISION),
        "logs": Preset("In log space", _PARAMETERS | {"density", "log", "log-score", "prediction"}),
    },
    mistakes=MISTAKES,
    variations=VARIATIONS,
    aims=AIMS,
    uses_dataset=True,
    narrow=narrow,
    flaws=flaws,
)
