"""Other cases to classify, on the author's own data."""

from collections.abc import Iterator
from random import Random

from ....data import Data
from ....fields import Settings
from ....kind import Case
from ....refusal import Refusal
from ....tally import Feature, Frequencies, Measurements
from .source import Scale, Source, source_of


def other_queries(
    settings: Settings, data: Data | None, aims: frozenset[str], random: Random
) -> Iterator[Case]:
    source = source_of(settings, data)
    if not source.query:
        raise Refusal("There is no case to vary. Give one, or vary the table.", "variation")
    features = [feature for feature in source.counts.features if feature.name in source.query]
    while True:
        near = random.sample(range(len(source.counts.classes)), 2)
        query = [[feature.name, _value(source, feature, near, random)] for feature in features]
        yield {**settings, "query": query}, source.given


def _value(source: Source, feature: Feature, near: list[int], random: Random) -> str:
    if isinstance(feature, Frequencies):
        return random.choice([v for v, row in zip(feature.values, feature.counts, strict=True) if any(row)])
    if isinstance(feature, Measurements):
        # Between two classes, where the answer is not obvious.
        scale = Scale.of(feature)
        one, other = (scale.means[c] for c in near)
        x = random.gauss((one + other) / 2, min(scale.spreads[c] for c in near))
        return scale.text(abs(x) if min(scale.means) > 0 else x)
    # As many words as the author's case has, repeated as often, and common ones more readily.
    uses = sorted(source.query_words[feature.name].values(), reverse=True)
    weights, places = list(map(sum, feature.counts)), range(len(feature.vocabulary))
    chosen = []
    for times in uses:
        [at] = random.choices(places, weights)
        weights[at] = 0
        chosen.append((-times, at))
    return " ".join(feature.vocabulary[at] for times, at in sorted(chosen) for _ in range(-times))
