"""Tosses of a coin with any bias: the sample space, and events about how often one side comes up."""

import re
from collections.abc import Iterator
from fractions import Fraction
from math import comb, gcd, perm
from random import Random
from typing import NamedTuple

from ..data import Data
from ..fields import Field, FieldType, Settings
from ..formula import Formula, Given, Product, Ref, Sum
from ..kind import Case, Kind, Preset, Variation
from ..mistakes import ADDED_NOT_MULTIPLIED, COMPLEMENT, MISCOUNT
from ..numbers import written
from ..refusal import Refusal
from ..worksheet import Misstep, Mistake, Place, Quantity, Skipped, Step, Steps, Worksheet
from . import entries
from .pmf import EQUALLY_LIKELY, Bars, Series

MOST_TOSSES, MOST_EVENTS = 10, 6
_FRIENDLY_DENOMINATOR = 100_000
_EVENT = re.compile(r"(exactly|at least|at most|) ?([0-9]{1,3})")

ORDERINGS_OMITTED = Mistake("orderings-not-counted", "Counted one ordering only", True)
ORDERINGS_REPEATED = Mistake("orderings-overcounted", "Counted the same ordering more than once")
SAMPLE_SPACE = Mistake("sample-space-size", "Miscounted the sample space")
BIAS_SWAPPED = Mistake("bias-swapped", "Swapped P(heads) and P(tails)")
OTHER_SIDE_OMITTED = Mistake("other-tosses-omitted", "Left out the tosses that land the other way", True)
BOUNDARY = Mistake("event-boundary", "Misread “at least” or “at most”")


class Event(NamedTuple):
    relation: str
    count: int

    def __str__(self) -> str:
        return f"{self.relation} {self.count}"

    def terms(self, tosses: int) -> tuple[list[int], bool]:
        """The counts to add up, and whether they make the complement, where that is the shorter way."""
        if self.relation == "exactly":
            return [self.count], False
        inside = range(self.count, tosses + 1) if self.relation == "at least" else range(self.count + 1)
        outside = [count for count in range(tosses + 1) if count not in inside]
        return (outside, True) if len(outside) < len(inside) else (list(inside), False)


