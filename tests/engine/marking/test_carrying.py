from fractions import Fraction as F

import pytest

from tests.engine.problems import SIX_DAYS, TEMPERATURES
from tests.engine.textbooks import EXAMPLES
from tests.engine.trying import hand_in, solve, verdicts

MITCHELL = solve(EXAMPLES[0].table, **EXAMPLES[0].settings)
WARM = solve(TEMPERATURES, {"Sunny": "no", "Temp": "20"}, ["Temp"])
CALM = solve(SIX_DAYS, {"Sunny": "no", "Windy": "no"})
SCORES = "score(PlayTennis=No)", "score(PlayTennis=Yes)"
NO, YES = "posterior(PlayTennis=No)", "posterior(PlayTennis=Yes)"
FACTORS = [f"P({value}|PlayTennis=Yes)" for value in ("Outlook=Sunny", "Temperature=Cool", "Wind=Strong")]


def sheet(*texts):
    return dict(zip((*SCORES, NO, YES, "prediction"), texts, strict=False))


def test_a_posterior_from_rounded_scores_is_correct():
    assert verdicts(MITCHELL, sheet("0.021", "0.0053", "0.798")) == ["correct"] * 3
    assert verdicts(MITCHELL, sheet("0.021", "0.0053", "0.83"))[2] == "wrong"


def test_rounding_in_unseen_working_is_allowed_for():
    assert [verdicts(MITCHELL, {NO: text})[0] for text in ("0.798", "0.83")] == ["correct", "wrong"]


@pytest.mark.parametrize(
    ("variance", "expected"),
    [("58.34", "correct"), ("58.22", "correct"), ("58.0", "correct"), ("57.5", "wrong")],
)
def test_a_variance_from_a_rounded_mean(variance, expected):
    answers = {"mean(Temp|Tennis=no)": "11.67", "variance(Temp|Tennis=no)": variance}
    assert verdicts(WARM, answers) == ["correct", expected]


def test_a_student_may_write_a_fraction_and_go_on_with_its_decimal():
    answers = dict(zip(FACTORS, ("2/9", "3/9", "3/9"), strict=True))
    product = 0.64 * 0.22 * 0.33**3
    assert verdicts(MITCHELL, answers | {SCORES[1]: f"{product:.6f}"}) == ["correct"] * 4


def test_a_density_follows_from_a_wrong_sd():
    answers = {
        "variance(Temp|Tennis=yes)": "100",
        "sd(Temp|Tennis=yes)": "5",
        "density(Temp|Tennis=yes)": "0.0484",
    }
    assert verdicts(WARM, answers) == ["correct", "wrong", "follow-through"]


def test_a_mistake_is_charged_once_and_named():
    marks, score = hand_in(MITCHELL, sheet("0.0576", "0.0053", "0.916", "0.084", "no"))
    assert [m.verdict for m in marks.values()] == ["wrong", "correct", *["follow-through"] * 2, "correct"]
    assert marks[SCORES[0]].mistakes[0] == "prior-omitted"
    assert marks[NO].rests_on == (MITCHELL.slots_by_name[SCORES[0]],)
    assert "score(PlayTennis=No) = 0.0576" in marks[NO].feedback
    assert score == F(4, 5)


def test_the_author_sets_the_credit():
    answers = sheet("0.0576", "0.005", "0.92")
    marks, _ = hand_in(MITCHELL, answers, follow_through=F(1, 4), imprecise=F(3, 4))
    assert [m.credit for m in marks.values()] == [0, F(3, 4), F(1, 4)]


def test_either_posterior_may_be_one_minus_the_other():
    assert verdicts(MITCHELL, {NO: "0.70", YES: "0.30"}) == ["wrong", "follow-through"]
    assert verdicts(MITCHELL, {NO: "0.79", YES: "0.21"}) == ["correct", "correct"]
    assert (
        verdicts(CALM, {"posterior(Tennis=yes)": "0.28", "posterior(Tennis=no)": "0.72"}) == ["correct"] * 2
    )


def test_one_minus_a_rounded_one_does_not_make_zero_right():
    far = solve("x,y; 1,p; 2,p; 8,q; 9,q", {"x": "1"}, ["x"])
    assert verdicts(far, {"posterior(y=p)": "1", "posterior(y=q)": "0"}) == ["correct", "wrong"]


