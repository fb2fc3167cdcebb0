from fractions import Fraction as F

import pytest

from classifier.engine.formula import Given
from classifier.engine.scheme import Scheme
from classifier.engine.worksheet import Place, Quantity, Step, Worksheet
from tests.engine.problems import SIX_DAYS
from tests.engine.textbooks import EXAMPLES
from tests.engine.trying import hand_in, solve, verdicts


def verdict(key, text, quantity=Quantity.REAL, **scheme):
    sheet = Worksheet({"x": Step("x", "x", Given(F(key)), quantity, Place("", ""), "")})
    return verdicts(sheet, {"x": text}, **scheme)[0]


@pytest.mark.parametrize(
    ("key", "expected", "texts"),
    [
        ("1/16", "correct", "0.063 0.062 0.0625 6.3% 6.25e-2 1/16"),
        ("1/16", "wrong", "0.064 0.061"),
        ("2/3", "correct", "0.67 0.66 0.6667 0.666666666 4/6 .67 0,67 67% 0.670"),
        ("2/3", "imprecise", "0.7"),
        ("2/3", "wrong", "0.6 0.70 0.68 0.665 -0.67"),
        ("3e-9", "correct", "3e-9 3.0e-9 0.000000003"),
        ("3e-9", "wrong", "0 9e-9 0.00"),
        ("0.504", "correct", "0.50"),
        ("0.504", "imprecise", "0.5"),
        ("12.8", "wrong", "12.0"),
        ("0.096", "wrong", "0.10"),
        ("0.3", "wrong", "0.29"),
        ("2975", "correct", "3000 2900 2980"),
        ("175/3", "imprecise", "60"),
        ("-5.249", "correct", "-5.2 −5.25 -5.24"),
        ("0", "correct", "0 0/5 0.0"),
        ("0", "wrong", "1e-30 undefined"),
        ("1/2", "unreadable", "half 1/0 2,975"),
    ],
)
def test_a_typed_number_against_the_key(key, expected, texts):
    assert {text: verdict(key, text) for text in texts.split()} == dict.fromkeys(texts.split(), expected)


def test_a_count_must_be_exact():
    assert [verdict(2975, text, Quantity.COUNT) for text in ("2975", "2975.0", "2974", "3000")] == [
        *["correct"] * 2,
        *["wrong"] * 2,
    ]


def test_a_fraction_for_a_ratio_of_counts_must_be_exact():
    sheet = solve("a,y; u,p*1000; v,p*1001; u,q; v,q", {"a": "u"}, smoothing="0")
    texts = "1000/2001", "1/2", "0.50"
    assert [verdicts(sheet, {"P(a=u|y=p)": text})[0] for text in texts] == ["correct", "wrong", "correct"]


def test_a_mean_must_lie_within_a_quarter_of_sigma():
    sheet = solve("x,y; 10231.5,p; 10234.5,p; 10237.5,p; 1,q; 2,q", numeric=["x"])
    found = [verdicts(sheet, {"mean(x|y=p)": text})[0] for text in ("10235", "10242", "10200")]
    assert found == ["correct", "wrong", "imprecise"]


@pytest.mark.parametrize("figures", [1, 2, 3, 4])
def test_the_rule_shown_is_the_rule_applied(figures):
    assert f"at least {figures} significant figure" in Scheme(figures=figures).rules()[0]
    for typed in (1, 2, 3):
        expected = "correct" if typed >= figures else "imprecise"
        assert verdict("1/6", f"{1 / 6:.{typed}g}", figures=figures) == expected


def test_arithmetic_can_be_switched_off():
    assert verdict("3/49", "3/7 * 1/7") == "correct"
    assert verdict("3/49", "3/7 * 1/7", arithmetic=False) == "unreadable"


def test_too_few_figures_is_wrong_where_it_is_exactly_a_mistake():
    sheet = solve("a,y; u,p*2; v,p*3; u,q; v,q", {"a": "u"})
    marks, _ = hand_in(sheet, {"P(a=u|y=p)": "0.4"})  # 3/7 smoothed, 2/5 raw
    assert (marks["P(a=u|y=p)"].verdict, marks["P(a=u|y=p)"].mistakes[0]) == ("wrong", "no-smoothing")


def test_marks_add_exactly_by_weight():
    sheet = solve(SIX_DAYS, {"Sunny": "no"})
    answers = {"P(Tennis=yes)": "1/2", "P(Tennis=no)": "", "posterior(Tennis=no)": "0.8"}
    assert hand_in(sheet, answers)[1] == F(2, 3)
    assert hand_in(sheet, answers, weights={"prior-c2": F(5)})[1] == F(2, 7)


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.origin)
def test_a_textbook_earns_credit_except_where_it_is_wrong(example):
    sheet = solve(example.table, types=example.types, **example.settings)
    printed = {name: (x, "correct") if isinstance(x, str) else x for name, x in example.printed.items()}
    answers = {name: text for name, (text, _) in printed.items()}
    assert verdicts(sheet, answers) == [expected for _, expected in printed.values()]