class Coin(NamedTuple):
    tosses: int
    side: str  # the one that is counted
    this: Formula
    other: Formula

    def times(self, count: int) -> str:
        return f"{count} {self.side[:-1] if count == 1 else self.side}"

    def one_ordering(self, count: int) -> Formula:
        powers = ((self.this, count), (self.other, self.tosses - count))
        return Product.of(side**times for side, times in powers if times)

    def exactly(self, count: int) -> Formula:
        return comb(self.tosses, count) * self.one_ordering(count)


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
    wanted = {event.count for event in events if event.relation == "exactly"}
    exactly = {
        count: _add_count(steps, coin, row, count, count in wanted)
        for row, count in enumerate(_counts(events, tosses), 1)
    }
    for at, event in enumerate(events, 1):
        if event.relation != "exactly":
            _add_event(steps, coin, at, event, exactly)

    which = "A fair coin" if bias == Fraction(1, 2) else f"A coin with P(heads) = {written(bias)}"
    asked = "; ".join(f"{event.relation} {coin.times(event.count)}" for event in events)
    counts = sorted(exactly)
    bars = Series("Probability", tuple(exactly[count] for count in counts))
    return Worksheet(
        steps,
        statement=(f"{which} is tossed {tosses} times.", f"Find the probability of: {asked}."),
        conventions=(
            "The tosses are independent.",
            "An outcome lists the tosses in order, so heads then tails differs from tails then heads.",
        ),
        figures=(Bars("The probabilities found", f"Number of {side}", tuple(map(str, counts)), (bars,)),),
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
        if event.count > tosses:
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


def _add_count(steps: Steps, coin: Coin, row: int, count: int, wanted: bool) -> Ref:
    group, label, tosses = f"By number of {coin.side}", coin.times(count), coin.tosses
    orderings, rest = comb(tosses, count), tosses - count
    only_one = f"The {coin.side} can fall on different tosses. Count every ordering, not just one."

    def ways_missteps() -> Iterator[Misstep]:
        if orderings > 1:
            yield ORDERINGS_OMITTED.at(Given(1), only_one)
        yield ORDERINGS_REPEATED.at(
            Given(perm(tosses, count)), f"Swapping {coin.side} with each other makes no new outcome."
        )
        for slip in (-1, 1):
            yield MISCOUNT.at(Given(orderings + slip), "List the orderings systematically and count again.")

    def ordering_missteps() -> Iterator[Misstep]:
        if count and rest:
            yield OTHER_SIDE_OMITTED.at(
                coin.this**count, "The other tosses must land the other way: each needs its factor too."
            )
        yield EQUALLY_LIKELY.at(
            1 / Ref("outcomes"), "Outcomes are equally likely only for a fair coin. Use this coin's bias."
        )
        yield BIAS_SWAPPED.at(
            coin.one_ordering(rest), "Check which side has which probability: you seem to have swapped them."
        )
        yield ADDED_NOT_MULTIPLIED.at(
            count * coin.this + rest * coin.other, "All these tosses must happen together, so multiply."
        )

    ways = steps.add(
        Step(
            f"orderings-{row}",
            f"count({coin.side}={count})",
            Given(orderings, f"C({tosses}, {count})"),
            Quantity.COUNT,
            Place(group, label, "Orderings"),
            f"List the outcomes in this event: on which tosses can the {coin.side} fall?",
            ways_missteps,
            part="working",
        )
    )
    each = steps.add(
        Step(
            f"ordering-{row}",
            f"P(one ordering with {label})",
            coin.one_ordering(count),
            Quantity.PROBABILITY,
            Place(group, label, "Probability of each"),
            "Write down one such outcome. The tosses are independent, so multiply a probability for each.",
            ordering_missteps,
            skipped=Skipped.SOMETIMES,
            part="working",
        )
    )

    def missteps() -> Iterator[Misstep]:
        if orderings > 1:
            yield ORDERINGS_OMITTED.at(each, only_one)
        for misstep in ordering_missteps():
            yield misstep._replace(formula=ways * misstep.formula)

    return steps.add(
        Step(
            f"exactly-{row}",
            f"P({coin.side}={count})",
            ways * each,
            Quantity.PROBABILITY,
            Place(group, label, "Probability"),
            "The orderings are disjoint and share one probability, so add it once for each of them.",
            missteps,
            part="answer" if wanted else "working",
        )
    )


def _add_event(steps: Steps, coin: Coin, at: int, event: Event, exactly: dict[int, Ref]) -> None:
    counts, complement = event.terms(coin.tosses)
    total = Sum.of(exactly[count] for count in counts)
    formula, edge = 1 - total if complement else total, coin.exactly(event.count)
    reading = f"“{event.relation.capitalize()}” takes in the number named and everything beyond it."
    steps.add(
        Step(
            f"event-{at}",
            f"P({coin.side}{'≥' if event.relation == 'at least' else '≤'}{event.count})",
            formula,
            Quantity.PROBABILITY,
            Place("Events", f"P({event.relation} {coin.times(event.count)})"),
            "It is quicker to find the probability that this does not happen, and take the complement."
            if complement
            else f"Different numbers of {coin.side} are disjoint events, so their probabilities add.",
            lambda: (
                BOUNDARY.at(edge, f"That is for exactly this many. {reading}"),
                BOUNDARY.at(formula - edge, f"You seem to have left out the boundary. {reading}"),
                COMPLEMENT.at(1 - formula, "That is the probability that the event does not happen."),
            ),
            part="answer",
        )
    )


def other_coins(
    settings: Settings, data: Data | None, aims: frozenset[str], random: Random
) -> Iterator[Case]:
    own_tosses, own_events = _read_events(settings)
    rows = len(_counts(own_events, own_tosses))
    while True:
        tosses = random.randint(own_tosses, max(own_tosses, min(own_tosses + 3, 6)))
        events = [_moved(event, own_tosses, tosses, random) for event in own_events]
        if len(set(events)) < len(events) or len(_counts(events, tosses)) != rows:
            tosses, events = own_tosses, own_events
        below = [parts for parts in range(3, 11) if parts**tosses <= _FRIENDLY_DENOMINATOR]
        bias = random.choice([Fraction(a, b) for b in below for a in range(1, b) if gcd(a, b) == 1])
        changes = {"tosses": tosses, "heads": written(bias), "events": list(map(str, events))}
        yield {**settings, **changes, "counted": random.choice(("heads", "tails"))}, None


def _moved(event: Event, before: int, tosses: int, random: Random) -> Event:
    """An event that takes as much working with this many tosses as `event` did before."""
    if event.relation == "exactly" and 0 < event.count < before:
        return event._replace(count=random.randrange(1, tosses))
    from_the_top = before in event.terms(before)[0]
    return event._replace(count=event.count + (tosses - before) * from_the_top)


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
