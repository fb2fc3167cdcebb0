"""A probability law on a few outcomes: is a table valid, what is its missing entry, how likely are events?"""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from random import Random

from ...data import Data
from ...fields import Field, FieldType, Settings
from ...formula import Formula, Given, Ref, Sum
from ...kind import Case, Kind, Preset, Variation
from ...mistakes import COMPLEMENT
from ...numbers import written
from ...refusal import Refusal
from ...worksheet import Exhibit, Misstep, Mistake, Place, Quantity, Step, Steps, Worksheet
from .. import entries
from ..pmf import EQUALLY_LIKELY, Bars, Series, random_pmf
from .validity import NEGATIVE_OVERLOOKED, OUTCOMES, PROPOSALS, TOTAL_UNCHECKED, validity_sheet

MISSING = "?"

OVERLAP_TWICE = Mistake("overlap-counted-twice", "Added two events without taking off their overlap", True)
OVERLAP_DROPPED = Mistake("or-taken-as-exclusive", "Took “or” to exclude “both”")
PRODUCT_FOR_OVERLAP = Mistake("product-for-intersection", "Multiplied events that are not independent", True)
AND_FOR_OR = Mistake("union-intersection-swapped", "Mixed up “and” and “or”")


def build(settings: Settings, data: Data | None) -> Worksheet:
    if settings["task"] not in ("events", "validity"):
        raise Refusal("Choose what the student is asked to do.", "task")
    return validity_sheet(settings) if settings["task"] == "validity" else _events(settings)


def _read_law(settings: Settings) -> dict[str, Fraction | None]:
    table = entries.matrix(settings, "law", OUTCOMES, range(1, 2))
    law = {
        outcome: None if cell in (MISSING, "") else entries.chance(cell, "law", f"P({outcome})")
        for outcome, (cell,) in zip(table.rows, table.cells, strict=True)
    }
    known = [value for value in law.values() if value is not None]
    if len(known) < len(law) - 1:
        raise Refusal(f"Only one entry can be worked out from the rest. Leave one as “{MISSING}”.", "law")
    if len(known) == len(law) or sum(known) > 1:
        entries.require_total_of_one(known, "law")
    return law


def _read_event(settings: Settings, field: str, outcomes: Iterable[str]) -> tuple[str, ...]:
    if len(settings[field]) > OUTCOMES[-1]:
        raise Refusal("This event lists more outcomes than the table can have.", field)
    event = entries.names(settings[field], field, "outcome")
    for outcome in event:
        if outcome not in outcomes:
            raise Refusal(f"“{outcome}” is not an outcome in the table ({', '.join(outcomes)}).", field)
    return event


def _events(settings: Settings) -> Worksheet:
    entered = _read_law(settings)
    a, b = (_read_event(settings, field, entered) for field in ("event_a", "event_b"))
    if not a and (b or None not in entered.values()):
        raise Refusal("List the outcomes in event A.", "event_a")

    steps = Steps()
    known = {outcome: Given(p, f"P({{{outcome}}})") for outcome, p in entered.items() if p is not None}
    law = {outcome: known.get(outcome) or _add_missing(steps, outcome, known) for outcome in entered}
    statement = ["An experiment has exactly one of the outcomes in the table, which is a probability law."]
    if steps:
        statement.append("One entry is missing. Find it.")
    if a:
        _add_events(steps, law, a, b)
        sets = " and ".join(f"{n} = {{{', '.join(event)}}}" for n, event in (("A", a), ("B", b)) if event)
        statement.append(f"Let {sets}. Find the probability of each event below.")
    rows = tuple((outcome, MISSING if p is None else written(p)) for outcome, p in entered.items())
    return Worksheet(
        steps,
        statement=tuple(statement),
        conventions=("∩ is “and”; ∪ is “or”, which includes both; ¬ is “not”.",) if a else (),
        exhibits=(Exhibit("The probability law", ("Outcome", "Probability"), rows),),
        figures=(Bars("The law", "Outcome", tuple(law), (Series("Probability", tuple(law.values())),)),),
    )


def _add_missing(steps: Steps, outcome: str, known: dict[str, Given]) -> Ref:
    rest = Sum.of(known.values())
    return steps.add(
        Step(
            "missing",
            f"P({{{outcome}}})",
            1 - rest,
            Quantity.PROBABILITY,
            Place("The missing entry", f"P({{{outcome}}})"),
            "Normalisation: some outcome is certain to happen, so the entries make up the whole.",
            lambda: (
                COMPLEMENT.at(rest, "That is the total of the other entries. This one takes what is left."),
                EQUALLY_LIKELY.at(1 / Given(len(known) + 1), "These outcomes are not all equally likely."),
            ),
            part="answer",
        )
    )


