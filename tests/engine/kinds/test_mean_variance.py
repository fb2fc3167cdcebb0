import statistics
from fractions import Fraction

import pytest

from tests.engine.trying import Trial

pmfs = Trial("mean-variance")
SKEWED = [["x", "p"], ["-1", "0.2"], ["2", "0.5"], ["6", "0.3"]]


def test_one_four_sided_die():
    key = pmfs.key(pmf=[["x", "p"], *([face, "1/4"] for face in "1234")])
    assert (key["mean(X)"], key["variance(X)"]) == (2.5, 1.25)
    assert float(key["sd(X)"]) == pytest.approx(1.118, abs=5e-4)


@pytest.mark.parametrize("own", [{}, {"pmf": SKEWED}])
def test_agrees_with_a_population_in_those_proportions(own):
    for case in pmfs.variants(**own):
        population = [Fraction(x) for x, p in case["pmf"][1:] for _ in range(int(20 * Fraction(p)))]
        key = pmfs.key(**case)
        assert key["mean(X)"] == statistics.mean(population)
        assert key["variance(X)"] == statistics.pvariance(population) == key["mean(X²)"] - key["mean(X)"] ** 2
        assert float(key["sd(X)"]) == pytest.approx(statistics.pstdev(population))


@pytest.mark.parametrize(
    ("name", "typed", "code"),
    [
        ("mean(X)", "7/3", "probabilities-ignored"),
        ("variance(X)", "13", "second-moment-for-variance"),
        ("variance(X)", "10.4", "mean-not-squared"),
        ("sd(X)", "6.24", "variance-for-sd"),
    ],
)
def test_mistakes_are_named(name, typed, code):
    assert code in pmfs.mistakes(name, typed, pmf=SKEWED)


@pytest.mark.parametrize("variance", ["6.6", "9"], ids=["by deviations", "by the shortcut"])
def test_either_formula_follows_through_from_a_wrong_mean(variance):
    answers = {"mean(X)": "2", "variance(X)": variance}
    assert pmfs.verdicts(answers, pmf=SKEWED) == ["wrong", "follow-through"]


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ([["1", "0.33"], ["2", "0.66"]], "add up to 0.99"),
        ([["1", "1"], ["2", "0"]], "no spread"),
        ([["1", "0.5"], ["1.0", "0.5"]], "twice"),
        ([["low", "0.5"], ["2", "0.5"]], "“low”"),
    ],
)
def test_refusals(rows, words):
    assert pmfs.refuses("pmf", words, pmf=[["x", "p"], *rows])


def test_the_standard_deviation_is_not_taken_for_a_variance_with_terms_cut_off():
    die = [["x", "p"], *([face, "1/4"] for face in "1234")]
    verdicts = [
        pmfs.verdicts({"mean(X)": "2.5", "variance(X)": v}, pmf=die)[1] for v in ("1.1", "1.2", "1.3")
    ]
    assert verdicts == ["wrong", "correct", "correct"]
