from fractions import Fraction
from itertools import pairwise, product
from math import prod

import pytest

from tests.engine.trying import Trial, fractions

chains = Trial("day-chain")


def test_three_days_of_wind():
    key = chains.key()
    assert [key["P(day2=windy)"], key["P(day3=windy)"], key["P(day3=calm)"]] == fractions("0.45 0.435 0.565")


@pytest.mark.parametrize("days", [2, 3, 7])
def test_agrees_with_listing_every_history(days):
    for case in chains.variants(10, days=days):
        windy = {None: Fraction(case["first"]), True: Fraction(case["stay"]), False: Fraction(case["arrive"])}
        histories = [(None, *earlier, True) for earlier in product((True, False), repeat=days - 1)]
        expected = sum(prod(windy[a] if b else 1 - windy[a] for a, b in pairwise(h)) for h in histories)
        key = chains.key(**case)
        assert (key[f"P(day{days}=windy)"], key[f"P(day{days}=calm)"]) == (expected, 1 - expected)


@pytest.mark.parametrize(
    ("name", "typed", "code"),
    [
        ("P(day2=windy)", "0.5", "chain-transposed"),
        ("P(day2=windy)", "0.3", "path-omitted"),
        ("P(day3=windy)", "0.450", "first-day-reused"),
    ],
)
def test_mistakes_are_named(name, typed, code):
    assert code in chains.mistakes(name, typed)


def test_a_wrong_day_follows_through():
    answers = {"P(day2=windy)": "0.3", "P(day3=windy)": "0.39", "P(day3=calm)": "0.61"}
    assert chains.verdicts(answers) == ["wrong", "follow-through", "follow-through"]


@pytest.mark.parametrize(
    ("settings", "flaw"), [({"arrive": "0.6"}, "independent"), ({"first": "3/7"}, "steady")]
)
def test_flaws(settings, flaw):
    assert list(chains.kind.flaws(chains.sheet(**settings))) == [flaw]


@pytest.mark.parametrize(
    ("field", "value", "words"),
    [
        ("days", 8, "2 to 7"),
        ("stay", "1.5", "between 0 and 1"),
        ("other", " windy ", "different names"),
        ("state", "x" * 41, "1 to 40"),
    ],
)
def test_refusals(field, value, words):
    assert chains.refuses(field, words, **{field: value})
