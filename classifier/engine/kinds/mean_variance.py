"""The mean, variance and standard deviation of a PMF."""

from collections.abc import Iterator
from fractions import Fraction
from random import Random

from ..data import Data
from ..fields import Field, FieldType, Settings
from ..formula import Given, Ref, Sqrt, Sum
from ..kind import Case, Kind, Preset, Variation
from ..mistakes import SD_FOR_VARIANCE, VARIANCE_FOR_SD
from ..numbers import written
from ..refusal import Refusal
from ..worksheet import Exhibit, Misstep, Mistake, Place, Quantity, Skipped, Step, Steps, Worksheet
from . import entries
from .pmf import Bars, Series, random_pmf

VALUES = range(2, 13)

UNWEIGHTED = Mistake("probabilities-ignored", "Did not weight the values by their probabilities", True)
DIVIDED_AGAIN = Mistake("divided-again", "Divided a weighted sum by the number of values")
SECOND_MOMENT = Mistake("second-moment-for-variance", "Gave E[X²] for the variance", True)
MEAN_NOT_SQUARED = Mistake("mean-not-squared", "Took μ, not μ², from E[X²]")
NOT_SQUARED = Mistake("deviation-not-squared", "Did not square a deviation")
SQUARE_MISPLACED = Mistake("square-misplaced", "Squared the wrong thing")

type Pmf = list[tuple[Given, Given]]
_AGAIN = "The probabilities already do the averaging, so there is nothing more to divide by."
_SQUARE = "Square the value alone, then weight it by its probability."


def build(settings: Settings, data: Data | None) -> Worksheet:
    law = _read(settings)
    pmf = [(Given(x, "x"), Given(p, "p(x)")) for x, p in law.items()]
    steps = Steps()
    mean = _add_mean(steps, pmf, law)
    variance = _add_variance(steps, pmf, mean, _add_second_moment(steps, pmf, mean))
    steps.add(
        Step(
            "sd",
            "sd(X)",
            Sqrt(variance),
            Quantity.POSITIVE,
            Place("The spread", "Standard deviation, σ"),
            "The variance is in squared units. Bring it back to the units of X.",
            lambda: (VARIANCE_FOR_SD.at(variance, "That is the variance. Take its square root."),),
            part="answer",
        )
    )
    rows = tuple((written(x), written(p)) for x, p in law.items())
    bars = Series("p(x)", tuple(p for _, p in pmf))
    return Worksheet(
        steps,
        statement=(
            "The table gives the PMF of a discrete random variable X.",
            "Find its mean, variance and standard deviation.",
        ),
        exhibits=(Exhibit("The PMF of X", ("x", "p(x)"), rows),),
        figures=(Bars("The PMF and its mean", "x", tuple(x for x, _ in rows), (bars,), tuple(law), mean),),
    )


def _read(settings: Settings) -> dict[Fraction, Fraction]:
    table = entries.matrix(settings, "pmf", VALUES, range(1, 2))
    values = [entries.number(x, "pmf", f"The value “{x}”") for x in table.rows]
    entries.names(map(written, values), "pmf", "value")
    chances = [entries.chance(p, "pmf", f"p({x})") for x, (p,) in zip(table.rows, table.cells, strict=True)]
    entries.require_total_of_one(chances, "pmf")
    if 1 in chances:
        raise Refusal("X always takes one value, so it has no spread. Share the probability out.", "pmf")
    return dict(sorted(zip(values, chances, strict=True)))


def _uneven(pmf: Pmf) -> bool:
    return len({p.value for _, p in pmf}) > 1


def _add_mean(steps: Steps, pmf: Pmf, law: dict[Fraction, Fraction]) -> Ref:
    def add(at: int, x: Given, p: Given) -> Ref:
        return steps.add(
            Step(
                f"weighted-{at}",
                f"weighted-value(X={written(x.value)})",
                x * p,
                Quantity.REAL,
                Place("The mean", f"x = {written(x.value)}", "x · p(x)"),
                "Weight the value by how likely it is.",
                skipped=Skipped.SOMETIMES,
                part="mean-term",
            )
        )

    total = Sum.of([add(at, x, p) for at, (x, p) in enumerate(pmf, 1)])

    def missteps() -> Iterator[Misstep]:
        if _uneven(pmf):
            yield UNWEIGHTED.at(
                Sum.of(law) / len(law), "That is the plain average. Likelier values must count for more."
            )
        yield DIVIDED_AGAIN.at(total / len(law), _AGAIN)

    mean = sum(x * p for x, p in law.items())
    return steps.add(
        Step(
            "mean",
            "mean(X)",
            total,
            Quantity.REAL,
            Place("The mean", "Total: the mean, μ", "x · p(x)"),
            "The mean is where the PMF balances: add up each value weighted by its probability.",
            missteps,
            leeway=Sqrt(Given(sum((x - mean) ** 2 * p for x, p in law.items()))) / 4,
            part="answer",
        )
    )