def test_the_prediction_follows_the_posteriors_or_else_the_scores():
    assert verdicts(MITCHELL, {NO: "0.31", YES: "0.69", "prediction": "Yes"})[2] == "follow-through"
    assert (
        verdicts(MITCHELL, {SCORES[0]: "0.0011", SCORES[1]: "0.0053", "prediction": "Yes"})[2]
        == "follow-through"
    )
    marks, _ = hand_in(MITCHELL, {NO: "0.80", YES: "0.20", "prediction": "Yes"})
    assert marks["prediction"].mistakes == ("smallest-chosen",)


@pytest.mark.parametrize(
    "answers",
    [
        {FACTORS[0]: "7.3", SCORES[1]: "0.174"},
        {FACTORS[0]: "0", SCORES[1]: "0"},
        sheet("0", "0.0053", "0", "1", "Yes"),
        {NO: "0.5", YES: "0.5", "prediction": "Yes"},
    ],
    ids=["out of range", "a zero factor", "a zero score", "a tie"],
)
def test_junk_earns_no_follow_through(answers):
    assert verdicts(MITCHELL, answers)[-1] == "wrong"


def test_a_zero_carries_when_a_mistake_explains_it():
    answers = {"P(Sunny=no|Tennis=yes)": "0", "score(Tennis=yes)": "0", "posterior(Tennis=no)": "1"}
    assert verdicts(CALM, answers) == ["wrong", "follow-through", "follow-through"]


def test_nothing_carries_for_a_student_who_has_not_read_the_data():
    made_up = dict(zip(FACTORS, ("0.91", "0.83", "0.97"), strict=True))
    product = 9 / 14 * 0.91 * 0.83 / 3 * 0.97
    assert verdicts(MITCHELL, made_up | {SCORES[1]: f"{product:.4f}"}) == ["wrong"] * 4


def test_a_given_step_is_gone_on_from():
    assert verdicts(WARM, {"sd(Temp|Tennis=no)": "7.616"}, given=["variance(Temp|Tennis=no)"]) == ["correct"]


def test_an_undefined_posterior_can_be_answered():
    zeros = solve("a,b,y; u,u,p; v,v,q", {"a": "u", "b": "v"}, smoothing="0")
    assert verdicts(zeros, {"posterior(y=p)": "undefined", "prediction": "undefined"}) == ["correct"] * 2
    assert verdicts(zeros, {"posterior(y=p)": "0", "prediction": "p"}) == ["wrong"] * 2


def test_an_undefined_prediction_is_not_taken_for_the_smallest():
    one_zero = solve("a,y; u,p; v,q", {"a": "u"}, smoothing="0")
    marks, _ = hand_in(one_zero, {"prediction": "undefined"})
    assert (marks["prediction"].verdict, marks["prediction"].mistakes) == ("wrong", ())
    assert verdicts(one_zero, {"log-score(y=q)": "undefined", "prediction": "undefined"}) == [
        "correct",
        "wrong",
    ]


def test_a_mistake_in_hidden_working_is_named_with_a_hedge():
    marks, _ = hand_in(CALM, {"score(Tennis=no)": "1/6"})
    assert marks["score(Tennis=no)"].mistakes[0] == "no-smoothing"
    assert marks["score(Tennis=no)"].feedback.startswith("Perhaps")


def test_the_mistake_that_explains_most_of_the_sheet_comes_first():
    marks, _ = hand_in(MITCHELL, dict(zip(FACTORS, ("2/14", "3/14", "3/14"), strict=True)))
    assert {m.mistakes[0] for m in marks.values()} == {"joint-for-conditional"}
    assert "divided by all 14 rows" in marks[FACTORS[0]].feedback


def test_a_student_may_round_some_fractions_and_keep_others():
    answers = {"P(PlayTennis=Yes)": "9/14", "P(Humidity=High|PlayTennis=Yes)": "3/9"}
    answers |= dict(zip(FACTORS, ("2/9", "3/9", "3/9"), strict=True))
    assert verdicts(MITCHELL, answers | {SCORES[1]: f"{9 / 14 * 0.22 * 0.33 / 9:.6f}"}) == ["correct"] * 6
