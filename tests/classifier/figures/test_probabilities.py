from decimal import Decimal
from fractions import Fraction

import pytest

from classifier.engine.numbers import UNDEFINED
from classifier.figures import draw
from tests.classifier.figures.builders import charts_in, drawn
from tests.classifier.sheets.builders import Page
from tests.engine.trying import Trial

CODES = [
    "coin-tosses",
    "probability-law",
    "dice-pmf",
    "mean-variance",
    "gaussian",
    "joint-table",
    "day-chain",
]


@pytest.mark.parametrize(
    ("code", "value"),
    list(zip(CODES, ["0.375", "0.15", "0.4375", "2.7", "0.6827", "7/18", "0.435"], strict=True)),
)
def test_the_key_is_shown_in_words_only_once_released(code, value):
    assert value in Page(drawn(code)).text
    assert value not in drawn(code, {})


@pytest.mark.parametrize("code", CODES)
@pytest.mark.parametrize("absurd", [UNDEFINED, Fraction(-7), Decimal("1e999")])
def test_impossible_answers_are_not_drawn(code, absurd):
    assert drawn(code, dict.fromkeys(Trial(code).sheet().steps, absurd)) == drawn(code, {})


def test_bars_follow_the_students_own_values():
    (chart,) = charts_in(drawn("dice-pmf", {"pmf-2": Fraction(9, 10)}))
    assert [trace["y"] for trace in chart["data"]] == [[None, 0.9, None, None]]


def test_the_shaded_share_of_the_curve_is_the_probability():
    def area(trace):
        xs, ys = trace["x"], trace["y"]
        return sum((xs[at + 1] - xs[at]) * (ys[at + 1] + ys[at]) for at in range(len(xs) - 1))

    curve, shaded, *_ = charts_in(drawn("gaussian"))[0]["data"]
    assert area(shaded) / area(curve) == pytest.approx(0.6827, abs=0.003)


@pytest.mark.parametrize(
    ("code", "settings"),
    [
        ("day-chain", {"state": "<b>"}),
        ("joint-table", {"row_variable": "<b>"}),
        ("probability-law", {"law": [["", "P"], ["<b>", "?"], ["a", "0.2"]], "event_a": [], "event_b": []}),
    ],
)
def test_an_authors_words_stay_text(code, settings):
    html = drawn(code, **settings)
    assert "<b>" in Page(html).text and "<b>" not in f"{html}{charts_in(html)}"


@pytest.mark.parametrize(
    ("code", "listed"), [("coin-tosses", "2 heads HHT, HTH, THH"), ("dice-pmf", "3 3 3 3 4")]
)
def test_the_outcomes_are_listed_only_in_the_solution(code, listed):
    sheet = Trial(code).sheet()
    assert listed in Page(draw(sheet.figures[1], sheet, {}, released=True)).text
    assert not draw(sheet.figures[1], sheet, {}, released=False)