def _add_second_moment(steps: Steps, pmf: Pmf, mean: Ref) -> Ref:
    group, column = "The mean of the squares", "x² · p(x)"

    def add(at: int, x: Given, p: Given) -> Ref:
        return steps.add(
            Step(
                f"square-{at}",
                f"weighted-square(X={written(x.value)})",
                x**2 * p,
                Quantity.NON_NEGATIVE,
                Place(group, f"x = {written(x.value)}", column),
                _SQUARE,
                lambda: (SQUARE_MISPLACED.at((x * p) ** 2, "You seem to have squared the probability too."),),
                skipped=Skipped.SOMETIMES,
                part="shortcut",
            )
        )

    return steps.add(
        Step(
            "second-moment",
            "mean(X²)",
            Sum.of([add(at, x, p) for at, (x, p) in enumerate(pmf, 1)]),
            Quantity.POSITIVE,
            Place(group, "Total: E[X²]", column),
            "Add up the square of each value, weighted by its probability.",
            lambda: (SQUARE_MISPLACED.at(mean**2, "That is the square of the mean. Square first."),),
            skipped=Skipped.SOMETIMES,
            part="shortcut",
        )
    )


def _add_variance(steps: Steps, pmf: Pmf, mean: Ref, second_moment: Ref) -> Ref:
    def add(at: int, x: Given, p: Given) -> Ref:
        return steps.add(
            Step(
                f"deviation-{at}",
                f"weighted-squared-deviation(X={written(x.value)})",
                (x - mean) ** 2 * p,
                Quantity.NON_NEGATIVE,
                Place("Deviations from the mean", f"x = {written(x.value)}", "(x − μ)² · p(x)"),
                "Find how far the value is from the mean, square that, and weight it by its probability.",
                lambda: (
                    UNWEIGHTED.at((x - mean) ** 2, "Weight the squared deviation by its probability."),
                    NOT_SQUARED.at((x - mean) * p, "Square the deviation, or the two sides cancel out."),
                ),
                skipped=Skipped.SOMETIMES,
                part="deviation",
            )
        )

    total = Sum.of([add(at, x, p) for at, (x, p) in enumerate(pmf, 1)])

    def missteps() -> Iterator[Misstep]:
        yield SECOND_MOMENT.at(second_moment, "That is E[X²], the spread about zero. Measure from the mean.")
        yield MEAN_NOT_SQUARED.at(second_moment - mean, "The shortcut takes off the square of the mean.")
        yield SD_FOR_VARIANCE.at(Sqrt(total), "That is the standard deviation. The variance has no root.")
        if _uneven(pmf):
            yield UNWEIGHTED.at(
                Sum.of((x - mean) ** 2 for x, _ in pmf) / len(pmf),
                "Weight each squared deviation by its probability: they do not count equally.",
            )
        yield DIVIDED_AGAIN.at(total / len(pmf), _AGAIN)

    return steps.add(
        Step(
            "variance",
            "variance(X)",
            total,
            Quantity.POSITIVE,
            Place("The spread", "Variance, σ²"),
            "The variance is the mean squared distance from the mean. E[X²] − μ² gives the same.",
            missteps,
            others=(second_moment - mean**2,),
            part="answer",
        )
    )


def other_pmfs(settings: Settings, data: Data | None, aims: frozenset[str], random: Random) -> Iterator[Case]:
    own = _read(settings)
    size, least = len(own), -3 if min(own) < 0 else 1
    numbers = range(least, least + (16 if size == 2 else max(10, size + 3)))
    while True:
        values = sorted(random.sample(numbers, size))
        chances = random_pmf(size, 10 if 3 <= size <= 6 else 20, random)
        rows = [[str(x), written(p)] for x, p in zip(values, chances, strict=True)]
        yield {**settings, "pmf": [["x", "p(x)"], *rows]}, None


def flaws(worksheet: Worksheet) -> dict[str, str]:
    if worksheet.key("variance") == 1:
        return {"unit-variance": "The variance equals the standard deviation, so a mix-up would not show."}
    return {}


KIND = Kind(
    code="mean-variance",
    title="Mean and variance of a PMF",
    summary="The mean, variance and standard deviation of a discrete random variable.",
    fields=(
        Field(
            "pmf",
            "The PMF",
            FieldType.MATRIX,
            [["x", "p(x)"], ["1", "0.4"], ["2", "0.25"], ["3", "0.1"], ["6", "0.25"]],
            f"A row for each of up to {VALUES[-1]} values. The probabilities must add up to 1.",
        ),
    ),
    build=build,
    presets={
        "full": Preset("Working by deviations", frozenset({"mean-term", "deviation", "answer"})),
        "shortcut": Preset("Working by E[X²] − μ²", frozenset({"mean-term", "shortcut", "answer"})),
        "answers": Preset("Mean, variance and standard deviation only", frozenset({"answer"})),
    },
    mistakes=(
        UNWEIGHTED,
        DIVIDED_AGAIN,
        SECOND_MOMENT,
        MEAN_NOT_SQUARED,
        NOT_SQUARED,
        SQUARE_MISPLACED,
        SD_FOR_VARIANCE,
        VARIANCE_FOR_SD,
    ),
    variations={"numbers": Variation("Different values and probabilities", other_pmfs)},
    flaws=flaws,
)
