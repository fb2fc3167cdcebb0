"""The base-rate puzzle: what does a positive result of a good test say about a rare condition?"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from random import Random
from typing import NamedTuple

from ..data import Data
from ..fields import Field, FieldType, Settings
from ..formula import Formula, Given, Ref, Share
from ..kind import Aim, Case, Kind, Preset, Variation
from ..mistakes import COMPLEMENT, INVERSE_CONDITIONAL, JOINT_FOR_CONDITIONAL, PRIOR_FOR_POSTERIOR
from ..numbers import terminates, written
from ..refusal import Refusal
from ..worksheet import Figure, Misstep, Mistake, Place, Quantity, Skipped, Step, Steps, Worksheet
from . import entries

BASE_RATE_NEGLECTED = Mistake("base-rate-neglected", "Ignored the base rate", True)
RATE_OF_EVERYONE = Mistake("rate-of-everyone", "Applied a group's rate to everyone")
FALSE_RESULTS_OMITTED = Mistake("false-results-omitted", "Left out the false results")
ODDS_FOR_PROBABILITY = Mistake("odds-for-probability", "Gave the odds for the probability")
LARGEST_POPULATION = 10**10
RESULTS = ("positive", "negative")
GROUPS = ("affected", "unaffected")
_HALF = Fraction(1, 2)
_RATES = {"prevalence": "The base rate", "sensitivity": "The sensitivity", "specificity": "The specificity"}


@dataclass(frozen=True)
class FrequencyTree(Figure):
    """Everyone, split by group and then by result. Its slots are `GROUP` and `GROUP-RESULT`."""

    total: int  # 1 when the steps are probabilities
    members: str
    groups: tuple[str, str]


class Screening(NamedTuple):
    members: str
    labels: dict[str, str]  # by group
    prevalence: Given
    rates: dict[tuple[str, str], Formula]  # P(result | group)
    total: int

    @property
    def counted(self) -> bool:
        return self.total > 1

    @property
    def quantity(self) -> Quantity:
        return Quantity.COUNT if self.counted else Quantity.PROBABILITY

    @property
    def table(self) -> str:
        return f"Out of {self.total:,} {self.members}" if self.counted else "Joint probabilities"

    @property
    def everyone(self) -> Given:
        return Given(self.total, "N" * self.counted)

    def name(self, *events: str) -> str:
        return f"{'count' if self.counted else 'P'}({','.join(events)})"

    def of_everyone(self, share: Formula) -> Formula:
        return self.everyone * share if self.counted else share


def build(settings: Settings, data: Data | None) -> Worksheet:
    test = _read(settings)
    steps = Steps()
    for group in GROUPS:
        steps.add(_group(test, group))
        for result in RESULTS:
            steps.add(_cell(test, group, result))
    for result in RESULTS:
        steps.add(_result(test, result))
    for result in RESULTS:
        steps.add(_posterior(test, result))
    ill, well = test.labels.values()
    prevalence, sensitivity, specificity = (_percentage(_rate(settings, name)) for name in _RATES)
    return Worksheet(
        steps,
        statement=(
            f"{prevalence} of {test.members} are {ill}, and the rest are {well}. A test is positive for "
            f"{sensitivity} of those that are {ill}, and negative for {specificity} "
            f"of those that are {well}.",
            f"One is picked at random and tested. Given the result, how likely is it that this one is {ill}?"
            + f" Picture {test.total:,} {test.members} in exactly these proportions." * test.counted,
        ),
        figures=(FrequencyTree("Where the results come from", test.total, test.members, (ill, well)),),
        classes=(ill, well),
    )


def _rate(settings: Settings, field: str) -> Fraction:
    rate = entries.chance(settings[field], field, _RATES[field])
    if rate == 0 or (rate == 1 and field == "prevalence"):
        raise Refusal(f"{_RATES[field]} cannot be {rate}: the test would have nothing to tell.", field)
    return rate


def _percentage(rate: Fraction) -> str:
    return f"{written(rate * 100)}%" if terminates(rate, 8) else str(rate)


def _read(settings: Settings) -> Screening:
    words = {field: entries.name(settings[field], field, "This") for field in ("members", *GROUPS)}
    for field, word in words.items():
        if word in RESULTS:
            raise Refusal(f"“{word}” is a result of the test. Choose another word.", field)
    members, ill, well = words.values()
    if ill == well:
        raise Refusal("The two groups need different names.", "unaffected")
    if settings["method"] not in ("frequencies", "probabilities"):
        raise Refusal("Choose natural frequencies or probabilities.", "method")
    prevalence, sensitivity, specificity = (_rate(settings, field) for field in _RATES)
    hit, clear = Given(sensitivity, f"P(positive|{ill})"), Given(specificity, f"P(negative|{well})")
    rates = {
        ("affected", "positive"): hit,
        ("affected", "negative"): 1 - hit,
        ("unaffected", "positive"): 1 - clear,
        ("unaffected", "negative"): clear,
    }
    shares = (prevalence, prevalence * sensitivity, (1 - prevalence) * specificity)
    total = _population(shares) if settings["method"] == "frequencies" else 1
    labels = {group: words[group] for group in GROUPS}
    return Screening(members, labels, Given(prevalence, "base rate"), rates, total)


def _population(shares: tuple[Fraction, ...]) -> int:
    """The smallest round number of which each share is a whole number."""
    unit = lcm(*(share.denominator for share in shares))
    if unit > LARGEST_POPULATION:
        raise Refusal(
            f"Whole numbers would need over {LARGEST_POPULATION:,} tests. "
            "Round the rates, or use probabilities.",
            "method",
        )
    return next((10**power for power in range(2, 11) if 10**power % unit == 0), unit)


def _group(test: Screening, group: str) -> Step:
    label = test.labels[group]
    affected = test.of_everyone(test.prevalence)
    own, other = affected, test.everyone - affected
    if group == "unaffected":
        own, other = test.everyone - Ref("affected"), Ref("affected")
    return Step(
        group,
        test.name(label),
        own,
        test.quantity,
        Place(test.table, label, "In all"),
        f"Start before anyone is tested: the base rate alone says what share are {label}.",
        lambda: [COMPLEMENT.at(other, f"That is for those that are not {label}.")],
        part="group",
    )


def _cell(test: Screening, group: str, result: str) -> Step:
    label, rate = test.labels[group], test.rates[group, result]
    opposite = RESULTS[result == "positive"]
    return Step(
        f"{group}-{result}",
        test.name(result, label),
        Ref(group) * rate,
        test.quantity,
        Place(test.table, label, f"Test {result}"),
        f"Take only those that are {label}. What share of them test {result}?",
        lambda: [
            RATE_OF_EVERYONE.at(
                test.of_everyone(rate), f"That rate holds among those that are {label}, not among everyone."
            ),
            COMPLEMENT.at(
                Ref(group) * test.rates[group, opposite], f"Those are the ones that test {opposite}."
            ),
        ],
        others=(Ref(group) - Ref(f"{group}-{opposite}"),) if result == "negative" else (),
        part=f"{result}-cell",
    )


def _result(test: Screening, result: str) -> Step:
    cells = [Ref(f"{group}-{result}") for group in GROUPS]
    return Step(
        result,
        test.name(result),
        cells[0] + cells[1],
        test.quantity,
        Place(test.table, "In all", f"Test {result}"),
        f"A {result} result can come from either group, rightly or wrongly.",
        lambda: [
            FALSE_RESULTS_OMITTED.at(
                cells[result == "negative"], f"Those are the true {result}s. Add the false ones too."
            )
        ],
        skipped=Skipped.NEVER if test.counted else Skipped.OFTEN,
        part=f"{result}-cell",
    )


def _posterior(test: Screening, result: str) -> Step:
    ill = test.labels["affected"]
    own, other = (Ref(f"{group}-{result}") for group in GROUPS)
    rates = tuple(test.rates[group, result] for group in GROUPS)

    def missteps() -> Iterator[Misstep]:
        yield INVERSE_CONDITIONAL.at(
            rates[0],
            f"That is P({result} | {ill}), which describes the test. You are asked the other way round.",
        )
        yield BASE_RATE_NEGLECTED.at(
            Share(rates, 0), "That treats the two groups as equal in size. Weigh each by how common it is."
        )
        # Nearly everyone tests negative, so there the joint and the conditional are too alike to tell apart.
        if result == "positive":
            yield JOINT_FOR_CONDITIONAL.at(
                own / test.everyone if test.counted else own,
                "That is a share of everyone. The result is known, so keep to those that test positive.",
            )
        yield ODDS_FOR_PROBABILITY.at(own / other, f"Divide by all that test {result}, from both groups.")
        yield COMPLEMENT.at(other / Ref(result), f"That is the chance of not being {ill}.")
        yield PRIOR_FOR_POSTERIOR.at(
            test.prevalence, "That is the base rate, the chance before the test. The result should change it."
        )

    return Step(
        f"posterior-{result}",
        f"P({ill}|{result})",
        Share((own, other), 0, Ref(result)),
        Quantity.PROBABILITY,
        Place("After the test", f"P({ill} | {result})"),
        f"Look only at those that test {result}. What share of them are {ill}?",
        missteps,
        others=(own / Ref(result),),
        part=f"{result}-posterior",
    )


_PREVALENCES = (0.1, 0.2, 0.4, 0.5, 0.8, 1, 2, 3, 4, 5, 6, 8, 10, 12, 14, 15, 16, 18, 20, 25, 30)
_ACCURACIES = (70, 75, 80, 82, 84, 85, 86, 88, *range(90, 100))


def _rates(settings: Settings, data: Data | None, aims: frozenset[str], random: Random) -> Iterator[Case]:
    while True:
        drawn = (random.choice(_PREVALENCES), *random.sample(_ACCURACIES, 2))
        yield {**settings, **{field: f"{rate}%" for field, rate in zip(_RATES, drawn, strict=True)}}, None


def _mostly(group: str, title: str) -> Aim:
    def holds(settings: Settings, data: Data | None, worksheet: Worksheet) -> bool:
        posterior = worksheet.key("posterior-positive")
        assert isinstance(posterior, Fraction)
        return posterior > _HALF if group == "affected" else posterior < _HALF

    return Aim(title, holds)


KIND = Kind(
    code="base-rates",
    title="Base rates",
    summary="A good test for a rare condition: how much does a positive result mean?",
    fields=(
        Field("prevalence", "Base rate", FieldType.NUMBER, "1%", "The share that have the condition."),
        Field(
            "sensitivity",
            "Sensitivity",
            FieldType.NUMBER,
            "90%",
            "Of those with it, the share that test positive.",
        ),
        Field(
            "specificity",
            "Specificity",
            FieldType.NUMBER,
            "91%",
            "Of the rest, the share that test negative.",
        ),
        Field(
            "method",
            "Work with",
            FieldType.CHOICE,
            "frequencies",
            choices=(("frequencies", "Natural frequencies"), ("probabilities", "Probabilities")),
        ),
        Field(
            "members", "Who or what is tested", FieldType.TEXT, "people", "A plural: people, parts, emails."
        ),
        Field("affected", "Those with the condition are", FieldType.TEXT, "ill"),
        Field("unaffected", "The rest are", FieldType.TEXT, "healthy"),
    ),
    build=build,
    presets={
        "positive": Preset("A positive result", frozenset({"group", "positive-cell", "positive-posterior"})),
        "both": Preset(
            "Both results",
            frozenset({"group", *(f"{r}-{part}" for r in RESULTS for part in ("cell", "posterior"))}),
        ),
        "answer": Preset("The answer only", frozenset({"positive-posterior"})),
    },
    mistakes=(
        *(BASE_RATE_NEGLECTED, RATE_OF_EVERYONE, FALSE_RESULTS_OMITTED, ODDS_FOR_PROBABILITY),
        *(INVERSE_CONDITIONAL, JOINT_FOR_CONDITIONAL, PRIOR_FOR_POSTERIOR, COMPLEMENT),
    ),
    variations={"rates": Variation("A different base rate and test", _rates)},
    aims={
        "mostly-false": _mostly("unaffected", "Most positive results are false"),
        "mostly-true": _mostly("affected", "Most positive results are true"),
    },
)
