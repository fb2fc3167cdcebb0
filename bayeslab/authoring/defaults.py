"""Settings that make a sound question of a dataset straight away."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from math import inf

from classifier.engine.counting import words_of
from classifier.engine.data import Data
from classifier.engine.instance import Instance
from classifier.engine.kind import Kind
from classifier.engine.problem import Problem
from classifier.engine.refusal import Refusal
from classifier.engine.table import ColumnType, Table
from classifier.engine.variants import Dealer, survey_of
from classifier.models import Dataset

from .widgets import column_types

COUNTED_BY_HAND = 40  # rows
_EFFORT = 6  # a numeric feature counts 4, and any other 1
_FEATURES = 4
_FEW_VALUES, _FEW_IN_A_SAMPLE = 8, 4
_CASES = 8
_SEARCHES = 2
_WORDS = 4
_TEXTS_READ = 200


def starting_problem(kind: Kind, dataset: Dataset | None) -> Problem:
    """With no steps chosen yet. Of a long table, everyone is given the same short sample."""
    settings = kind.complete({})
    if dataset is None:
        return Problem(kind.code, settings)
    data = dataset.data
    is_long = isinstance(data, Table) and data.size > COUNTED_BY_HAND
    variation = next((code for code, way in kind.variations.items() if way.shared and is_long), "")
    problem = Problem(kind.code, settings | {"target": dataset.target or data.names[-1]}, variation=variation)
    return _with_case(problem, _case(problem, data))


def _with_case(problem: Problem, case: list[list[str]]) -> Problem:
    return replace(problem, settings={**problem.settings, "query": case})


def _dealer(problem: Problem, data: Data) -> Dealer | None:
    """For the usual steps; None if the kind refuses the settings."""
    try:
        worksheet = Instance.of(problem, data).worksheet
    except Refusal:
        return None
    usual = next(iter(problem.kind.presets.values()))
    return Dealer(replace(problem, asked=usual.slots(worksheet)), data)


def _case(problem: Problem, data: Data) -> list[list[str]]:
    """A few features that the kind accepts, at values that raise the fewest warnings."""
    columns: dict[str, list[str]] = {}
    left, types, target = _EFFORT, column_types(data), problem.settings["target"]
    classes = len(types[target][1]) if target in types else 2
    few = _FEW_IN_A_SAMPLE if problem.variation else _FEW_VALUES
    for column, values in islice(_features(data, target, few), 3 * _FEATURES):
        effort = 4 if types[column][0] is ColumnType.NUMERIC else 1
        alone = _with_case(problem, [[column, values[0]]])
        if effort <= left and len(columns) < _FEATURES - (classes > 2) and _dealer(alone, data):
            columns[column], left = values, left - effort
    fewest, best = inf, []
    for dealer in _trials(problem, data, [(name, columns[name]) for name in data.names if name in columns]):
        with suppress(Refusal):
            if (count := len(survey_of(dealer).cautions)) < fewest:
                fewest, best = count, dealer.problem.settings["query"]
        if not fewest:
            break
    return best


def _trials(problem: Problem, data: Data, columns: list[tuple[str, list[str]]]) -> Iterator[Dealer]:
    """For each case to try. A short sample may not bear every feature, so then come cases with fewer."""
    for start in range(max(len(columns) - 1, 1) if problem.variation else 1):
        names = [name for name, _ in columns[start:]]
        rows = zip(*(values for _, values in columns[start:]), strict=True)
        cases = ([list(pair) for pair in zip(names, row, strict=True)] for row in rows)
        dealers = filter(None, (_dealer(_with_case(problem, case), data) for case in cases))
        # A search for a sample is slow, and least likely to fail for a case in doubt.
        yield from sorted(dealers, key=_certainty)[:_SEARCHES] if problem.variation else dealers


def _certainty(dealer: Dealer) -> float:
    """How far the whole table goes towards ruling out a class."""
    sheet = dealer.own.worksheet
    posteriors = (sheet.key(slot) for slot, step in sheet.steps.items() if step.part == "posterior")
    return -min((float(p) for p in posteriors if isinstance(p, Fraction | Decimal)), default=0)


def _features(data: Data, target: str, few: int) -> Iterator[tuple[str, list[str]]]:
    """Columns that suit hand calculation, each with its value in every trial case. Text is a last resort."""
    about = {name: each for name, each in column_types(data).items() if name != target and each[1]}
    handy = [
        name
        for name, (type, values) in about.items()
        if type is ColumnType.NUMERIC or (type is ColumnType.CATEGORICAL and 1 < len(values) <= few)
    ]
    for place, name in enumerate(handy or list(about)[:1]):
        values = about[name][1]
        if isinstance(data, Table):
            cells = data.column(name).take([at * data.size // _CASES for at in range(_CASES)]).cells()
            chosen = [cell or values[0] for cell in cells]
            if about[name][0] is ColumnType.NUMERIC:  # The middle half, for an outlier makes a poor case.
                chosen = sorted(chosen, key=float)[_CASES // 4 : -_CASES // 4] * 2
            elif about[name][0] is ColumnType.TEXT:
                # Each case tried counts every text again, and searches for a sample word by word.
                tried = chosen[:1] if data.size > COUNTED_BY_HAND else chosen
                chosen = [_shortened(text, values) for text in tried]
            yield name, chosen
        else:
            yield name, [values[(at >> place) % len(values)] for at in range(_CASES)]


def _shortened(text: str, texts: Sequence[str]) -> str:
    """Each word brings its own steps, so a long text gives only those that the others use most."""
    if len(words := words_of(text)) <= _WORDS:
        return text
    uses = Counter(word.casefold() for other in texts[:_TEXTS_READ] for word in words_of(other))
    distinct = {word.casefold(): word for word in words}
    kept = sorted(distinct, key=uses.__getitem__, reverse=True)[:_WORDS]
    return " ".join(word for folded, word in distinct.items() if folded in kept)
