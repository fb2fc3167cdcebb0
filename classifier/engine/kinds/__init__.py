"""The question kinds. Each module or package here that is listed below defines `KIND`."""

from functools import cache
from importlib import import_module

from ..kind import Kind
from ..mistakes import POWER_OF_TEN
from ..refusal import Refusal
from ..worksheet import Mistake

# In the order of the syllabus. A kind's code is its module's name with hyphens.
CODES = (
    "coin-tosses",
    "probability-law",
    "dice-pmf",
    "mean-variance",
    "gaussian",
    "joint-table",
    "day-chain",
    "bayes-theorem",
    "bayes-from-data",
    "full-joint",
    "independence",
    "naive-bayes",
    "choice",
    "base-rates",
    "judging",
)


@cache
def kind_named(code: str) -> Kind:
    if code not in CODES:
        raise Refusal(f"There is no question kind “{code}”. The kinds are {', '.join(CODES)}.")
    return import_module(f"{__name__}.{code.replace('-', '_')}").KIND


def all_kinds() -> tuple[Kind, ...]:
    return tuple(map(kind_named, CODES))


@cache
def known_mistakes() -> dict[str, Mistake]:
    return {m.code: m for kind in all_kinds() for m in (*kind.mistakes, POWER_OF_TEN)}


def mistake_title(code: str) -> str:
    return known.title if (known := known_mistakes().get(code)) else code
