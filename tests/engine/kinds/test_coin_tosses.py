import operator
from fractions import Fraction
from itertools import product
from math import prod

import pytest

from tests.engine.trying import Trial, fractions

coins = Trial("coin-tosses")
RELATIONS = {"exactly": ("=", operator.eq), "at least": ("≥", operator.ge), "at most": ("≤", operator.le)}


@pytest.mark.parametrize(("heads", "expected"), [("1/2", "3/8 3/8"), ("0.4", "36/125 54/125")])
def test_three_tosses(heads, expected):
    key = coins.key(heads=heads)
    assert [key["P(heads=2)"], key["P(heads=1)"]] == fractions(expected)
    assert key["count(outcomes)"] == 8


@pytest.mark.parametrize(
    "own",
    [
        {},
        {"events": ["At least 1", "at most 1", "3"]},
        {"tosses": 5, "events": ["at least 4", "at most 3", "exactly 0", "exactly 2"]},
        {"tosses": 10, "events": ["at least 5"]},
    ],
)
def test_agrees_with_listing_every_outcome(own):
    for case in coins.variants(8, **own):
        key, heads, side = coins.key(**case), Fraction(case["heads"]), case["counted"]
        chance = {"heads": heads, "tails": 1 - heads}
        for event in case["events"]:
            relation, _, count = event.rpartition(" ")
            sign, holds = RELATIONS[relation]
            outcomes = [o for o in product(chance, repeat=case["tosses"]) if holds(o.count(side), int(count))]
            assert key[f"P({side}{sign}{count})"] == sum(prod(map(chance.get, o)) for o in outcomes)


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("0.096", "orderings-not-counted"),
        ("0.432", "bias-swapped"),
        ("3/8", "equally-likely-assumed"),
        ("0.48", "other-tosses-omitted"),
    ],
)
def test_mistakes_are_named(typed, code):
    assert code in coins.mistakes("P(heads=2)", typed, heads="0.4")


def test_a_miscount_follows_through():
    answers = {"count(heads=2)": "2", "P(one ordering with 2 heads)": "0.096", "P(heads=2)": "0.192"}
    assert coins.verdicts(answers, heads="0.4") == ["wrong", "correct", "follow-through"]


@pytest.mark.parametrize(
    ("field", "value", "words"),
    [
        ("tosses", 11, "2 to 10"),
        ("heads", "1", "both ways"),
        ("heads", "1.2", "between 0 and 1"),
        ("heads", "0.123456789", "too many digits"),
        ("heads", "1e-900", "too small"),
        ("counted", "edges", "heads or tails"),
        ("events", [], "1 to 6"),
        ("events", ["some"], "in the form"),
        ("events", ["exactly 4"], "more than the 3"),
        ("events", ["at most 3"], "certain"),
        ("events", ["2", "exactly 2"], "twice"),
    ],
)
def test_refusals(field, value, words):
    assert coins.refuses(field, words, **{field: value})
