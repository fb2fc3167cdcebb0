"""Builds, marks and varies a kind that needs no dataset."""

from fractions import Fraction
from itertools import islice
from random import Random

import pytest

from classifier.engine.kinds import kind_named
from classifier.engine.refusal import Refusal
from tests.engine.kinds.trying import marks_for, worksheet_of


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
