"""The quick version of `python -m tests.simulation`."""

import math
from functools import cache

import pytest

from tests.simulation.goals import GOALS
from tests.simulation.product import mark_sheet
from tests.simulation.trials import CODES, trials

SHEETS = 4 * len(CODES)


@cache
def marked(make):
    return [(t, mark_sheet(t.sheet.case, t.sheet.answers)) for t in trials(make, seed=1, count=SHEETS)]


@pytest.mark.parametrize("row", GOALS)
def test_the_marker_meets_its_goal(row):
    goal = GOALS[row]
    measured = goal.measure(marked(goal.make))
    # In so few sheets one is worth more than a tight goal's whole margin, so allow for sampling.
    error = 2 * math.sqrt(goal.percent * (100 - goal.percent) / SHEETS)
    assert goal.is_met(measured + (error if goal.at_least else -error)), f"{goal.title}: {measured:.2f}%"
