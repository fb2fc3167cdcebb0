"""The sheets behind each goal. A trial is a sheet, and what to count once it has been marked."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random

from tests.simulation.cases import Case, another_variant, draw_case
from tests.simulation.students import Sheet, draw_habits, work
from tests.simulation.working import key_of, name_of, steps_of
from tests.simulation.writing import is_right, leading_place, to_places

WHOLE_CALCULATION = {"prior", "conditional", "mean", "variance", "density", "score", "evidence", "posterior"}
EXTRAS = {"count": 0.25, "sd": 0.25, "likelihood": 0.25, "log-score": 0.1}
PROBABILITIES = {"prior", "conditional", "posterior"}
CODES = """
    no-smoothing unwanted-smoothing denominator-not-smoothed wrong-value-count prior-convention
    joint-for-conditional inverse-conditional marginal-for-conditional wrong-class complement
    count-for-probability miscount variance-denominator sd-for-variance variance-for-sd classes-pooled
    density-constant-omitted density-exponent prior-omitted factor-omitted added-not-multiplied
    not-normalised likelihood-for-posterior prior-for-posterior evidence-from-marginals alpha-for-evidence
    power-of-ten log-base smallest-chosen
""".split()  # noqa: SIM905
NEVER_A_HABIT = {"miscount", "power-of-ten"}
FAR_OFF = Fraction(6, 100)


@dataclass(frozen=True)
class Trial:
    sheet: Sheet
    label: str = ""
    made: tuple[str, ...] = ()  # the steps at which the student went wrong
    shows: tuple[str, ...] = ()  # the steps at which that can be seen


def trials(make: Callable, seed: int, count: int):
    """Each trial has a seed of its own, so a longer run begins with the sheets of a shorter one."""
    for number in range(count):
        random = Random(f"{make.__name__} {seed} {number}")
        trial = None
        while not trial:
            try:
                trial = make(random, number)
            except ArithmeticError, ValueError:
                continue  # The calculator shows an error, so this sheet is never handed in.
        yield trial


def whole_calculation(random: Random) -> Case:
    case = draw_case(random)
    kinds = WHOLE_CALCULATION | {kind for kind, chance in EXTRAS.items() if random.random() < chance}
    if not case.smoothing:
        kinds -= {"log-score"}  # A score may be zero.
    return replace(case, asked=(*(step.name for step in steps_of(case) if step.kind in kinds), "prediction"))


def posterior_only(random: Random) -> Case:
    case = draw_case(random)
    return replace(case, asked=(name_of("posterior", case, random.choice(case.classes)),))


def honest(random, number):
    return Trial(work(random, whole_calculation(random), draw_habits(random)))


def honest_posterior(random, number):
    return Trial(work(random, posterior_only(random), draw_habits(random)))


def mistaken(random, number):
    """Takes the codes in turn. Half of the students make theirs once, and half wherever they can."""
    code, case = CODES[number % len(CODES)], whole_calculation(random)
    slips = _mistake(random, case, code, case.asked)
    if not slips:
        return None
    sheet, key = work(random, case, draw_habits(random), slips), key_of(case)
    shows = tuple(
        name for name in slips if _changed(sheet, name) and not happens_to_be_right(sheet, key, name)
    )
    return Trial(sheet, code, tuple(slips), shows) if shows else None


def far_off(random, number):
    """One value is 6% to 50% from both the key and what the student's own working gives."""
    case = whole_calculation(random)
    step = random.choice(
        [step for step in steps_of(case) if step.name in case.asked and step.kind != "count"]
    )
    sheet = work(random, case, draw_habits(random), {step.name: _miscalculated(random, step)})
    entry = sheet.entries[step.name]
    if step.kind in PROBABILITIES and entry.typed > 1:
        return None
    if not all(_is_far(entry.typed, value) for value in (entry.sound, key_of(case)[step.name])):
        return None
    return Trial(sheet, step.kind, (step.name,), (step.name,))


