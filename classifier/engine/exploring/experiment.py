"""Naïve Bayes on one dataset and one case, and what would change if the model did."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np

from .. import numbers
from ..data import Data
from ..fields import Settings
from ..formula import Formula, Given, Ref, Value
from ..kinds.full_joint.sizes import size_steps
from ..kinds.joint_counts import JointCounts
from ..kinds.naive_bayes import KIND
from ..kinds.naive_bayes.figures import Contributions
from ..kinds.naive_bayes.settings import Conventions
from ..numbers import Number
from ..refusal import Refusal
from ..table import MISSING, Table
from ..tally import Frequencies, Measurements, Tally, Words
from ..worksheet import Worksheet

type Shares = tuple[Number, ...]  # one for each class; none where they are undefined


class Term(NamedTuple):
    """The prior, or one factor of the likelihood, for each class."""

    label: str
    values: tuple[Number, ...]


class FullJoint(NamedTuple):
    features: tuple[str, ...]
    matches: tuple[int, ...]
    posterior: Shares
    naive: Shares  # on the same features
    parameters: int
    naive_parameters: int


@dataclass(frozen=True, eq=False)
class Experiment:
    """`settings` are those of the naïve Bayes kind, complete. The model's features are those of the case."""

    settings: Settings
    data: Data

    @cached_property
    def case(self) -> dict[str, str]:
        return dict(self.settings["query"])

    @cached_property
    def conventions(self) -> Conventions:
        return Conventions.from_settings(self.settings)

    @cached_property
    def counts(self) -> Tally:
        counts = KIND.narrow({**self.settings, "show": "counts"}, self.data)
        assert isinstance(counts, Tally)
        return counts

    @cached_property
    def _table(self) -> Table:
        if not isinstance(self.data, Table):
            raise Refusal("This needs the rows themselves, and this dataset has only their counts.")
        return self.data.select(self.counts.names)

    @cached_property
    def labelled(self) -> list[int]:
        """The rows that have a class."""
        return np.flatnonzero(self._table.columns[-1].codes != MISSING).tolist()

    @cached_property
    def rows(self) -> Table:
        """The case's features, then the class, in those rows."""
        return self._table if len(self.labelled) == self._table.size else self._table.take(self.labelled)

    @cached_property
    def worksheet(self) -> Worksheet:
        return KIND.build(self.settings, self.counts if self.settings["show"] == "counts" else self.data)

    @cached_property
    def terms(self) -> list[Term]:
        """The prior, then each factor."""
        figure, key = self.worksheet.figures[-1], self.worksheet.key
        assert isinstance(figure, Contributions)
        return [
            Term("Prior", _numbers(map(key, figure.priors))),
            *(Term(label, _numbers(term.evaluate(key) for term in terms)) for label, terms in figure.factors),
        ]

    @cached_property
    def scores(self) -> tuple[Number, ...]:
        return _numbers(map(self.worksheet.key, _score_slots(self.worksheet)))

    @cached_property
    def posterior(self) -> Shares:
        return numbers.normalised(self.scores)

    def on(self, features: Iterable[str], **changes: object) -> Experiment:
        """The same model with only these features of the case, and any other settings."""
        query = [(name, self.case[name]) for name in features]
        return Experiment({**self.settings, "query": query, **changes}, self.counts)

    def named(self, *sorts: type) -> tuple[str, ...]:
        return tuple(feature.name for feature in self.counts.features if isinstance(feature, sorts))

    def smoothed_by(self, strengths: Iterable[str]) -> list[Shares]:
        """The posterior at each k, or m. Densities do not depend on it, so they are worked out once."""
        numeric = self.named(Measurements)
        counted = [name for name in self.case if name not in numeric] or list(self.case)
        fixed = [term for name in self.case if name not in counted for term in self._terms_of(name)]
        unit = self.on(counted, smoothing="1").worksheet
        posteriors: list[Shares] = []
        for strength in strengths:
            try:
                scores = [_rescaled(Ref(slot), unit, Fraction(strength)) for slot in _score_slots(unit)]
            except ZeroDivisionError:  # With no smoothing, a feature may have nothing to count in some class.
                posteriors.append(())
            else:
                posteriors.append(_posterior([scores, *fixed]))
        return posteriors

    def with_copies(self, feature: str, most: int) -> list[Shares]:
        """The posterior when the feature's column stands 0, 1, … `most` times in the data."""
        own = self._terms_of(feature)
        rest = [term for name in self.case if name != feature for term in self._terms_of(name)]
        return [_posterior([self.terms[0].values, *rest, *own * times]) for times in range(most + 1)]

    def _terms_of(self, feature: str) -> list[tuple[Number, ...]]:
        """A feature's factors: one, or a text's one for each word."""
        if feature in self.named(Words):
            return [term.values for term in self.on([feature]).terms[1:]]
        return [term.values for term in self.terms if term.label == f"{feature}={self.case[feature]}"]

    def full_joint(self) -> FullJoint | None:
        """The posterior from the rows that match all of the case's categories, if it has any."""
        features = self.named(Frequencies)
        if not features or not isinstance(self.data, Table):
            return None
        table = self.rows.select([*features, self.settings["target"]])
        joint = JointCounts(table, tuple((name, self.case[name]) for name in features))
        matches = joint.matching(joint.query)
        sizes = Worksheet({step.slot: step for step in size_steps(joint, len(features))})
        full, naive = map(int, _numbers(map(sizes.key, ("size-full", "size-naive"))))
        posterior = numbers.normalised(tuple(map(Fraction, matches)))
        return FullJoint(features, matches, posterior, self.on(features).posterior, full, naive)


def _score_slots(worksheet: Worksheet) -> list[str]:
    return [slot for slot, step in worksheet.steps.items() if step.part == "score"]


def _rescaled(formula: Formula, worksheet: Worksheet, times: Fraction) -> Number:
    """Its value with every k so many times larger, which is far quicker than another worksheet."""
    if isinstance(formula, Ref):
        return _rescaled(worksheet.steps[formula.slot].formula, worksheet, times)
    if isinstance(formula, Given):
        return numbers.multiply(formula.value, times) if formula.label == "k" else formula.value
    return _numbers([formula.apply(*(_rescaled(part, worksheet, times) for part in formula.parts))])[0]


def _posterior(factors: Sequence[Sequence[Number]]) -> Shares:
    return numbers.normalised([numbers.product(column) for column in zip(*factors, strict=True)])


def _numbers(values: Iterable[Value]) -> tuple[Number, ...]:
    found = tuple(values)
    known = tuple(value for value in found if isinstance(value, Number))
    if len(known) < len(found):
        raise Refusal("The case's numbers are too extreme to work out. Bring them nearer the data.", "query")
    return known
