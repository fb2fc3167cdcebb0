"""The steps from one ordering of the tosses to the probability of an event."""

from collections.abc import Iterator
from itertools import combinations, islice
from math import comb, perm
from typing import NamedTuple

from ...formula import Formula, Given, Product, Ref, Sum
from ...mistakes import ADDED_NOT_MULTIPLIED, COMPLEMENT, MISCOUNT
from ...worksheet import Misstep, Mistake, Place, Quantity, Skipped, Step, Steps
from ..pmf import EQUALLY_LIKELY

_MOST_LISTED = 20

ORDERINGS_OMITTED = Mistake("orderings-not-counted", "Counted one ordering only", True)
ORDERINGS_REPEATED = Mistake("orderings-overcounted", "Counted the same ordering more than once")
BIAS_SWAPPED = Mistake("bias-swapped", "Swapped P(heads) and P(tails)")
OTHER_SIDE_OMITTED = Mistake("other-tosses-omitted", "Left out the tosses that land the other way", True)
BOUNDARY = Mistake("event-boundary", "Misread “at least” or “at most”")


class Event(NamedTuple):
    relation: str
    number: int

    def __str__(self) -> str:
        return f"{self.relation} {self.number}"

    def terms(self, tosses: int) -> tuple[list[int], bool]:
        """The counts to add up, and whether they make the complement, where that is the shorter way."""
        if self.relation == "exactly":
            return [self.number], False
        inside = range(self.number, tosses + 1) if self.relation == "at least" else range(self.number + 1)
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

    def listed(self, count: int) -> str:
        this, other = "HT" if self.side == "heads" else "TH"
        places = islice(combinations(range(self.tosses), count), _MOST_LISTED)
        words = ("".join(this if toss in at else other for toss in range(self.tosses)) for at in places)
        return ", ".join(words) + ", …" * (comb(self.tosses, count) > _MOST_LISTED)

    def exactly(self, count: int) -> Formula:
        return comb(self.tosses, count) * self.one_ordering(count)


def add_count(steps: Steps, coin: Coin, row: int, count: int, wanted: bool) -> Ref:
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


def add_event(steps: Steps, coin: Coin, at: int, event: Event, exactly: dict[int, Ref]) -> None:
    counts, complement = event.terms(coin.tosses)
    total = Sum.of(exactly[count] for count in counts)
    formula, edge = 1 - total if complement else total, coin.exactly(event.number)
    reading = f"“{event.relation.capitalize()}” takes in the number named and everything beyond it."
    steps.add(
        Step(
            f"event-{at}",
            f"P({coin.side}{'≥' if event.relation == 'at least' else '≤'}{event.number})",
            formula,
            Quantity.PROBABILITY,
            Place("Events", f"P({event.relation} {coin.times(event.number)})"),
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