def slipped_posterior(random, number):
    """A known mistake or a miscalculation in the unseen working moves the posterior by 6% or more."""
    case, habits = posterior_only(random), draw_habits(random)
    key, (asked,) = key_of(case), case.asked
    if number % 2:
        label = random.choice(CODES)
        slips = _mistake(random, case, label, key)
    else:
        step = random.choice([step for step in steps_of(case) if step.kind in WHOLE_CALCULATION])
        label, slips = "miscalculation", {step.name: _miscalculated(random, step)}
    if not slips:
        return None
    sheet, unslipped = work(random, case, habits, slips), work(random, case, habits)
    typed = sheet.entries[asked].typed
    if not all(_is_far(typed, value) for value in (key[asked], unslipped.entries[asked].typed)):
        return None
    return Trial(sheet, label, tuple(slips), case.asked)


def unread(random, number):
    """Sound arithmetic on values that did not come from this table."""
    case, habits = whole_calculation(random), draw_habits(random)
    if number % 2:
        label, sheet = "another variant", work(random, _in_order(another_variant(random, case), case), habits)
    else:
        label, sheet = "made up", work(random, case, habits, _made_up(random, case))
    sheet, key = replace(sheet, case=case), key_of(case)
    shows = tuple(name for name in case.asked if not happens_to_be_right(sheet, key, name))
    return Trial(sheet, label, shows, shows) if shows else None


def best_classes(case, key):
    posteriors = {label: key[name_of("posterior", case, label)] for label in case.classes}
    return [label for label in case.classes if posteriors[label] == max(posteriors.values())]


def happens_to_be_right(sheet, key, name):
    if name == "prediction":
        return sheet.prediction in best_classes(sheet.case, key)
    return is_right(sheet.entries[name].typed, key[name])


def _in_order(variant, case):
    """With its classes in the case's order, so that the same posterior comes last."""
    return replace(variant, rows=tuple(sorted(variant.rows, key=lambda row: case.classes.index(row[-1]))))


def _changed(sheet, name):
    if name == "prediction":
        typed = {sheet.entries[name_of("posterior", sheet.case, label)].typed for label in sheet.case.classes}
        return len(typed) > 1
    return sheet.entries[name].typed != sheet.entries[name].sound


def _is_far(typed, value):
    return typed != value and abs(typed - value) >= FAR_OFF * abs(value)


def _mistake(random, case, code, places):
    """{step: formula} for one way of making the mistake, at one of `places` or at all of them."""
    if code == "smallest-chosen":
        return {"prediction": min}
    ways = {}
    for step in steps_of(case):
        for (its_code, way), formula in (step.mistakes | _slipped_points(step)).items():
            if its_code == code and step.name in places:
                ways.setdefault(way, {})[step.name] = formula
    if not ways:
        return {}
    slips = random.choice(list(ways.values()))
    once = code in NEVER_A_HABIT or random.random() < 0.5
    return dict([random.choice(list(slips.items()))]) if once else slips


def _slipped_points(step):
    if step.kind in ("count", "log-score", "mean"):
        return {}
    factors = [Fraction(1, 10), 10, *([100] if step.kind in PROBABILITIES else [])]
    return {("power-of-ten", str(factor)): _scaled(step, factor) for factor in factors}


def _scaled(step, factor):
    return lambda get: Fraction(step.formula(get)) * factor


def _miscalculated(random, step):
    size = 0.06 * (0.5 / 0.06) ** random.random()
    # A float, so that the result is typed as a decimal even by a student who likes fractions.
    factor = 1 + random.choice([-size, size])
    return lambda get: float(step.formula(get)) * factor


def _made_up(random, case):
    """Plausible values for all that has to be read from the table."""
    key, values = key_of(case), {}
    counted = any(name.startswith("count") for name in case.asked)
    for step in steps_of(case):
        if step.kind == "count" and counted:
            most = len(case.rows) // len(case.classes)
            values[step.name] = random.randint(1, most) if "," in step.name else most + random.randint(0, 3)
        elif step.kind in ("prior", "conditional") and not counted:
            below = random.randint(3, 12)
            values[step.name] = Fraction(random.randint(1, below - 1), below)
        elif step.kind == "mean":
            sd = key[step.name.replace("mean", "sd", 1)]
            guess = key[step.name] + sd * Fraction(random.uniform(-2, 2))
            values[step.name] = Fraction(to_places(guess, 1 - leading_place(sd)))
        elif step.kind == "variance":
            values[step.name] = key[step.name] * Fraction(3 ** random.uniform(-1, 1))
    return {name: lambda get, value=value: value for name, value in values.items()}
