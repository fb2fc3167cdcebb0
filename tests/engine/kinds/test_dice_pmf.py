from fractions import Fraction

import numpy as np
import pytest

from tests.engine.trying import Trial, fractions

dice = Trial("dice-pmf")
GRIDS = {"maximum": np.maximum, "minimum": np.minimum, "sum": np.add, "difference": np.subtract}


def test_the_maximum_of_two_four_sided_dice():
    key = dice.key()
    assert [key[f"P(X={x})"] for x in range(1, 5)] == fractions("1/16 3/16 5/16 7/16")
    assert [key[f"P(X={x}|first=3)"] for x in range(1, 5)] == fractions("0 0 3/4 1/4")


@pytest.mark.parametrize("variable", GRIDS)
def test_agrees_with_the_grid_of_outcomes(variable):
    for case in dice.variants(10, variable=variable, second_die=list("123456")):
        first, second = (np.array(case[die], dtype=int) for die in ("first_die", "second_die"))
        grid, roll, key = abs(GRIDS[variable].outer(first, second)), case["first_roll"], dice.key(**case)
        for x in np.unique(grid):
            for name, cells in ((f"P(X={x})", grid), (f"P(X={x}|first={roll})", grid[first == int(roll)])):
                assert key[name] == Fraction(int((cells == x).sum()), cells.size)


def test_the_condition_is_optional():
    assert not any("first" in name for name in dice.key(**dice.variants(1, first_roll="")[0]))


@pytest.mark.parametrize(
    ("name", "typed", "code"),
    [
        ("P(X=4)", "1/4", "equally-likely-assumed"),
        ("count(X=4)", "4", "order-ignored"),
        ("count(X=4)", "8", "double-counted-twice"),
        ("P(X=3|first=3)", "3/16", "joint-for-conditional"),
        ("P(X=3|first=3)", "5/16", "marginal-for-conditional"),
    ],
)
def test_mistakes_are_named(name, typed, code):
    assert code in dice.mistakes(name, typed)


def test_a_miscount_follows_through():
    assert dice.verdicts({"count(X=4)": "8", "P(X=4)": "1/2"}) == ["wrong", "follow-through"]


def test_a_condition_that_settles_the_value_is_a_flaw():
    assert "foregone" in dice.kind.flaws(dice.sheet(first_roll="4"))


@pytest.mark.parametrize(
    ("field", "value", "words"),
    [
        ("first_die", ["3"], "2 to 12 faces"),
        ("first_die", ["3", "1.5"], "whole number"),
        ("second_die", ["9", "9"], "give it 1"),
        ("first_roll", "5", "no face 5"),
        ("variable", "mode", "Choose one of"),
    ],
)
def test_refusals(field, value, words):
    assert dice.refuses(field, words, **{field: value})
