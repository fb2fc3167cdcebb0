import math
from fractions import Fraction as F

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import BernoulliNB, CategoricalNB, GaussianNB, MultinomialNB

from classifier.engine.exploring.evidence import weigh
from classifier.engine.exploring.experiment import Experiment
from classifier.engine.exploring.leave_one_out import leave_one_out
from classifier.engine.kinds.naive_bayes import KIND
from classifier.engine.refusal import Refusal
from classifier.engine.table import Table
from tests.engine.problems import (
    MAIL,
    MAIL_SETTINGS,
    MIXED_SETTINGS,
    TENNIS,
    TENNIS_SETTINGS,
    WEATHER,
    random_table,
)


def experiment(data, settings, **changes):
    return Experiment(KIND.complete({**settings, **changes}), data)


def on(table, features, **changes):
    query = [[name, table.column(name).values[0]] for name in features]
    return experiment(table, {"target": table.names[-1], "query": query}, **changes)


def refits(model, xs, ys):
    return np.array(
        [
            model.fit(np.delete(xs, at, 0), np.delete(ys, at)).predict_proba(xs[[at]])[0]
            for at in range(len(ys))
        ]
    )


def test_leaving_out_numbers_matches_scikit_learn():
    table = random_table(1, 45)
    xs = np.array([list(map(float, table.column(name).cells())) for name in "XY"]).T
    ys = table.column("Class").codes
    expected = refits(GaussianNB(var_smoothing=0), xs, ys)
    verdicts = leave_one_out(on(table, "XY", variance="population"))
    assert verdicts.posteriors == pytest.approx(expected)
    assert verdicts.right == (expected.argmax(axis=1) == ys).sum() == np.trace(verdicts.confusion)


@pytest.mark.parametrize("k", [0.5, 1])
def test_leaving_out_categories_matches_scikit_learn(k):
    *features, labels = TENNIS.columns
    model = CategoricalNB(alpha=k, min_categories=[len(column.values) for column in features])
    expected = refits(model, np.array([column.codes for column in features]).T, labels.codes)
    verdicts = leave_one_out(experiment(TENNIS, TENNIS_SETTINGS, smoothing=str(k)))
    assert verdicts.posteriors == pytest.approx(expected)


@pytest.mark.parametrize(("name", "model"), [("multinomial", MultinomialNB), ("bernoulli", BernoulliNB)])
def test_leaving_out_texts_matches_scikit_learn(name, model):
    texts, ys, expected = np.array(MAIL.columns[0].cells()), MAIL.columns[1].codes, []
    for at in range(len(ys)):
        words = CountVectorizer(token_pattern=r"\w+")
        fitted = model().fit(words.fit_transform(np.delete(texts, at)), np.delete(ys, at))
        expected.append(fitted.predict_proba(words.transform(texts[[at]]))[0])
    verdicts = leave_one_out(experiment(MAIL, MAIL_SETTINGS, text_model=name))
    assert verdicts.posteriors == pytest.approx(np.array(expected))


@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"smoothing": "0", "variance": "population"},
        {"smoothing": "3", "method": "m-estimate", "prior": "smoothed"},
        {"prior": "given", "priors": ["1/2", "1/2", "0"], "text_model": "bernoulli", "method": "m-estimate"},
    ],
)
@pytest.mark.parametrize("size", [10, 24])
def test_leaving_out_matches_the_worksheet_refitted_with_missing_cells(rules, size):
    table = random_table(size, size, missing=0.12)
    whole = on(table, table.names[:-1], **rules)
    rows = whole.rows
    for at, found in enumerate(leave_one_out(whole).posteriors):
        query = [pair for pair in zip(rows.names[:-1], rows.rows()[at], strict=False) if pair[1]]
        others = rows.take(np.delete(np.arange(rows.size), at))
        try:
            expected = experiment(others, whole.settings, query=query).posterior
        except Refusal:
            expected = ()
        assert found == pytest.approx(list(map(float, expected)) or [math.nan] * 3, nan_ok=True)


def test_a_tie_is_undecided():
    table = Table.from_rows(["A", "Class"], [["a", "p"], ["a", "p"], ["a", "q"]])
    assert leave_one_out(on(table, "A")).confusion == [[0, 0, 2], [1, 0, 0]]


def test_weights_are_the_textbook_ratios_and_add_up():
    weighing = weigh(experiment(TENNIS, TENNIS_SETTINGS, smoothing="0"))
    no, yes = [F(5, 14), F(3, 5), F(1, 5), F(4, 5), F(3, 5)], [F(9, 14), F(2, 9), *[F(3, 9)] * 3]
    assert [each.ratio for each in weighing.weights] == [a / b for a, b in zip(yes, no, strict=True)]
    assert weighing.total.weight == pytest.approx(math.log(0.204583 / 0.795417), rel=1e-5)
    assert weighing.total.weight == pytest.approx(sum(each.weight for each in weighing.weights))


def test_a_zero_count_weighs_infinitely():
    weighing = weigh(experiment(TENNIS, TENNIS_SETTINGS, smoothing="0", query=[["Outlook", "overcast"]]))
    assert weighing.total.weight == math.inf


@pytest.mark.parametrize("features", [["X", "A", "B"], ["X"], ["A"], ["Y", "Body"]])
@pytest.mark.parametrize(
    "rules", [{"prior": "smoothed"}, {"method": "m-estimate", "text_model": "bernoulli"}]
)
def test_the_smoothing_curve_is_the_whole_model_at_each_k(features, rules):
    table, strengths = random_table(4, 30, missing=0.1), ("0", "0.3", "10")
    for k, found in zip(strengths, on(table, features, **rules).smoothed_by(strengths), strict=True):
        expected = on(table, features, smoothing=k, **rules).posterior
        assert list(map(float, found)) == pytest.approx(list(map(float, expected)))


def test_a_copy_is_a_duplicated_column():
    doubled = Table.from_rows(["Again", *TENNIS.names], [[row[0], *row] for row in TENNIS.rows()])
    query = TENNIS_SETTINGS["query"]
    assert experiment(TENNIS, TENNIS_SETTINGS).with_copies("Outlook", 2) == [
        experiment(doubled, TENNIS_SETTINGS, query=each).posterior
        for each in (query[1:], query, [*query, ["Again", "sunny"]])
    ]


def test_the_full_joint_counts_matching_rows():
    query = [["Outlook", "sunny"], ["Wind", "weak"], ["Degrees", "70"]]
    joint = experiment(WEATHER, MIXED_SETTINGS, query=query, smoothing="0").full_joint()
    assert (joint.matches, joint.posterior) == ((2, 1), (F(2, 3), F(1, 3)))
    assert joint.naive == (F(9, 19), F(10, 19))
    assert (joint.parameters, joint.naive_parameters) == (3 * 2 * 2 - 1, 1 + 2 * (2 + 1))
