"""Builds and marks a kind's worksheet from a few settings."""

from classifier.engine.instance import Instance
from classifier.engine.marking import mark
from classifier.engine.problem import Problem
from classifier.engine.scheme import Scheme
from classifier.engine.variants import Dealer
from tests.engine.problems import asking


def worksheet_of(code, data=None, **settings):
    return Instance.of(Problem(code, settings), data).worksheet


def marks_for(worksheet, code, answers):
    """The marks by step name, when just these steps are asked."""
    slots = {name: worksheet.slots_by_name[name] for name in answers}
    typed = {slots[name]: text for name, text in answers.items()}
    marks = mark(worksheet, Problem(code, asked=tuple(typed)), Scheme(), typed)
    return {name: marks.steps[slot] for name, slot in slots.items()}


def variants_of(code, count, data=None, aims=(), variation=None, **settings):
    kind = Problem(code).kind
    variation = variation or next(iter(kind.variations))
    problem = asking(next(iter(kind.presets)), data, settings, code, variation=variation, aims=aims)
    return list(map(Dealer(problem, data).sample, range(count)))
