"""Each row classified by the model learnt from all the others.

Nothing is refitted: a row is taken out of the counts and sums, for all rows at once. Every array of
log terms has a line for each row and a column for each class, and NaN where the model cannot be learnt.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..counting import words_of
from ..kinds.naive_bayes.settings import Conventions
from ..refusal import Refusal
from ..table import MISSING, Column
from ..tally import Frequencies, Measurements, Words
from .experiment import Experiment

type Floats = NDArray[np.float64]
type Counts = NDArray[np.intp]
type Flags = NDArray[np.bool_]
MOST_WORD_CELLS = 300_000
_TIE = 1e-9
_NO_SPREAD = 1e-10


@dataclass(frozen=True)
class Verdicts:
    actual: NDArray[np.int32]
    posteriors: Floats  # NaN where there is none
    predicted: NDArray[np.intp]  # MISSING for a tie, or where there is no posterior

    @property
    def right(self) -> int:
        return int((self.actual == self.predicted).sum())

    @property
    def confusion(self) -> list[list[int]]:
        """Actual classes down; predicted ones across, then the rows with no single prediction."""
        classes = self.posteriors.shape[1]
        table = np.zeros((classes, classes + 1), int)
        np.add.at(table, (self.actual, self.predicted), 1)
        return table.tolist()


def leave_one_out(experiment: Experiment) -> Verdicts:
    *columns, labels = experiment.rows.columns
    rules, features = experiment.conventions, {f.name: f for f in experiment.counts.features}
    own = labels.codes[:, None] == np.arange(len(labels.values))
    with np.errstate(all="ignore"):
        scores = _priors(own, rules)
        for column in columns:
            present = (column.codes != MISSING)[:, None]
            match features[column.name]:
                case Frequencies() as feature:
                    terms = _categories(feature, column, own, rules)
                case Measurements():
                    terms = _densities(column, own & present, rules)
                case Words() as feature:
                    terms = _words(feature, column, own, rules)
            scores = scores + np.where(present, terms, 0)
        below_best = scores - scores.max(axis=1, keepdims=True)
        posteriors = np.exp(below_best) / np.exp(below_best).sum(axis=1, keepdims=True)
    best = below_best > -_TIE
    return Verdicts(labels.codes, posteriors, np.where(best.sum(axis=1) == 1, best.argmax(axis=1), MISSING))


def _log_share(count: Counts, total: Counts, values: int | Counts, rules: Conventions) -> Floats:
    k = float(rules.strength) / (values if rules.m_estimate else 1)
    return np.log((count + k) / (total + k * values))


def _priors(own: Flags, rules: Conventions) -> Floats:
    if rules.priors:
        return np.log(np.broadcast_to(list(map(float, rules.priors)), own.shape))
    sizes = own.sum(axis=0) - own
    rows = sizes.sum(axis=1, keepdims=True)
    return _log_share(sizes, rows, own.shape[1], rules) if rules.prior == "smoothed" else np.log(sizes / rows)


def _categories(feature: Frequencies, column: Column, own: Flags, rules: Conventions) -> Floats:
    counts = np.array(feature.counts, float)
    return _log_share(counts[column.codes] - own, counts.sum(axis=0) - own, len(feature.values), rules)


def _densities(column: Column, own: Flags, rules: Conventions) -> Floats:
    xs = np.array([*map(float, column.values), 0])[column.codes][:, None]
    size = own.sum(axis=0)
    distance = xs - (xs * own).sum(axis=0) / size
    squares = (distance**2 * own).sum(axis=0)
    # Without its own row a class's mean moves away from that row, by a factor of n / (n − 1).
    moved = np.where(own, distance * size / (size - 1), distance)
    left = squares - own * distance * moved
    variance = np.where(left > squares * _NO_SPREAD, left, np.nan) / (size - own - rules.sample_variance)
    return -(moved**2) / (2 * variance) - np.log(2 * np.pi * variance) / 2


def _words(feature: Words, column: Column, own: Flags, rules: Conventions) -> Floats:
    if len(own) * len(feature.vocabulary) > MOST_WORD_CELLS:
        raise Refusal(f"“{feature.name}” has too many rows and words to leave each row out. Use fewer rows.")
    index = {word.casefold(): at for at, word in enumerate(feature.vocabulary)}
    uses = np.zeros((len(own), len(index)))
    for row, text in enumerate(column.cells()):
        for word in words_of(text or ""):
            uses[row, index[word.casefold()]] += 1
    if rules.bernoulli:
        uses = uses.clip(max=1)
    known = uses.sum(axis=0) > uses  # the vocabulary of the other rows
    terms = []
    for c, members in enumerate(own.T):
        counts = uses[members].sum(axis=0) - uses * members[:, None]
        if rules.bernoulli:
            texts = feature.sizes[c] - members[:, None].astype(float)
            logs, used = _log_share(np.where(uses, counts, texts - counts), texts, 2, rules), known
        else:
            words, values = counts.sum(axis=1, keepdims=True), known.sum(axis=1, keepdims=True)
            logs, used = uses * _log_share(counts, words, values, rules), known & (uses > 0)
        terms.append(np.where(used, logs, 0).sum(axis=1))
    return np.column_stack(terms)
