from fractions import Fraction as F

import pytest

from tests.engine.trying import Trial, variants_of

rates = Trial("base-rates")


def test_ten_thousand_people():
    key = rates.sheet().key_named
    names = ("ill", "healthy", "positive,ill", "negative,ill", "positive,healthy", "negative,healthy")
    assert [key(f"count({name})") for name in names] == [100, 9900, 90, 10, 891, 9009]
    assert (key("P(ill|positive)"), key("P(ill|negative)")) == (F(90, 981), F(10, 9019))


def test_eddys_mammography_problem_in_probabilities():
    sheet = rates.sheet(sensitivity="0.8", specificity="90.4%", method="probabilities")
    assert sheet.key_named("P(positive)") == F("0.10304")
    assert round(sheet.key_named("P(ill|positive)"), 3) == F("0.078")


def test_variants_agree_with_the_odds_form_and_count_whole_people():
    for variant in variants_of("base-rates", 30, aims=("mostly-false",)):
        p, hit, clear = (
            F(variant.settings[f][:-1]) / 100 for f in ("prevalence", "sensitivity", "specificity")
        )
        odds = p / (1 - p) * hit / (1 - clear)
        sheet = variant.worksheet
        assert odds < 1 and sheet.key_named("P(ill|positive)") == odds / (1 + odds)
        assert all(sheet.key(slot).denominator == 1 for slot in sheet.steps if "posterior" not in slot)


@pytest.mark.parametrize(
    ("typed", "mistake"), [("90%", "inverse-conditional"), ("10/11", "base-rate-neglected")]
)
def test_the_classic_answers_are_named(typed, mistake):
    marks = rates.marks({"P(ill|positive)": typed})
    assert mistake in marks["P(ill|positive)"].mistakes


def test_a_wrong_count_follows_through():
    answers = {"count(positive,healthy)": "990", "P(ill|positive)": "90/1080"}
    assert rates.verdicts(answers) == ["wrong", "follow-through"]


@pytest.mark.parametrize(
    ("field", "value"),
    [("prevalence", "0"), ("sensitivity", "90"), ("specificity", ""), ("unaffected", "ill"), ("method", "?")],
)
def test_bad_settings_are_refused_by_field(field, value):
    assert rates.refusal(**{field: value})[0] == field
