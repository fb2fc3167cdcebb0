"""Prints how long naïve Bayes variants take to draw: `python -m tests.engine.variants.measure [STUDENTS]`."""

import sys
from random import Random
from statistics import median
from time import process_time

from classifier.engine.variants import Dealer, fingerprint
from tests.engine.problems import (
    MAIL,
    MAIL_SETTINGS,
    MIXED_SETTINGS,
    TENNIS,
    TENNIS_SETTINGS,
    WEATHER,
    asking,
)

EXAMPLES = {
    "categories": (TENNIS, TENNIS_SETTINGS),
    "mixed": (WEATHER, MIXED_SETTINGS),
    "text": (MAIL, MAIL_SETTINGS),
}
RUNS = [
    *((example, "generated", "whole", ()) for example in EXAMPLES),
    *(
        ("categories", "generated", "whole", (aim,))
        for aim in ("zero-count", "prior-overturns", "smoothing-reverses")
    ),
    *((example, "generated", "posterior", ()) for example in ("categories", "mixed")),
    *(("categories", variation, "whole", ()) for variation in ("rows", "query")),
]


def measure(students, example, variation, preset, aims):
    data, settings = EXAMPLES[example]
    dealer = Dealer(asking(preset, data, settings, variation=variation, aims=aims), data)
    taken, times = set(), []
    for number in range(students):
        start = process_time()
        instance = dealer.draw(Random(number), taken) or dealer.fallback
        times.append(process_time() - start)
        taken.add(fingerprint(instance))
    print(example, variation, preset, *aims, f"median {median(times) * 1000:.0f} ms, {len(taken)} distinct")


if __name__ == "__main__":
    for run in RUNS:
        measure(int(sys.argv[1]) if sys.argv[1:] else 30, *run)
