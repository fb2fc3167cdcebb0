from fractions import Fraction

import pytest

from classifier.engine.instance import Instance
from classifier.engine.problem import Problem
from classifier.engine.scheme import Scheme
from tests.engine.trying import Trial, fractions

laws = Trial("probability-law")


def law(*entries):
    return [["", "P"], *map(list, zip("abcdefghijklm", entries, strict=False))]


def test_the_missing_entry_and_the_events():
    key = laws.key()
    names = ["P({c})", "P(A)", "P(¬A)", "P(B)", "P(A∩B)", "P(A∪B)", "P(¬A∩¬B)"]
    assert [key[name] for name in names] == fractions("0.15 0.5 0.5 0.35 0.15 0.7 0.3")


def test_validity_needs_both_axioms():
    key = laws.key(task="validity")
    assert [key[f"total(Law {n})"] for n in (1, 2, 3)] == fractions("1.1 1 1")
    assert [key[f"valid(Law {n})"] for n in (1, 2, 3)] == [{"no"}, {"yes"}, {"no"}]


@pytest.mark.parametrize("own", [{}, {"event_b": ["d", "e"]}, {"event_a": ["c"], "event_b": ["b", "c"]}])
def test_events_agree_with_set_operations(own):
    for case in laws.variants(**own):
        known = {outcome: Fraction(p) for outcome, p in case["law"][1:] if p != "?"}
        chance, a, b = {"c": 1 - sum(known.values()), **known}, set(case["event_a"]), set(case["event_b"])
        events = {"A∩B": a & b, "A∪B": a | b, "¬A": chance.keys() - a, "¬A∩¬B": chance.keys() - a - b}
        key = laws.key(**case)
        assert all(key[f"P({name})"] == sum(map(chance.get, event)) for name, event in events.items())


def test_proposals_vary_in_their_verdicts():
    seen = set()
    for case in laws.variants(task="validity"):
        values = [Fraction(row[1]) for row in case["proposals"][1:]]
        axioms = min(values) >= 0, sum(values) == 1
        assert laws.key(**case)["valid(Law 1)"] == {"yes" if all(axioms) else "no"}
        seen.add(axioms)
    assert seen == {(True, True), (True, False), (False, True)}


def test_a_total_near_one_is_not_one():
    table = [["", "L"], ["a", "0.5"], ["b", "0.54"]]
    assert laws.verdicts({"total(L)": "1.0"}, task="validity", proposals=table) != ["correct"]
    assert laws.verdicts({"total(L)": "1.04"}, task="validity", proposals=table) == ["correct"]


def test_mistakes_are_named():
    assert "overlap-counted-twice" in laws.mistakes("P(A∪B)", "0.85")
    assert "product-for-intersection" in laws.mistakes("P(A∩B)", "0.175")
    assert "negative-overlooked" in laws.mistakes("valid(Law 3)", "yes", task="validity")


def test_a_wrong_missing_entry_follows_through():
    answers = {"P({c})": "0.25", "P(A)": "0.6", "P(¬A)": "0.4"}
    assert laws.verdicts(answers) == ["wrong", "follow-through", "follow-through"]


def test_a_certain_event_is_a_flaw():
    assert "foregone" in laws.kind.flaws(laws.sheet(event_a=list("abcde")))


@pytest.mark.parametrize(
    ("field", "value", "words"),
    [
        ("law", law("?", "?", "0.1", "0.1"), "Only one entry"),
        ("law", law("0.5", "0.6", "?", "0"), "add up to 1.1"),
        ("law", law("0.3", "0.3", "0.3", "0"), "add up to 0.9"),
        ("law", law(*["1/13"] * 13), "2 to 12 rows"),
        ("law", [], "2 to 12 rows"),
        ("law", [["", "P"], ["a", "1"], ["b"]], "one entry under each"),
        ("event_a", ["z"], "not an outcome"),
        ("event_a", [], "List the outcomes"),
        ("task", "guess", "Choose"),
    ],
)
def test_refusals(field, value, words):
    assert laws.refuses(field, words, **{field: value})


def test_the_stated_rules_do_not_say_whether_a_total_is_one():
    def rules(*entries):
        problem = Problem("probability-law", {"task": "validity", "proposals": law(*entries)})
        return Scheme().rules(Instance.of(problem, None).worksheet.steps.values())

    assert rules("0.5", "0.5") == rules("0.5", "0.6")
