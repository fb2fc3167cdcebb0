"""What the author is told before publishing."""

from dataclasses import replace
from fractions import Fraction

import pytest

from classifier.engine.refusal import Refusal
from classifier.engine.scheme import Scheme
from classifier.engine.variants import checked, survey
from tests.engine.problems import TENNIS, TENNIS_SETTINGS, WEATHER, asking, table_of

BALANCED = table_of("A,B,Y\nx,p,1\nx,q,1\ny,q,1\nx,p,2\ny,p,2\ny,r,2")


def cautions(data, query, preset="whole", smoothing="1", **changes):
    problem = asking(preset, data, {"query": query, "smoothing": smoothing}, **changes)
    return {caution.code: caution.message for caution in survey(problem, Scheme(), data).cautions}


def test_a_tie():
    assert "tie" in cautions(table_of("A,Y\nx,1\ny,1\nx,2\ny,2"), [["A", "x"]])


def test_all_scores_zero():
    assert "all-zero" in cautions(table_of("A,B,Y\nx,p,1\ny,q,2"), [["A", "x"], ["B", "q"]], smoothing="0")


def test_balanced_classes_hide_a_forgotten_prior_unless_the_scores_are_asked():
    assert "pass unnoticed" in cautions(BALANCED, [["A", "x"]], "posterior")["prior-omitted"]
    assert "another step catches it" in cautions(BALANCED, [["A", "x"]])["prior-omitted"]


def test_a_case_so_far_out_that_its_density_cannot_be_typed():
    assert "foregone" in cautions(WEATHER, [["Degrees", "1000000"], ["Wind", "weak"]], "posterior")


def test_an_aim_that_cannot_be_met():
    found = cautions(BALANCED, [["A", "x"]], variation="query", aims=("prior-overturns",))
    assert "cannot be met" in found["prior-overturns"]


def test_too_few_variants():
    problem = asking("tables", BALANCED, {"query": [["A", "x"]]}, variation="query")
    found = survey(problem, Scheme(), BALANCED)
    assert found.distinct == 2 and found.cautions[-1].code == "few-variants"


def test_nothing_to_say_of_generated_tables():
    found = survey(asking("whole", TENNIS, TENNIS_SETTINGS, variation="generated"), Scheme(), TENNIS)
    assert (found.cautions, found.distinct) == ((), None)


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"asked": ()}, "asked"),
        ({"asked": ("nothing",)}, "asked"),
        ({"given": ("nothing",)}, "given"),
        ({"given": ("prediction",)}, "given"),
        ({"variation": "nothing"}, "variation"),
        ({"aims": ("nothing",)}, "aims"),
        ({"settings": {"query": [["Wind", "calm"]]}}, "query"),
        ({"settings": {**TENNIS_SETTINGS, "rows": 0}, "variation": "rows"}, "rows"),
        ({"settings": {}, "asked": ("prior-c1",), "variation": "query"}, "variation"),
    ],
)
def test_a_refusal_names_the_field(changes, field):
    with pytest.raises(Refusal) as refusal:
        survey(replace(asking("whole", TENNIS, TENNIS_SETTINGS), **changes), Scheme(), TENNIS)
    assert refusal.value.field == field


def test_some_step_must_carry_weight():
    problem = replace(asking("whole", TENNIS, TENNIS_SETTINGS), asked=("prediction",))
    with pytest.raises(Refusal, match="weight"):
        checked(problem, Scheme({"prediction": Fraction(0)}), TENNIS)
