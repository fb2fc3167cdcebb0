"""Builds, marks and varies any kind's worksheet from a few settings. Answers go by step name."""

from fractions import Fraction
from itertools import islice
from random import Random

import pytest

from classifier.engine.instance import Instance
from classifier.engine.kinds import kind_named
from classifier.engine.marking import mark
from classifier.engine.problem import Problem
from classifier.engine.refusal import Refusal
from classifier.engine.scheme import Scheme
from classifier.engine.variants import Dealer
from tests.engine.problems import asking, table_of


def worksheet_of(code, data=None, **settings):
    return Instance.of(Problem(code, settings), data).worksheet


def solve(data, query=(), numeric=(), types=None, **settings):
    """Naïve Bayes on a table, or on its text."""
    if isinstance(data, str):
        data = table_of(data, **(types or dict.fromkeys(numeric, "numeric")))
    return worksheet_of("naive-bayes", data, query=list(dict(query).items()), **settings)


def hand_in(worksheet, answers, given=(), code="naive-bayes", **scheme):
    """Asks exactly the steps that `answers` names. Returns each one's mark by name, and the score."""
    slots = worksheet.slots_by_name
    problem = Problem(code, {}, tuple(slots[n] for n in answers), tuple(slots[n] for n in given))
    marked = mark(worksheet, problem, Scheme(**scheme), {slots[n]: text for n, text in answers.items()})
    return {name: marked.steps[slots[name]] for name in answers}, marked.score


def marks_for(worksheet, code, answers):
    return hand_in(worksheet, answers, code=code)[0]


def verdicts(worksheet, answers, **options):
    return [mark.verdict for mark in hand_in(worksheet, answers, **options)[0].values()]


def variants_of(code, count, data=None, aims=(), variation=None, **settings):
    kind = Problem(code).kind
    variation = variation or next(iter(kind.variations))
    problem = asking(next(iter(kind.presets)), data, settings, code, variation=variation, aims=aims)
    return list(map(Dealer(problem, data).sample, range(count)))


class Trial:
    def __init__(self, code):
        self.kind = kind_named(code)

    def sheet(self, **settings):
        return worksheet_of(self.kind.code, **settings)

    def key(self, **settings):
        sheet = self.sheet(**settings)
        return {step.name: sheet.key(slot) for slot, step in sheet.steps.items()}

    def marks(self, answers, **settings):
        return marks_for(self.sheet(**settings), self.kind.code, answers)

    def verdicts(self, answers, **settings):
        return verdicts(self.sheet(**settings), answers, code=self.kind.code)

    def mistakes(self, name, text, **settings):
        return self.marks({name: text}, **settings)[name].mistakes

    def variants(self, count=25, **settings):
        """Settings that the variation offers, each of which must have the author's slots."""
        offered = self.kind.variations["numbers"].candidates(
            self.kind.complete(settings), None, frozenset(), Random(1)
        )
        cases = [case for case, _ in islice(offered, count)]
        assert {tuple(self.sheet(**case).steps) for case in cases} == {tuple(self.sheet(**settings).steps)}
        return cases

    def refusal(self, **settings):
        with pytest.raises(Refusal) as caught:
            self.sheet(**settings)
        return caught.value.field, str(caught.value)

    def refuses(self, field, words, **settings):
        named, message = self.refusal(**settings)
        return named == field and words in message


def fractions(text):
    return [Fraction(word) for word in text.split()]
