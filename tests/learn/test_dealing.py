"""Dealing built-in exercises whose variants are scarce."""

from dataclasses import replace
from random import Random

from bayeslab.authoring.importing import import_content
from bayeslab.learn import library
from classifier.engine.problem import Problem
from classifier.engine.variants import fingerprint
from classifier.engine.variants.likeness import is_for_practice
from classifier.models import Question
from classifier.publishing import deal, dealer_of, publish


def test_numbers_kept_for_practice_are_not_dealt_even_when_the_others_run_out(cast):
    problem = library.exercise("tossing-a-coin").problem
    settings = problem.settings | {"events": ["at least 1"]}
    steps = problem.kind.build(settings, None)
    few = Problem(
        problem.kind_code, settings, problem.kind.presets["answers"].slots(steps), variation="numbers"
    )
    version = publish(Question.objects.create(bank=cast.course.bank, title="Few", problem_json=few.to_json()))
    dealt = [deal(version) for _ in range(230)]
    assert len(set(dealt)) < len(dealt)
    assert not any(is_for_practice(fingerprint(variant.instance)) for variant in dealt)


def test_dealing_goes_on_past_the_few_variants_that_a_trial_run_found(cast):
    question = import_content(cast.course, library.files(), ["questions/when-accuracy-flatters"]).questions
    version = publish(question["when-accuracy-flatters"])
    trial = dealer_of(version).trial
    assert not trial.ended_early and len(trial.sound) < 30
    assert len({deal(version) for _ in range(60)}) == 60


def test_one_fruitless_search_does_not_end_the_dealing():
    dealer, random, taken = replace(library.exercise("when-accuracy-flatters").dealer()), Random(1), set()
    for _ in range(1000):
        if (variant := dealer.draw(random, taken)) and not dealer.may_be_practised(variant):
            taken.add(fingerprint(variant))
    assert len(taken) == 1000
