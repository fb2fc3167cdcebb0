"""What a marker should achieve on the simulated students, and how each figure is counted.

A marker takes a sheet and returns {step name: (verdict, credit from 0 to 1, mistake codes)}.
"""

from collections.abc import Callable
from dataclasses import dataclass

from tests.simulation import trials
from tests.simulation.working import key_of


def _no_loss_elsewhere(trial, marks):
    return all(marks[name][1] == 1 for name in trial.sheet.case.asked if name not in trial.made), 1


def _named_first(trial, marks):
    """At the first step where the mistake shows."""
    return list(marks[trial.shows[0]][2][:1]) == [trial.label], 1


def _any_credit(trial, marks):
    return marks[trial.shows[0]][1] > 0, 1


def _share_of_credit(trial, marks):
    return sum(float(marks[name][1]) for name in trial.shows), len(trial.shows)


@dataclass(frozen=True)
class Goal:
    title: str
    make: Callable
    count: Callable  # (trial, marks) → (so many, out of)
    percent: float
    at_least: bool

    def is_met(self, percent):
        return percent >= self.percent if self.at_least else percent <= self.percent

    def measure(self, marked):
        counts = [self.count(trial, marks) for trial, marks in marked]
        return 100 * sum(part for part, _ in counts) / sum(whole for _, whole in counts)

    def counts_against(self, trial, marks):
        part, whole = self.count(trial, marks)
        return part < whole if self.at_least else part > 0


GOALS = {
    "honest": Goal("honest sheets with full marks", trials.honest, _no_loss_elsewhere, 99.9, True),
    "contained": Goal("one mistake: marks lost only there", trials.mistaken, _no_loss_elsewhere, 99, True),
    "named": Goal("one mistake: named first", trials.mistaken, _named_first, 95, True),
    "off": Goal("values 6% or more off that get credit", trials.far_off, _any_credit, 0.5, False),
    "unread": Goal("credit for made-up or another's values", trials.unread, _share_of_credit, 15, False),
    "posterior": Goal(
        "posterior only: honest accepted", trials.honest_posterior, _no_loss_elsewhere, 95, True
    ),
    "slips": Goal("posterior only: slips accepted", trials.slipped_posterior, _any_credit, 1.5, False),
}


def fixed_tolerance(sheet):
    """The usual marker elsewhere: right if within 1% of the key."""
    key = key_of(sheet.case)

    def is_close(name):
        if name == "prediction":
            return sheet.prediction in trials.best_classes(sheet.case, key)
        return abs(sheet.entries[name].typed - key[name]) <= abs(key[name]) / 100

    return {name: ("correct", 1, ()) if is_close(name) else ("wrong", 0, ()) for name in sheet.case.asked}
