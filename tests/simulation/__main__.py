"""python -m tests.simulation: the marker's figures on simulated students, beside its goals."""

import argparse
from collections import Counter
from functools import cache

from tests.simulation.goals import GOALS, fixed_tolerance
from tests.simulation.product import mark_sheet
from tests.simulation.trials import trials
from tests.simulation.working import key_of


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.simulation", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sheets", type=int, default=1000, help="for each row")
    parser.add_argument(
        "--show", choices=GOALS, metavar="ROW", help="print the sheets that count against a row"
    )
    parser.add_argument("--limit", type=int, default=5, help="the most sheets to print")
    options = parser.parse_args()

    @cache
    def marked(make):
        drawn = trials(make, options.seed, options.sheets)
        return [(trial, mark_sheet(trial.sheet.case, trial.sheet.answers)) for trial in drawn]

    all_met = True
    print(f"{'row':<11}{'':<40}{'goal':>8}{'measured':>10}{'fixed 1%':>10}")
    for row in [options.show] if options.show else GOALS:
        goal = GOALS[row]
        measured = goal.measure(marked(goal.make))
        baseline = goal.measure((trial, fixed_tolerance(trial.sheet)) for trial, _ in marked(goal.make))
        target = f"{'≥' if goal.at_least else '≤'} {goal.percent}%"
        missed = "" if goal.is_met(measured) else "  missed"
        print(f"{row:<11}{goal.title:<40}{target:>8}{measured:>9.2f}%{baseline:>9.2f}%{missed}")
        all_met &= not missed
        if options.show:
            show_failures(goal, marked(goal.make), options.limit)
    return 0 if all_met else 1


def show_failures(goal, marked, limit):
    failures = [(trial, marks) for trial, marks in marked if goal.counts_against(trial, marks)]
    for trial, marks in failures[:limit]:
        show_sheet(trial, marks)
    drawn = Counter(trial.label for trial, _ in marked)
    print()
    for label, count in Counter(trial.label for trial, _ in failures).most_common():
        print(f"{count:>5} of {drawn[label]:<6}{label}")


def show_sheet(trial, marks):
    case, key = trial.sheet.case, key_of(trial.sheet.case)
    print(f"\n{trial.label or 'honest'}: {trial.sheet.habits}")
    print(f"{case.query}, k = {case.smoothing}, smooth prior {case.smooth_prior}, {case.variance} variance")
    print(" | ".join(",".join(row) for row in (case.header, *case.rows)))
    for name, text in trial.sheet.answers.items():
        verdict, _, codes = marks[name]
        flag = "*" if name in trial.made else " "
        right = f"{float(key[name]):.6g}" if name in key else ""
        print(f"{flag} {name:<42}{text:>16}  key {right:<12}{verdict} {' '.join(codes)}")


if __name__ == "__main__":
    raise SystemExit(main())
