"""A simulated student: a set of habits, and the sheet that comes of working a case with them."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache
from random import Random

from tests.simulation.cases import Case
from tests.simulation.working import key_of, name_of, steps_of
from tests.simulation.writing import DECIMAL_SPELLINGS, FRACTION_SPELLINGS, leading_place, to_places

RATIOS = {"prior", "conditional"}
PRODUCTS = {"likelihood", "score", "evidence", "posterior"}
OFTEN_SKIPPED = ["likelihood", "sd", "evidence"]
ALWAYS_NEEDED = ["prior", "conditional", "mean", "variance", "density", "score"]


@dataclass(frozen=True)
class Habits:
    digits: int = 3
    places: bool = False  # `digits` counts decimal places, so long as two figures survive
    cut_off: bool = False
    carries: str = "rounded"  # or "unrounded", or "mix": a fresh choice at each use
    fractions: str = "never"  # or "ratios": writes 3/7, and goes on as `carries` says; or "throughout"
    jots: frozenset[str] = frozenset()  # the kinds of step rounded on paper although they are not asked
    other_ways: frozenset[str] = frozenset()  # the kinds of step done by their other right formula
    types_arithmetic: bool = False
    tidies: bool = True  # writes an exact 0.50 as 0.5, and 2/4 as 1/2
    decimal_spelling: str = "plain"
    fraction_spelling: str = "plain"


def draw_habits(random: Random) -> Habits:
    def some(chances):
        return frozenset(kind for kind, chance in chances.items() if random.random() < chance)

    carries = random.choice(["rounded", "unrounded", "mix"])
    jotting = {"rounded": 1, "unrounded": 0, "mix": 0.5}[carries]
    return Habits(
        digits=random.randint(2, 4),
        places=random.random() < 0.3,
        cut_off=random.random() < 0.2,
        carries=carries,
        fractions=random.choice(["never", "never", "ratios", "throughout"]),
        jots=some(dict.fromkeys(ALWAYS_NEEDED, jotting) | dict.fromkeys(OFTEN_SKIPPED, jotting / 2)),
        other_ways=some({"variance": 0.1, "density": 0.4, "posterior": 0.2}),
        types_arithmetic=random.random() < 0.1,
        tidies=random.random() < 0.6,
        decimal_spelling=random.choice(["plain"] * 5 + list(DECIMAL_SPELLINGS)),
        fraction_spelling=random.choice(["plain"] * 3 + list(FRACTION_SPELLINGS)),
    )


@dataclass(frozen=True)
class Entry:
    """One step on the student's paper."""

    text: str
    typed: Fraction  # what the text is worth
    rounded: Fraction
    unrounded: Fraction
    sound: Fraction  # what the student would have typed here, on the same earlier values, without a slip


@dataclass(frozen=True)
class Sheet:
    case: Case
    habits: Habits
    entries: dict[str, Entry]
    prediction: str

    @property
    def answers(self) -> dict[str, str]:
        return {n: self.prediction if n == "prediction" else self.entries[n].text for n in self.case.asked}


def work(random: Random, case: Case, habits: Habits, slips: dict[str, Callable] | None = None) -> Sheet:
    """Works the case, using `slips` in place of the right formulas of the steps that it names."""
    slips = slips or {}
    student = _Student(random, case, habits)
    for step in steps_of(case):
        if step.name in student.key:
            student.entries[step.name] = student.work(step, slips.get(step.name))

    def standing(label):
        entry = student.entries[name_of("posterior", case, label)]
        return entry.typed, entry.unrounded

    return Sheet(case, habits, student.entries, slips.get("prediction", max)(case.classes, key=standing))


class _Student:
    def __init__(self, random, case, habits):
        self.random, self.case, self.habits = random, case, habits
        self.key = key_of(case)
        self.entries = {}

    def work(self, step, slip):
        get = cache(self.carried)
        if step.arithmetic and self.habits.types_arithmetic and not slip and step.name in self.case.asked:
            return self.as_arithmetic(step)
        sound = self.written(step, self.soundly(step, get))
        if not slip:
            return sound
        entry = self.written(step, Fraction(slip(get)))
        return Entry(entry.text, entry.typed, entry.rounded, entry.unrounded, sound.typed)

    def carried(self, name):
        entry, carries = self.entries[name], self.habits.carries
        if name in self.case.asked and carries != "rounded":
            return entry.rounded if carries == "mix" and self.random.random() < 0.5 else entry.unrounded
        return entry.rounded

    def soundly(self, step, get):
        value = Fraction(step.formula(get))
        if step.other_way and step.kind in self.habits.other_ways:
            from_the_page = step.kind == "posterior"
            other = Fraction(
                step.other_way((lambda name: self.entries[name].typed) if from_the_page else get)
            )
            # Subtracting rounded values can leave nonsense, which sends the student back to the long way.
            if abs(other - value) < value / 4:
                return other
        return value

    def written(self, step, value):
        habits, asked = self.habits, step.name in self.case.asked
        if step.kind == "count":
            return Entry(str(value), value, value, value, value)
        decimal = self.shortened(step, value)
        rounded = Fraction(decimal) if asked or step.kind in habits.jots else value
        if not self.keeps_as_fraction(step, value):
            text = DECIMAL_SPELLINGS[self.spelling(step)](decimal) if decimal else "0"
            return Entry(text, Fraction(decimal), rounded, value, Fraction(decimal))
        above = value * step.denominator
        text = str(value) if habits.tidies or above.denominator > 1 else f"{above}/{step.denominator}"
        rounded = value if habits.fractions == "throughout" else rounded
        return Entry(FRACTION_SPELLINGS[habits.fraction_spelling](text), value, rounded, value, value)

    def spelling(self, step):
        spelling = self.habits.decimal_spelling
        return "plain" if spelling == "percent" and step.kind not in RATIOS | {"posterior"} else spelling

    def keeps_as_fraction(self, step, value):
        kinds = {
            "never": set(),
            "ratios": RATIOS,
            "throughout": RATIOS | ({"mean"} if self.case.numeric else PRODUCTS),
        }[self.habits.fractions]
        return step.kind in kinds and value.denominator < 10**15

    def shortened(self, step, value):
        if not value:
            return Decimal(0)
        habits, first = self.habits, leading_place(value)
        places = max(habits.digits, 1 - first) if habits.places else habits.digits - 1 - first
        if step.kind == "mean":
            # Nobody shortens a mean of 1013.4 to 1000 when the rows differ by 5.
            sd = self.key[step.name.replace("mean", "sd", 1)]
            while abs(Fraction(to_places(value, places, habits.cut_off)) - value) >= sd / 4:
                places += 1
        decimal = to_places(value, places, habits.cut_off)
        return decimal.normalize() if habits.tidies and decimal == value else decimal

    def as_arithmetic(self, step):
        """Types the sum and leaves the working out to the page."""
        copied = {}

        def spelt(name):
            entry = self.entries[name]
            if entry.typed == entry.unrounded and entry.typed.denominator < 1000:
                copied[name], text = entry.typed, str(entry.typed)
            else:
                decimal = Decimal(entry.rounded.numerator) / entry.rounded.denominator
                copied[name], text = entry.rounded, f"{decimal:g}"
            return f"({text})" if "/" in text or text.startswith("-") else text

        text = step.arithmetic(spelt)
        value = Fraction(
            step.formula(copied.__getitem__) if step.kind == "density" else math.prod(copied.values())
        )
        return Entry(text, value, Fraction(self.shortened(step, value)), value, value)
