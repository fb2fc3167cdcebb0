"""What holds for every kind of question, with the author's numbers and in each of its variations."""

import json
from dataclasses import replace
from functools import cache

import pytest

from classifier.engine.instance import Instance
from classifier.engine.kinds import CODES, all_kinds, kind_named
from classifier.engine.marking import mark
from classifier.engine.marks import Verdict
from classifier.engine.scheme import Scheme
from classifier.engine.variants import Dealer, fingerprint
from classifier.engine.variants.faults import Failing
from classifier.engine.variants.telling import traps
from classifier.sheets import Sheet, solution_html
from tests.engine.problems import (
    MAIL,
    MAIL_SETTINGS,
    MIXED_SETTINGS,
    TENNIS,
    TENNIS_SETTINGS,
    WEATHER,
    asking,
)
from tests.engine.students import key_sheet, typed

SEEDS = range(1, 6)
MANY_DAYS = TENNIS.take([*range(14)] * 3 + [0, 3, 6, 7, 11])
TWO_CONDITIONS = {"target": "Play", "query": [["Humidity", "high"], ["Wind", "strong"]]}
# A kind that needs a dataset and is not named here gets that table and two conditions.
EXAMPLES = {
    "naive-bayes": {"mixed": (WEATHER.take([*range(14)] * 3), MIXED_SETTINGS), "text": (MAIL, MAIL_SETTINGS)}
}
# Settings under which a kind's other mistakes can be made.
FURTHER = {
    "coin-tosses-at-least": ("coin-tosses", None, {"events": ["at least 2"]}),
    "probability-law-validity": ("probability-law", None, {"task": "validity"}),
    "choice-several": ("choice", None, {"options": "a\nb\nc", "right": "a\nb", "several": True}),
    "naive-bayes-unsmoothed": ("naive-bayes", TENNIS, TENNIS_SETTINGS | {"smoothing": "0"}),
    "naive-bayes-bernoulli": ("naive-bayes", MAIL, MAIL_SETTINGS | {"text_model": "bernoulli"}),
}


def cases():
    for kind in all_kinds():
        usual = {"usual": (MANY_DAYS, TWO_CONDITIONS) if kind.uses_dataset else (None, {})}
        for name, example in EXAMPLES.get(kind.code, usual).items():
            for variation in ("", *kind.variations):
                yield f"{kind.code}-{name}-{variation or 'fixed'}", (kind, *example, variation)
    for name, (code, data, settings) in FURTHER.items():
        yield name, (kind_named(code), data, settings, "")


CASES = dict(cases())
every_case = pytest.mark.parametrize("case", CASES)


@cache
def dealt(case):
    kind, data, settings, variation = CASES[case]
    problem = asking(next(iter(kind.presets)), data, settings, kind.code, variation=variation)
    dealer = Dealer(problem, data)
    dealer.require_variants()
    return dealer, [dealer.sample(seed) for seed in SEEDS] if variation else [dealer.own]


def asking_everything(dealer):
    return replace(dealer.problem, asked=tuple(dealer.own.worksheet.steps))


@every_case
def test_the_key_gets_full_marks_in_every_preset(case):
    dealer, instances = dealt(case)
    for worksheet in (instance.worksheet for instance in instances):
        for asked in (*(p.slots(worksheet) for p in dealer.problem.kind.presets.values()), worksheet.steps):
            marks = mark(
                worksheet, replace(dealer.problem, asked=tuple(asked)), Scheme(), key_sheet(worksheet, asked)
            )
            assert {slot for slot, m in marks.steps.items() if m.verdict is not Verdict.CORRECT} == set()
            assert marks.score == bool(asked)


def mistakes_named(case):
    """Hands in each mistake at a step that should catch it, and returns their codes."""
    dealer, instances = dealt(case)
    problem, codes = asking_everything(dealer), {mistake.code for mistake in dealer.problem.kind.mistakes}
    tried = set()
    for worksheet in (instance.worksheet for instance in instances):
        assert {m.mistake.code for slot in worksheet.steps for m in worksheet.missteps(slot)} <= codes
        found_traps = traps(worksheet, replace(problem, variation=""), codes, 2)
        catching = {trap.code: trap for trap in found_traps if trap.catches}
        for code, trap in catching.items():
            answers = key_sheet(worksheet, worksheet.leading_to([trap.slot]))
            answers[trap.slot] = typed(worksheet.steps[trap.slot], trap.value)
            found = mark(worksheet, problem, Scheme(), answers).steps[trap.slot]
            assert (found.verdict, code in found.mistakes) == (Verdict.WRONG, True), (trap, found)
            assert found.feedback
            tried.add(code)
    assert tried, case
    return tried


@pytest.mark.parametrize("code", CODES)
def test_each_mistake_is_caught_and_named(code):
    named = set().union(*(mistakes_named(case) for case, (kind, *_) in CASES.items() if kind.code == code))
    assert named == {mistake.code for mistake in kind_named(code).mistakes}


@every_case
def test_the_solution_renders(case):
    dealer, instances = dealt(case)
    for instance in instances[:3]:
        html = solution_html(Sheet(instance.worksheet, asking_everything(dealer)))
        assert "<math" in html


@pytest.mark.parametrize("case", [case for case, (*_, variation) in CASES.items() if variation])
def test_variants_are_fair_and_telling_and_survive_storage(case):
    dealer, instances = dealt(case)
    # A variation that is tied to the author's data may have few variants, and blind spots.
    is_free = dealer.problem.variation == next(iter(dealer.problem.kind.variations))
    assert len(set(map(fingerprint, instances))) > 1 or not is_free
    for instance in instances:
        assert instance.worksheet.steps.keys() == dealer.own.worksheet.steps.keys()
        stored = Instance.from_json(json.loads(json.dumps(instance.to_json())))
        assert key_sheet(stored.worksheet, stored.worksheet.steps) == key_sheet(
            instance.worksheet, stored.worksheet.steps
        )
        assert [f for f in dealer.faults(instance) if is_free or f.failing is not Failing.BLIND_SPOT] == []
