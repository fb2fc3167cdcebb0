"""Tosses of a coin with any bias: the sample space, and events about how often one side comes up."""

import re
from collections.abc import Iterator
from fractions import Fraction
from math import gcd
from random import Random

from ...data import Data
from ...fields import Field, FieldType, Settings
from ...formula import Given, Ref
from ...kind import Case, Kind, Preset, Variation
from ...mistakes import ADDED_NOT_MULTIPLIED, COMPLEMENT, MISCOUNT
from ...numbers import written
from ...refusal import Refusal
from ...worksheet import Mistake, Place, Quantity, Step, Steps, Worksheet
from .. import entries
from ..pmf import EQUALLY_LIKELY, Bars, Outcomes, Series
from .events import (
    BIAS_SWAPPED,
    BOUNDARY,
    ORDERINGS_OMITTED,
    ORDERINGS_REPEATED,
    OTHER_SIDE_OMITTED,
    Coin,
    Event,
    add_count,
    add_event,
)

MOST_TOSSES, MOST_EVENTS = 10, 6
_FRIENDLY_DENOMINATOR, _MOST_BY_HAND = 100_000, 6
_EVENT = re.compile(r"(exactly|at least|at most|) ?([0-9]{1,3})")
SAMPLE_SPACE = Mistake("sample-space-size", "Miscounted the sample space")


def build(settings: Settings, data: Data | None) -> Worksheet:
    tosses, events = _read_events(settings)
    bias = entries.chance(settings["heads"], "heads", "P(heads)")
    if bias in (0, 1):
        raise Refusal("The coin must be able to land both ways. Give P(heads) between 0 and 1.", "heads")
    side = settings["counted"]
    if side not in ("heads", "tails"):
        raise Refusal("Count either heads or tails.", "counted")

    steps = Steps()
    _add_sample_space(steps, tosses)
    heads = Given(bias, "P(heads)")
    tails = _add_tails(steps, heads)
    coin = Coin(tosses, side, *((heads, tails) if side == "heads" else (tails, heads)))
    wanted = {event.number for event in events if event.relation == "exactly"}
    exactly = {
        count: add_count(steps, coin, row, count, count in wanted)
        for row, count in enumerate(_counts(events, tosses), 1)
    }
    for at, event in enumerate(events, 1):
        if event.relation != "exactly":
            add_event(steps, coin, at, event, exactly)

    which = "A fair coin" if bias == Fraction(1, 2) else f"A coin with P(heads) = {written(bias)}"
    asked = "; ".join(f"{event.relation} {coin.times(event.number)}" for event in events)
    counts = sorted(exactly)
    bars = Series("Probability", tuple(exactly[count] for count in counts))
    return Worksheet(
        steps,
        statement=(f"{which} is tossed {tosses} times.", f"Find the probability of: {asked}."),
        conventions=(
            "The tosses are independent.",
            "An outcome lists the tosses in order, so heads then tails differs from tails then heads.",
        ),
        figures=(
            Bars("The probabilities found", f"Number of {side}", tuple(map(str, counts)), (bars,)),
            Outcomes(
                "The orderings", ("Event", "Outcomes"), tuple((coin.times(n), coin.listed(n)) for n in counts)
            ),
        ),
    )


def _read_events(settings: Settings) -> tuple[int, list[Event]]:
    tosses = entries.whole(settings["tosses"], "tosses", "The number of tosses", 2, MOST_TOSSES)
    if not 0 < len(settings["events"]) <= MOST_EVENTS:
        raise Refusal(f"Give 1 to {MOST_EVENTS} events, such as “exactly 2”.", "events")
    events = []
    for text in settings["events"]:
        found = _EVENT.fullmatch(entries.name(text, "events", "Each event").lower())
        if not found:
            raise Refusal(f"Write “{text}” in the form “exactly 2”, “at least 1” or “at most 2”.", "events")
        event = Event(found[1] or "exactly", int(found[2]))
        if event.number > tosses:
            raise Refusal(f"“{event}” counts more than the {tosses} tosses.", "events")
        if not event.terms(tosses)[0]:
            raise Refusal(f"“{event}” is certain, so there is nothing to work out.", "events")
        events.append(event)
    entries.names(map(str, events), "events", "event")
    return tosses, events