def _add_events(steps: Steps, law: dict[str, Given | Ref], a: tuple[str, ...], b: tuple[str, ...]) -> None:
    def over(outcomes: Iterable[str]) -> Formula:
        return Sum.of(law[outcome] for outcome in outcomes)

    def add(slot: str, event: str, formula: Formula, inside: list[str], idea: str, *own: Misstep) -> Ref:
        missteps = (
            *own,
            COMPLEMENT.at(1 - formula, "That is the probability that this event does not happen."),
            EQUALLY_LIKELY.at(
                Given(len(inside)) / len(law), "Counting outcomes works only when all are equally likely."
            ),
        )
        name, part = f"P({event})", "working" if slot in ("a", "b") else "answer"
        step = Step(slot, name, formula, Quantity.PROBABILITY, Place("Events", name), idea, lambda: missteps)
        return steps.add(step._replace(others=(over(inside),), part=part))

    additivity = "Additivity: add the probabilities of the outcomes in the event."
    complement = "An event and its complement are disjoint, and together they are certain."
    p_a = add("a", "A", over(a), list(a), additivity)
    add("not-a", "¬A", 1 - p_a, [outcome for outcome in law if outcome not in a], complement)
    if not b:
        return
    p_b = add("b", "B", over(b), list(b), additivity)
    both, either = [o for o in a if o in b], [o for o in law if o in a or o in b]
    p_both = add(
        "both",
        "A∩B",
        over(both),
        both,
        "Find the outcomes that are in both events, and add their probabilities.",
        PRODUCT_FOR_OVERLAP.at(p_a * p_b, "Multiplying needs independence. Look at the shared outcomes."),
        AND_FOR_OR.at(over(either), "∩ keeps only the outcomes that are in both events."),
    )
    twice = OVERLAP_TWICE.at(p_a + p_b, "Outcomes that are in both events have been counted twice.")
    p_either = add(
        "either",
        "A∪B",
        p_a + p_b - p_both,
        either,
        "Add the two events, then allow for any outcomes that this counts twice.",
        *([twice] if both else []),
        OVERLAP_DROPPED.at(p_a + p_b - 2 * p_both, "Outcomes in both events belong to the union too."),
        AND_FOR_OR.at(p_both, "∪ takes every outcome that is in at least one of the events."),
    )
    add(
        "neither",
        "¬A∩¬B",
        1 - p_either,
        [outcome for outcome in law if outcome not in either],
        "Neither event happens exactly when their union does not.",
        AND_FOR_OR.at(1 - p_both, "That is “not both”, which still lets one of them happen."),
        PRODUCT_FOR_OVERLAP.at((1 - p_a) * (1 - p_b), "Multiplying needs independence. Use the union."),
    )


def other_laws(settings: Settings, data: Data | None, aims: frozenset[str], random: Random) -> Iterator[Case]:
    field = "proposals" if settings["task"] == "validity" else "law"
    table = entries.matrix(settings, field, OUTCOMES, PROPOSALS)
    size = len(table.rows)
    parts = 20 if 5 <= size <= 10 else 100
    while True:
        if field == "proposals":
            columns = [list(map(written, _proposal(size, parts, random))) for _ in table.columns]
        else:
            drawn = zip(table.cells, random_pmf(size, parts, random), strict=True)
            columns = [[MISSING if cell in (MISSING, "") else written(p) for (cell,), p in drawn]]
        rows = map(list, zip(table.rows, *columns, strict=True))
        yield {**settings, field: [["Outcome", *table.columns], *rows]}, None


def _proposal(size: int, parts: int, random: Random) -> list[Fraction]:
    """Valid half the time; otherwise it breaks one axiom only."""
    values = random_pmf(size, parts, random)
    small, *_, large = sorted(range(size), key=values.__getitem__)
    fault = random.choice(("none", "none", "negative", "total"))
    if fault == "negative":
        values[large] += 2 * values[small]
        values[small] *= -1
    elif fault == "total":
        values[large] += Fraction(random.choice((-2, -1, 1, 2)), 20)
    return values


def flaws(worksheet: Worksheet) -> dict[str, str]:
    if any(worksheet.key(slot) in (0, 1) for slot in ("a", "b") if slot in worksheet.steps):
        return {"foregone": "An event is certain or impossible, so its probability needs no working."}
    return {}


KIND = Kind(
    code="probability-law",
    title="A probability law",
    summary="Check tables against the axioms, or find a missing entry, then unions and complements.",
    fields=(
        Field(
            "task",
            "Task",
            FieldType.CHOICE,
            "events",
            choices=(
                ("events", "Find the missing entry and the probabilities of events"),
                ("validity", "Say which proposed laws are valid"),
            ),
        ),
        Field(
            "law",
            "The law",
            FieldType.MATRIX,
            [["Outcome", "Probability"], ["a", "0.1"], ["b", "0.25"], ["c", "?"], ["d", "0.2"], ["e", "0.3"]],
            f"For the first task. Type {MISSING} for the entry that students must find, if any.",
        ),
        Field("event_a", "Outcomes in event A", FieldType.LIST, ["a", "b", "c"], "For the first task."),
        Field("event_b", "Outcomes in event B", FieldType.LIST, ["c", "d"], "Leave empty for one event."),
        Field(
            "proposals",
            "Proposed laws",
            FieldType.MATRIX,
            [
                ["Outcome", "Law 1", "Law 2", "Law 3"],
                ["a", "0.2", "0.5", "0.6"],
                ["b", "0.3", "0", "-0.1"],
                ["c", "0.4", "0.25", "0.3"],
                ["d", "0.2", "0.25", "0.2"],
            ],
            f"For the second task: up to {PROPOSALS[-1]} columns, valid or not.",
        ),
    ),
    build=build,
    presets={
        "full": Preset("All the working", frozenset({"working", "answer"})),
        "answers": Preset("The answers only", frozenset({"answer"})),
    },
    mistakes=(
        OVERLAP_TWICE,
        OVERLAP_DROPPED,
        PRODUCT_FOR_OVERLAP,
        AND_FOR_OR,
        NEGATIVE_OVERLOOKED,
        TOTAL_UNCHECKED,
        EQUALLY_LIKELY,
        COMPLEMENT,
    ),
    variations={"numbers": Variation("Different probabilities for the same outcomes", other_laws)},
    flaws=flaws,
)
