"""The sum rule from day to day: two states, and each day depends only on the one before."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import NamedTuple

from ..data import Data
from ..fields import Field, FieldType, Settings
from ..formula import Formula, Given, Ref
from ..kind import Case, Kind, Preset, Variation
from ..mistakes import ADDED_NOT_MULTIPLIED, COMPLEMENT
from ..numbers import written
from ..refusal import Refusal
from ..worksheet import Figure, Misstep, Mistake, Place, Quantity, Skipped, Step, Steps, Worksheet
from . import entries

MOST_DAYS = 7

TRANSPOSED = Mistake("chain-transposed", "Read the day-to-day table the wrong way round", True)
PATH_OMITTED = Mistake("path-omitted", "Followed only one of the paths", True)
FIRST_DAY_REUSED = Mistake("first-day-reused", "Went on from day 1, not from the day before")
YESTERDAY_IGNORED = Mistake("yesterday-ignored", "Left out the probability of the day before")

type Pair = tuple[Ref | Given, Ref | Given]  # for the state, then for the other


@dataclass(frozen=True)
class Tree(Figure):
    """Each day's two states, joined to the next day's."""

    states: tuple[str, str]
    days: tuple[Pair, ...]
    moves: tuple[Pair, Pair]  # from each state


class Chain(NamedTuple):
    states: tuple[str, str]
    first: Pair
    moves: tuple[Pair, Pair]


def build(settings: Settings, data: Data | None) -> Worksheet:
    state = entries.name(settings["state"], "state", "The state")
    other = entries.name(settings["other"], "other", "The other state")
    if state == other:
        raise Refusal("Give the two states different names.", "other")
    last = entries.whole(settings["days"], "days", "The last day", 2, MOST_DAYS)
    first, stay, arrive = (
        Given(entries.chance(settings[field], field, label), label)
        for field, label in (
            ("first", f"P(day1={state})"),
            ("stay", f"P({state}|{state})"),
            ("arrive", f"P({state}|{other})"),
        )
    )

    steps, group = Steps(), "What the question implies"

    def pair(given: Given, slot: str, name: str, row: str) -> Pair:
        return given, steps.add(_complement(slot, name, given, Place(group, row), "setup"))

    chain = Chain(
        (state, other),
        pair(first, "other-1", f"P(day1={other})", f"P(day 1 is {other})"),
        (
            pair(stay, "leave", f"P({other}|{state})", f"P({other} tomorrow | {state} today)"),
            pair(arrive, "stay-away", f"P({other}|{other})", f"P({other} tomorrow | {other} today)"),
        ),
    )
    days = [chain.first]
    for day in range(2, last + 1):
        days.append(_add_day(steps, chain, day, days[-1], "answer" if day == last else "day"))
    return Worksheet(
        steps,
        statement=(
            f"Each day is either {state} or {other}. "
            f"Day 1 is {state} with probability {written(first.value)}. "
            f"If a day is {state}, the next is {state} with probability {written(stay.value)}. "
            f"If it is {other}, the next is {state} with probability {written(arrive.value)}.",
            f"Find the probability that day {last} is {state}, and that it is {other}.",
        ),
        conventions=("A day depends only on the day before it.",),
        figures=(Tree("From day to day", chain.states, tuple(days), chain.moves),),
        classes=chain.states,
    )


def _complement(slot: str, name: str, of: Formula, place: Place, part: str) -> Step:
    return Step(
        slot,
        name,
        1 - of,
        Quantity.PROBABILITY,
        place,
        "A day must be one or the other, so the two probabilities make up the whole.",
        lambda: (COMPLEMENT.at(of, "That is for the opposite state. This one takes what is left."),),
        part=part,
    )


def _add_day(steps: Steps, chain: Chain, day: int, before: Pair, part: str) -> Pair:
    (state, other), ((stay, leave), (arrive, stay_away)) = chain.states, chain.moves
    group = f"Day {day}"
    transposed = f"You need P({state} tomorrow | {other} today), and seem to have used the reverse."
    reused = "Go on from the day just before this one, not from the first day."

    def add_path(at: int) -> Ref:
        move, origin = chain.moves[at][0], chain.states[at]

        def missteps() -> Iterator[Misstep]:
            if at:
                yield TRANSPOSED.at(before[at] * leave, transposed)
            if day > 2:
                yield FIRST_DAY_REUSED.at(chain.first[at] * move, reused)
            yield YESTERDAY_IGNORED.at(move, f"Weight this by how likely the day before is to be {origin}.")
            yield ADDED_NOT_MULTIPLIED.at(before[at] + move, "Both must happen, so multiply along the path.")

        return steps.add(
            Step(
                f"path-{day}-from-{at + 1}",
                f"P(day{day - 1}={origin},day{day}={state})",
                before[at] * move,
                Quantity.PROBABILITY,
                Place(group, f"P(day {day - 1} is {origin} and day {day} is {state})"),
                f"The product rule: the day before must be {origin}, and then this day must be {state}.",
                missteps,
                skipped=Skipped.SOMETIMES,
                part="path",
            )
        )

    paths = add_path(0), add_path(1)

    def missteps() -> Iterator[Misstep]:
        yield TRANSPOSED.at(paths[0] + before[1] * leave, transposed)
        for path in paths:
            yield PATH_OMITTED.at(path, f"That is one path. The day before can be {state} or {other}.")
        if day > 2:
            yield FIRST_DAY_REUSED.at(chain.first[0] * stay + chain.first[1] * arrive, reused)
        yield YESTERDAY_IGNORED.at(stay + arrive, "Weight each path by the probability of the day before.")
        yield COMPLEMENT.at(1 - (paths[0] + paths[1]), f"That is the probability that the day is {other}.")

    today = steps.add(
        Step(
            f"state-{day}",
            f"P(day{day}={state})",
            paths[0] + paths[1],
            Quantity.PROBABILITY,
            Place(group, f"P(day {day} is {state})"),
            "The sum rule: add the paths that lead here, one for each state of the day before.",
            missteps,
            part=part,
        )
    )
    place = Place(group, f"P(day {day} is {other})")
    rest = _complement(f"other-{day}", f"P(day{day}={other})", today, place, part)
    return today, steps.add(rest._replace(others=(before[0] * leave + before[1] * stay_away,)))


def other_chains(
    settings: Settings, data: Data | None, aims: frozenset[str], random: Random
) -> Iterator[Case]:
    firsts = [Fraction(n, 20) for n in range(1, 20)]
    moves = [Fraction(n, 20) for n in range(2, 19) if n % 2 == 0 or n % 5 == 0]
    while True:
        first, (stay, arrive) = random.choice(firsts), random.sample(moves, 2)
        yield {**settings, "first": written(first), "stay": written(stay), "arrive": written(arrive)}, None


def flaws(worksheet: Worksheet) -> dict[str, str]:
    if worksheet.key("leave") == worksheet.key("stay-away"):
        return {"independent": "Tomorrow does not depend on today, so the answer is given in the question."}
    if worksheet.key("other-1") == worksheet.key("other-2"):
        return {"steady": "The probabilities are the same every day, so the answer is given in the question."}
    return {}


KIND = Kind(
    code="day-chain",
    title="From day to day",
    summary="The product and sum rules along a chain of days, each depending on the one before.",
    fields=(
        Field("state", "The state", FieldType.TEXT, "windy", "A word that completes “The day is …”."),
        Field("other", "The other state", FieldType.TEXT, "calm"),
        Field("first", "P(the state on day 1)", FieldType.NUMBER, "0.5"),
        Field("stay", "P(the state tomorrow | the state today)", FieldType.NUMBER, "0.6"),
        Field("arrive", "P(the state tomorrow | the other state today)", FieldType.NUMBER, "0.3"),
        Field("days", "The last day", FieldType.INTEGER, 3, f"From 2 to {MOST_DAYS}."),
    ),
    build=build,
    presets={
        "full": Preset("All the working", frozenset({"setup", "path", "day", "answer"})),
        "days": Preset("Each day's probabilities", frozenset({"day", "answer"})),
        "answers": Preset("The last day only", frozenset({"answer"})),
    },
    mistakes=(
        TRANSPOSED,
        PATH_OMITTED,
        FIRST_DAY_REUSED,
        YESTERDAY_IGNORED,
        ADDED_NOT_MULTIPLIED,
        COMPLEMENT,
    ),
    variations={"numbers": Variation("Different probabilities", other_chains)},
    flaws=flaws,
)
