"""A question on terms or ideas, with options that the author writes."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from ..data import Data
from ..fields import Field, FieldType, Settings
from ..formula import Fixed
from ..kind import Case, Kind, Preset, Variation
from ..refusal import Refusal
from ..worksheet import Misstep, Mistake, Place, Quantity, Step, Worksheet

WRONG_OPTION = Mistake("wrong-option", "Chose a wrong option")
OPTION_MISSED = Mistake("option-missed", "Left a right option unticked")
MOST_OPTIONS = 30
LONGEST_OPTION = 200
LONGEST_TEXT = 2000
_NOTE = " // "


class Option(NamedTuple):
    text: str
    right: bool
    note: str


def build(settings: Settings, data: Data | None) -> Worksheet:
    for field in ("question", "hint"):
        if len(settings[field]) > LONGEST_TEXT:
            raise Refusal(f"The {field} can have at most {LONGEST_TEXT:,} characters.", field)
    if not _lines(settings["question"]):
        raise Refusal("Write the question.", "question")
    options = _shown(_pool(settings), settings["order"])
    right = frozenset(option.text for option in options if option.right)
    several = settings["several"]
    if not several and len(right) == len(options):
        raise Refusal("Every option is right. Add a wrong one.", "options")

    def missteps() -> Iterator[Misstep]:
        for text, is_right, note in options:
            if not is_right:
                chosen = (right if several else frozenset()) | {text}
                yield WRONG_OPTION.at(Fixed(chosen), note or "Test what you chose against the definitions.")
            elif several and len(right) > 1:
                yield OPTION_MISSED.at(Fixed(right - {text}), "Judge each option by itself, to the last.")

    step = Step(
        "answer",
        "answer",
        Fixed(right),
        Quantity.CHOICES if several else Quantity.CHOICE,
        Place("Your answer", "Tick every option that is right" if several else "Choose one"),
        settings["hint"].strip() or "Say in your own words what each term means, then test each option.",
        missteps,
        options=tuple(option.text for option in options),
        part="answer",
    )
    return Worksheet(
        {step.slot: step},
        statement=tuple(_lines(settings["question"])),
        conventions=("The mark is for ticking all the right options and no others.",) if several else (),
    )


def _lines(text: str) -> list[str]:
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]


def _pool(settings: Settings) -> list[Option]:
    lines = [line.partition(_NOTE) for line in _lines(settings["options"])]
    if not 2 <= len(lines) <= MOST_OPTIONS:
        raise Refusal(f"Give from 2 to {MOST_OPTIONS} options, one on each line.", "options")
    texts = [text for text, _, _ in lines]
    for number, (text, _, note) in enumerate(lines, 1):
        if len(text) > LONGEST_OPTION or len(note) > LONGEST_TEXT:
            raise Refusal(
                f"Option {number} is too long: keep it to {LONGEST_OPTION} characters, "
                f"and its feedback to {LONGEST_TEXT:,}.",
                "options",
            )
        if texts.count(text) > 1:
            raise Refusal(f"“{text}” is listed twice.", "options")
    right = [line.partition(_NOTE)[0] for line in _lines(settings["right"])]
    if not right:
        raise Refusal("Copy the right option here.", "right")
    for text in right:
        if text not in texts:
            raise Refusal(f"“{text[:LONGEST_OPTION]}” is not one of the options. Copy it exactly.", "right")
    if not 2 <= settings["shown"] <= MOST_OPTIONS:
        raise Refusal(f"Show each student from 2 to {MOST_OPTIONS} options.", "shown")
    return [Option(text, text in right, note) for text, _, note in lines]


def _shown(pool: list[Option], order: list[str]) -> list[Option]:
    if not order:
        return pool
    numbered = {str(number): option for number, option in enumerate(pool, 1)}
    if not set(order) <= set(numbered) or not 2 <= len(order) == len(set(order)):
        raise Refusal(f"Give at least two of the numbers 1 to {len(pool)}, each once.", "order")
    if not any(numbered[number].right for number in order):
        raise Refusal("None of the options shown is right.", "order")
    return [numbered[number] for number in order]


def _orders(settings: Settings, data: Data | None, aims: frozenset[str], random: Random) -> Iterator[Case]:
    numbers = [str(number) for number in range(1, len(_pool(settings)) + 1)]
    while True:
        yield {**settings, "order": random.sample(numbers, len(numbers))}, None


def _draws(settings: Settings, data: Data | None, aims: frozenset[str], random: Random) -> Iterator[Case]:
    """Each draw has a right option and, if the pool has one, a wrong one."""
    pool = list(enumerate(_pool(settings), 1))
    right, wrong = ([str(n) for n, option in pool if option.right is wanted] for wanted in (True, False))
    shown = min(settings["shown"], len(pool) if settings["several"] else len(wrong) + 1)
    fewest = max(shown - len(wrong), 1)
    most = max(min(len(right), shown - 1), fewest) if settings["several"] else 1
    while True:
        count = random.randint(fewest, most)
        drawn = random.sample(right, count) + random.sample(wrong, shown - count)
        yield {**settings, "order": random.sample(drawn, shown)}, None


_ASSUMPTION = "The features are independent of one another, given the class"
_EXAMPLE = (
    "The features are independent of one another // Think about what is known when they are multiplied.",
    "The class is independent of the features // Then the features would say nothing about the class.",
    _ASSUMPTION,
    "Every class is equally likely // The prior is learnt from the data, and can favour a class.",
    "Every feature follows a Gaussian // That is one way to model a number; categories do without it.",
    "Every combination of values appears in the data // It is counting the full joint that needs that.",
    "Every value of a feature is equally likely // Those probabilities are learnt from the data.",
    "The classes are independent of one another // A row has one class, so each rules out the rest.",
)

KIND = Kind(
    code="choice",
    title="Choice question",
    summary="Your own question on terms or ideas, with one right option or several.",
    fields=(
        Field("question", "Question", FieldType.LINES, "What does naïve Bayes assume?"),
        Field(
            "options",
            "Options",
            FieldType.LINES,
            "\n".join(_EXAMPLE),
            "One on each line. After a wrong option you may add “ // ” and feedback for those who choose it.",
        ),
        Field(
            "right",
            "Right options",
            FieldType.LINES,
            _ASSUMPTION,
            "Copy each right option here, one on each line.",
            convention=True,
        ),
        Field(
            "several",
            "Students tick every right option",
            FieldType.BOOLEAN,
            False,
            "Otherwise they choose one, and any right option earns the mark.",
        ),
        Field("hint", "Hint", FieldType.TEXT, "", "A nudge that does not give the answer away."),
        Field(
            "shown",
            "Options for each student",
            FieldType.INTEGER,
            5,
            "How many to draw, when each student has a selection.",
            varying=True,
        ),
        Field(
            "order",
            "Options to show, by number",
            FieldType.LIST,
            [],
            "Leave this empty to show them all, as listed.",
            advanced=True,
        ),
    ),
    build=build,
    presets={"answer": Preset("The answer", frozenset({"answer"}))},
    mistakes=(WRONG_OPTION, OPTION_MISSED),
    variations={
        "selection": Variation("A different selection of the options", _draws),
        "order": Variation("All the options, in a different order", _orders),
    },
)
