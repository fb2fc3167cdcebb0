"""Builds, marks and varies a kind that needs no dataset."""

from fractions import Fraction
from itertools import islice
from random import Random

import pytest

from classifier.engine.kinds import kind_named
from classifier.engine.marking import mark
from classifier.engine.problem import Problem
from classifier.engine.refusal import Refusal
from classifier.engine.scheme import Scheme


class Trial:
    def __init__(self, code):
        self.kind = kind_named(code)

    def sheet(self, **settings):
        return self.kind.build(self.kind.complete(settings), None)

    def key(self, **settings):
        sheet = self.sheet(**settings)
        return {step.name: sheet.key(slot) for slot, step in sheet.steps.items()}

    def marks(self, answers, **settings):
        """The marks by step name, when just these steps are asked."""
        sheet = self.sheet(**settings)
        typed = {sheet.slots_by_name[name]: text for name, text in answers.items()}
        marked = mark(sheet, Problem(self.kind.code, settings, tuple(typed)), Scheme(), typed)
        return {name: marked.steps[sheet.slots_by_name[name]] for name in answers}

    def verdicts(self, answers, **settings):
        return [step.verdict for step in self.marks(answers, **settings).values()]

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
