"""The simulation's own arithmetic, against the lectures' figures and scikit-learn."""

from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from tests.simulation import trials
from tests.simulation.cases import Case, draw_case
from tests.simulation.goals import GOALS, fixed_tolerance
from tests.simulation.students import Habits, work
from tests.simulation.working import key_of, name_of, steps_of
from tests.simulation.writing import is_right, to_places


def table(text, query, **settings):
    header, *rows = (tuple(line.split(",")) for line in text.split())
    case = Case(header, tuple(rows), ("Temp",) if "Temp" in header else (), query, **settings)
    asked = [step.name for step in steps_of(case) if step.kind in trials.WHOLE_CALCULATION]
    return replace(case, asked=(*asked, "prediction"))


TENNIS = table(
    "Sunny,Windy,Tennis yes,no,yes yes,no,yes yes,yes,yes no,yes,no no,no,no no,yes,no",
    {"Sunny": "no", "Windy": "no"},
)
TEMPERATURES = table(
    "Sunny,Temp,Tennis yes,15,yes yes,25,yes yes,35,yes no,10,no no,20,no no,5,no",
    {"Sunny": "no", "Temp": "20"},
)


def answers(case, slips=None, **habits):
    return work(Random(0), case, Habits(**habits), slips).answers


def test_the_tennis_table_with_and_without_smoothing():
    names = ["score(Tennis=yes)", "score(Tennis=no)", "posterior(Tennis=yes)"]
    assert [str(key_of(TENNIS)[name]) for name in names] == ["3/50", "4/25", "3/11"]
    assert [str(key_of(replace(TENNIS, smoothing=0))[name]) for name in names] == ["0", "1/6", "0"]


def test_a_smoothed_prior_counts_each_class_once_more():
    unbalanced = replace(TENNIS, rows=TENNIS.rows[:5])
    assert key_of(unbalanced)["P(Tennis=yes)"] == Fraction(3, 5)
    assert key_of(replace(unbalanced, smooth_prior=True))["P(Tennis=yes)"] == Fraction(4, 7)


def test_a_careful_student_prints_the_lecture():
    printed = {
        "mean(Temp|Tennis=no)": "11.67",
        "variance(Temp|Tennis=no)": "58.33",
        "density(Temp|Tennis=yes)": "0.03521",
        "density(Temp|Tennis=no)": "0.02880",
        "score(Tennis=no)": "0.01152",
        "posterior(Tennis=yes)": "0.2341",
        "prediction": "no",
    }
    assert printed.items() <= answers(TEMPERATURES, digits=4, carries="unrounded").items()


def test_the_shortcut_variance_from_a_rounded_mean():
    sheet = answers(TEMPERATURES, digits=4, other_ways=frozenset({"variance"}))
    assert sheet["variance(Temp|Tennis=no)"] == "58.22"


def test_a_student_writes_a_fraction_and_goes_on_with_its_decimal():
    unsmoothed = replace(TENNIS, smoothing=0)
    sheet = answers(unsmoothed, digits=2, fractions="ratios", tidies=False)
    assert (sheet["P(Tennis=no)"], sheet["P(Windy=no|Tennis=no)"]) == ("3/6", "1/3")
    assert sheet["score(Tennis=no)"] == "0.17"
    assert answers(unsmoothed, digits=3, fractions="ratios", cut_off=True)["score(Tennis=no)"] == "0.166"
    assert answers(unsmoothed, fractions="throughout")["score(Tennis=no)"] == "1/6"


def test_sound_working_follows_a_mistake():
    step = next(step for step in steps_of(TENNIS) if step.name == "score(Tennis=yes)")
    sheet = answers(TENNIS, {step.name: step.mistakes["prior-omitted", ""]}, fractions="throughout")
    assert (sheet[step.name], sheet["evidence"], sheet["posterior(Tennis=yes)"]) == ("3/25", "7/25", "3/7")


def test_gaussian_keys_agree_with_scikit_learn():
    from sklearn.naive_bayes import GaussianNB

    drawn = (draw_case(Random(seed)) for seed in range(40))
    cases = [case for case in drawn if len(case.numeric) == len(case.query)]
    assert cases
    for case in cases:
        key = key_of(replace(case, variance="population", smooth_prior=False))
        rows = [[float(cell) for cell in row[:-1]] for row in case.rows]
        model = GaussianNB(var_smoothing=0).fit(rows, case.column(case.target))
        (expected,) = model.predict_proba([[float(value) for value in case.query.values()]])
        assert [key[name_of("posterior", case, label)] for label in model.classes_] == pytest.approx(expected)


def test_rounding_is_half_up_and_two_figures_are_right():
    assert str(to_places(Fraction(1, 16), 3)) == "0.063"
    assert str(to_places(Fraction(-2, 3), 2, cut_off=True)) == "-0.66"
    typed = ["0.67", "0.66", "0.6667", "0.7", "0.68"]
    assert [is_right(Fraction(text), Fraction(2, 3)) for text in typed] == [True, True, True, False, False]


def test_every_mistake_is_made_and_shows():
    drawn = list(trials.trials(trials.mistaken, 0, len(trials.CODES)))
    assert [trial.label for trial in drawn] == trials.CODES
    for trial in drawn:
        assert (
            fixed_tolerance(trial.sheet)[trial.shows[0]][0] == "wrong"
            or trial.label == "variance-denominator"
        )


@pytest.mark.parametrize("row", GOALS)
def test_a_seed_gives_the_same_sheets(row):
    def sheets(seed):
        return [trial.sheet.answers for trial in trials.trials(GOALS[row].make, seed, 4)]

    assert sheets(1) == sheets(1) != sheets(2)