def _counts(events: list[Event], tosses: int) -> list[int]:
    return list(dict.fromkeys(count for event in events for count in event.terms(tosses)[0]))


def _add_sample_space(steps: Steps, tosses: int) -> None:
    steps.add(
        Step(
            "outcomes",
            "count(outcomes)",
            Given(2) ** tosses,
            Quantity.COUNT,
            Place("The sample space", "Number of outcomes"),
            "Each further toss splits every outcome so far into one with heads and one with tails.",
            lambda: (
                SAMPLE_SPACE.at(
                    Given(tosses + 1), "You seem to have counted totals. Each order is its own outcome."
                ),
                SAMPLE_SPACE.at(Given(2 * tosses), "The choices at each toss multiply; they do not add."),
            ),
            part="space",
        )
    )


def _add_tails(steps: Steps, heads: Given) -> Ref:
    return steps.add(
        Step(
            "tails",
            "P(tails)",
            1 - heads,
            Quantity.PROBABILITY,
            Place("The sample space", "P(tails) on one toss"),
            "A toss is either heads or tails, so the two probabilities make up the whole.",
            lambda: (COMPLEMENT.at(heads, "That is the probability of heads. Tails takes what is left."),),
            part="space",
        )
    )


def other_coins(
    settings: Settings, data: Data | None, aims: frozenset[str], random: Random
) -> Iterator[Case]:
    own_tosses, own_events = _read_events(settings)
    rows = len(_counts(own_events, own_tosses))
    lengths = range(own_tosses, max(own_tosses, min(own_tosses + 3, _MOST_BY_HAND)) + 1)
    while True:
        # More tosses allow more events, so they come up more often.
        [tosses] = random.choices(lengths, [length - 1 for length in lengths])
        events = [_moved(event, own_tosses, tosses, random) for event in own_events]
        if len(set(events)) < len(events) or len(_counts(events, tosses)) != rows:
            continue
        # An author who asks for many tosses already expects a calculator.
        below = [b for b in range(3, 11) if b**tosses <= _FRIENDLY_DENOMINATOR or own_tosses >= _MOST_BY_HAND]
        bias = random.choice([Fraction(a, b) for b in below for a in range(1, b) if gcd(a, b) == 1])
        changes = {"tosses": tosses, "heads": written(bias), "events": list(map(str, events))}
        yield {**settings, **changes, "counted": random.choice(("heads", "tails"))}, None


def _moved(event: Event, before: int, tosses: int, random: Random) -> Event:
    """An event that takes as much working with this many tosses as `event` did before."""
    if event.relation == "exactly" and 0 < event.number < before:
        return event._replace(number=random.randrange(1, tosses))
    from_the_top = before in event.terms(before)[0]
    return event._replace(number=event.number + (tosses - before) * from_the_top)


KIND = Kind(
    code="coin-tosses",
    title="Coin tosses",
    summary="The sample space of several tosses of a fair or biased coin, and the probabilities of events.",
    fields=(
        Field("tosses", "Number of tosses", FieldType.INTEGER, 3, f"From 2 to {MOST_TOSSES}."),
        Field("heads", "P(heads)", FieldType.NUMBER, "1/2", "A decimal or a fraction."),
        Field(
            "counted",
            "Side counted",
            FieldType.CHOICE,
            "heads",
            choices=(("heads", "Heads"), ("tails", "Tails")),
        ),
        Field(
            "events",
            "Events",
            FieldType.LIST,
            ["exactly 2", "exactly 1"],
            "Each in the form “exactly 2”, “at least 1” or “at most 2”.",
        ),
    ),
    build=build,
    presets={
        "full": Preset("All the working", frozenset({"space", "working", "answer"})),
        "answers": Preset("The events' probabilities only", frozenset({"answer"})),
    },
    mistakes=(
        ORDERINGS_OMITTED,
        ORDERINGS_REPEATED,
        OTHER_SIDE_OMITTED,
        SAMPLE_SPACE,
        BIAS_SWAPPED,
        BOUNDARY,
        EQUALLY_LIKELY,
        ADDED_NOT_MULTIPLIED,
        COMPLEMENT,
        MISCOUNT,
    ),
    variations={"numbers": Variation("A different coin, number of tosses and events", other_coins)},
)
