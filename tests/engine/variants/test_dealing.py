"""Naïve Bayes variants, checked from their rows and through the marker."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from math import prod
from random import Random
from statistics import mean, variance

import pytest

from classifier.engine.counting import tally
from classifier.engine.instance import Instance
from classifier.engine.marking import mark
from classifier.engine.refusal import Refusal
from classifier.engine.scheme import Scheme
from classifier.engine.table import Table
from classifier.engine.tally import Tally
from classifier.engine.variants import Dealer, fingerprint
from classifier.engine.variants.telling import traps
from tests.engine.problems import (
    MAIL,
    MAIL_SETTINGS,
    MIXED_SETTINGS,
    TENNIS,
    TENNIS_SETTINGS,
    WEATHER,
    asking,
)
from tests.engine.students import typed
from tests.engine.trying import variants_of

QUERY = [value for _, value in TENNIS_SETTINGS["query"]]


def dealer_for(variation="generated", preset="whole", data=TENNIS, settings=TENNIS_SETTINGS, aims=()):
    return Dealer(asking(preset, data, settings, variation=variation, aims=aims), data)


def samples(dealer, count=8):
    return [dealer.sample(number) for number in range(count)]


def scores(rows, k=1, prior=True):
    """By hand, from the rows."""
    found = {}
    for label in ("yes", "no"):
        own = [row for row in rows if row[-1] == label]
        counts = [sum(row[at] == value for row in own) for at, value in enumerate(QUERY)]
        terms = (
            Fraction(n + k, len(own) + k * values) for n, values in zip(counts, (3, 3, 2, 2), strict=True)
        )
        found[label] = prod(terms) * (Fraction(len(own), len(rows)) if prior else 1)
    return found


def winner(found):
    assert found["yes"] != found["no"]
    return max(found, key=found.get)


def test_a_generated_table_has_the_authors_names_and_unequal_classes():
    for instance in samples(dealer_for()):
        table = instance.data
        assert [(c.name, c.values) for c in table.columns] == [(c.name, c.values) for c in TENNIS.columns]
        assert table.size == 14 and table.column("Play").cells().count("yes") != 7
        assert instance.worksheet.key("prediction") == {winner(scores(table.rows()))}


def test_generated_numbers_have_whole_means_and_variances():
    for instance in samples(dealer_for(data=WEATHER, settings=MIXED_SETTINGS)):
        for label in ("yes", "no"):
            xs = [Fraction(int(row[2])) for row in instance.data.rows() if row[-1] == label]
            assert mean(xs).denominator == variance(xs).denominator == 1


@pytest.mark.parametrize(
    ("aim", "holds"),
    [
        ("zero-count", lambda rows: 0 in scores(rows, k=0).values()),
        ("smoothing-reverses", lambda rows: winner(scores(rows)) != winner(scores(rows, k=0))),
        ("prior-overturns", lambda rows: winner(scores(rows)) != winner(scores(rows, prior=False))),
    ],
)
def test_every_variant_meets_its_aim(aim, holds):
    assert all(holds(instance.data.rows()) for instance in samples(dealer_for(aims=(aim,))))


def test_no_result_is_foregone_unless_asked_for():
    raw = {**TENNIS_SETTINGS, "smoothing": "0"}
    for aims, zeros in (((), 0), (("zero-count",), 1)):
        for instance in samples(dealer_for(settings=raw, aims=aims)):
            assert list(scores(instance.data.rows(), k=0).values()).count(0) == zeros


@pytest.mark.parametrize(("data", "settings"), [(TENNIS, TENNIS_SETTINGS), (WEATHER, MIXED_SETTINGS)])
def test_with_only_the_posterior_asked_no_major_mistake_earns_marks(data, settings):
    dealer = dealer_for(preset="posterior", data=data, settings=settings)
    major = {mistake.code for mistake in dealer.problem.kind.mistakes if mistake.major}
    for worksheet in (instance.worksheet for instance in samples(dealer, 3)):
        found = list(traps(worksheet, dealer.problem, major, 2))
        assert {"no-smoothing", "joint-for-conditional", "prior-omitted"} <= {trap.code for trap in found}
        for trap in found:
            answer = {trap.slot: typed(worksheet.steps[trap.slot], trap.value, 2)}
            assert mark(worksheet, dealer.problem, Scheme(), answer).score == 0, trap


def test_a_mistake_is_followed_through_the_hidden_steps():
    dealer = dealer_for("", "posterior")
    found = traps(dealer.own.worksheet, dealer.problem, {"no-smoothing"}, 2)
    raw = scores(TENNIS.rows(), k=0)
    assert {trap.value for trap in found} == {score / sum(raw.values()) for score in raw.values()}


def test_drawn_rows_are_the_datasets_own():
    big = next(dealer_for(settings={**TENNIS_SETTINGS, "rows": 150}).offered(Random(1))).data
    for instance in samples(dealer_for("rows", data=big)):
        assert instance.data.size == 14
        assert Counter(instance.data.rows()) <= Counter(big.rows())


def test_drawn_texts_keep_every_word_of_the_case():
    for instance in samples(dealer_for("rows", data=MAIL, settings=MAIL_SETTINGS)):
        assert {"free", "lunch"} <= {word for text, _ in instance.data.rows() for word in text.split()}


def test_another_query_leaves_the_data_alone():
    instances = samples(dealer_for("query", data=MAIL, settings=MAIL_SETTINGS))
    assert all(instance.data.rows() == MAIL.rows() for instance in instances)
    texts = {instance.settings["query"][0][1] for instance in instances}
    assert len(texts) > 4 and all(sorted(Counter(text.split()).values()) == [1, 2] for text in texts)


def test_counts_vary_as_counts_and_have_no_rows_to_draw():
    counts = tally(WEATHER, "Play")
    instances = samples(dealer_for(data=counts, settings=MIXED_SETTINGS))
    assert all(isinstance(instance.data, Tally) and instance.data.size == 14 for instance in instances)
    with pytest.raises(Refusal, match="only counts"):
        dealer_for("rows", data=counts, settings=MIXED_SETTINGS).require_variants()


def test_row_order_and_conventions_do_not_make_a_variant_different():
    own = dealer_for("").own
    shuffled = Table.from_rows(TENNIS.names, TENNIS.rows()[::-1])
    assert fingerprint(Instance(own.kind_code, {**own.settings, "smoothing": "2"}, shuffled)) == fingerprint(
        own
    )
    assert fingerprint(replace(own, data=TENNIS.take(range(13)))) != fingerprint(own)


def test_no_two_of_a_thousand_students_have_the_same_counts():
    dealer, random, taken, seen = dealer_for(), Random(1), set(), set()
    for _ in range(1000):
        variant = dealer.draw(random, taken)
        taken.add(fingerprint(variant))
        counts = Counter((at, cell, row[-1]) for row in variant.data.rows() for at, cell in enumerate(row))
        seen.add(frozenset(counts.items()))
    assert len(seen) == 1000


def test_a_sample_depends_only_on_its_number():
    first, second = dealer_for(), dealer_for()
    second.draw(Random())
    assert first.sample(3).digest == second.sample(3).digest != first.sample(4).digest


def test_practice_is_set_apart_from_graded_variants():
    dealer = dealer_for(settings={"target": "Play", "query": [["Outlook", "sunny"]], "rows": 9})
    graded = {fingerprint(dealer.sample(seed)) for seed in range(60)}
    practice = {fingerprint(dealer.practise(Random(seed))) for seed in range(30)}
    assert len(graded) < 60, "so few variants that they would otherwise meet"
    assert graded.isdisjoint(practice)


def test_practice_shows_up_the_mistake_that_it_is_aimed_at():
    dealer = dealer_for("").for_practice("wrong-class")
    for seed in range(4):
        worksheet = dealer.practise(Random(seed)).worksheet
        found = traps(worksheet, dealer.problem, {"wrong-class"}, 2)
        assert mean(trap.catches for trap in found) >= 0.75


@pytest.mark.parametrize("code", ["naive-bayes", "bayes-theorem", "bayes-from-data"])
def test_a_tie_is_given_when_it_is_asked_for(code):
    query = TENNIS_SETTINGS["query"][0 if code == "naive-bayes" else 2 :]
    example = {} if code == "bayes-theorem" else {"data": TENNIS, "query": query}
    for variant in variants_of(code, 4, aims=("tie",), **example):
        sheet = variant.worksheet
        assert [sheet.key(s) for s, step in sheet.steps.items() if step.part == "posterior"] == [0.5, 0.5]


def test_a_foregone_result_is_given_when_it_is_asked_for():
    for variant in variants_of("naive-bayes", 3, TENNIS, ("foregone",), **TENNIS_SETTINGS):
        assert max(variant.worksheet.key_named(f"posterior(Play={c})") for c in ("yes", "no")) > 0.995
