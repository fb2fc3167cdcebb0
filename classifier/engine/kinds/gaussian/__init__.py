"""The Gaussian: its density at a point, and a probability as the area under it."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import NamedTuple

from ...data import Data
from ...fields import Field, FieldType, Settings
from ...formula import Exp, Gaussian, Given, Number, Pi, Sqrt
from ...kind import Case, Kind, Preset, Variation
from ...mistakes import DENSITY_CONSTANT_OMITTED, DENSITY_EXPONENT, SD_FOR_VARIANCE, VARIANCE_FOR_SD
from ...numbers import divide, real, sqrt, written
from ...refusal import Refusal
from ...worksheet import Figure, Misstep, Place, Quantity, Skipped, Step, Steps, Worksheet
from .. import entries
from . import areas
from .areas import Normal

# In standard deviations from the mean. A limit further out is as good as an open end.
FURTHEST = {"x": 30, "lower": 6, "upper": 6}
_POINTS = {"x": "The point", "lower": "The lower limit", "upper": "The upper limit"}


@dataclass(frozen=True)
class Curve(Figure):
    """The PDF, with a line at `x` and the area between the limits shaded."""

    mean: Fraction
    sd: Number
    x: Fraction | None
    limits: dict[str, Fraction]
    density: str = "density"
    area: str = "area"


class Entered(NamedTuple):
    mean: Fraction
    spread: Fraction
    sd: Number
    points: dict[str, Fraction]  # by field

    def z(self, field: str) -> Number:
        return divide(self.points[field] - self.mean, self.sd)


def build(settings: Settings, data: Data | None) -> Worksheet:
    entered, steps = _read(settings), Steps()
    normal = _add_spread(steps, entered, settings["spread_is"])
    x, limits = entered.points.get("x"), {end: at for end, at in entered.points.items() if end != "x"}
    spread = "variance σ²" if settings["spread_is"] == "variance" else "standard deviation σ"
    statement = [
        f"X is Gaussian, with mean μ = {written(entered.mean)} and {spread} = {written(entered.spread)}."
    ]
    conventions = []
    if x is not None:
        _add_density(steps, normal, Given(x, "x"))
        statement.append(f"Find its density at x = {written(x)}.")
        conventions.append("You may take π as 3.14159 and e as 2.71828.")
    if limits:
        areas.add_area(steps, normal, limits)
        statement.append(f"Find {areas.event(limits)}.")
        conventions.append(
            "Φ(z) is the area under the standard Gaussian to the left of z, and Φ(−z) = 1 − Φ(z). "
            "Use a calculator, or a printed table with z rounded to two decimal places."
        )
    return Worksheet(
        steps,
        statement=tuple(statement),
        conventions=tuple(conventions),
        exhibits=(areas.cdf_table(list(map(entered.z, limits))),) if limits and settings["table"] else (),
        figures=(Curve("The PDF of X", entered.mean, entered.sd, x, limits),),
    )


def _read(settings: Settings) -> Entered:
    if settings["spread_is"] not in ("variance", "sd"):
        raise Refusal("Say whether the spread is a variance or a standard deviation.", "spread_is")
    mean = entries.number(settings["mean"], "mean", "The mean")
    spread = entries.number(settings["spread"], "spread", "The spread")
    if spread <= 0:
        raise Refusal("The spread must be greater than 0.", "spread")
    points = {
        field: entries.number(settings[field], field, what)
        for field, what in _POINTS.items()
        if str(settings[field]).strip()
    }
    if not points:
        raise Refusal("Give a point for the density, a limit for the area, or both.", "x")
    if "lower" in points and "upper" in points and points["lower"] >= points["upper"]:
        raise Refusal("The upper limit must be greater than the lower limit.", "upper")
    entered = Entered(mean, spread, sqrt(spread) if settings["spread_is"] == "variance" else spread, points)
    for field in points:
        if abs(real(entered.z(field))) > FURTHEST[field]:
            raise Refusal(
                f"{_POINTS[field]} is over {FURTHEST[field]} standard deviations from the mean. "
                "Bring it closer, or leave it empty.",
                field,
            )
    return entered


def _add_spread(steps: Steps, entered: Entered, spread_is: str) -> Normal:
    mean = Given(entered.mean, "μ")
    if spread_is == "variance":
        variance = Given(entered.spread, "σ²")
        step = Step(
            "sd",
            "sd(X)",
            Sqrt(variance),
            Quantity.POSITIVE,
            Place("The spread", "Standard deviation, σ"),
            "You are given the variance, which is in squared units.",
            lambda: (VARIANCE_FOR_SD.at(variance, "That is the variance. Take its square root."),),
            skipped=Skipped.OFTEN,
            part="spread",
        )
        return Normal(mean, variance, steps.add(step))
    sd = Given(entered.spread, "σ")
    step = Step(
        "variance",
        "variance(X)",
        sd**2,
        Quantity.POSITIVE,
        Place("The spread", "Variance, σ²"),
        "You are given the standard deviation. The variance is in squared units.",
        lambda: (SD_FOR_VARIANCE.at(sd, "That is the standard deviation. Square it."),),
        skipped=Skipped.OFTEN,
        part="spread",
    )
    return Normal(mean, steps.add(step), sd)


def _add_density(steps: Steps, normal: Normal, x: Given) -> None:
    group, offset = f"The density at x = {written(x.value)}", x - normal.mean
    right = Gaussian(x, normal.mean, normal.variance)
    too_narrow, too_wide = (Gaussian(x, normal.mean, spread) for spread in (normal.sd, normal.variance**2))
    use_variance = "You seem to have put σ where the formula has σ²."
    use_sd = "You seem to have taken the variance for σ, and squared it again."

    def wrong_exponents() -> Iterator[Misstep]:
        if x.value == normal.mean.value:
            return
        yield SD_FOR_VARIANCE.at(-too_narrow.exponent(), use_variance)
        yield VARIANCE_FOR_SD.at(-too_wide.exponent(), use_sd)
        yield DENSITY_EXPONENT.at(
            -(offset**2 / normal.variance), "Check what is below the line in the exponent."
        )
        yield DENSITY_EXPONENT.at(right.exponent(), "The exponent is never positive: the curve falls away.")
        yield DENSITY_EXPONENT.at(-(offset / (2 * normal.variance)), "Square the distance from the mean.")

    constant = steps.add(
        Step(
            "constant",
            "density-constant",
            right.constant(),
            Quantity.POSITIVE,
            Place(group, "The constant, 1/√(2πσ²)"),
            "This factor makes the whole area under the curve 1. It depends only on the spread.",
            lambda: (
                SD_FOR_VARIANCE.at(too_narrow.constant(), use_variance),
                VARIANCE_FOR_SD.at(too_wide.constant(), use_sd),
            ),
            others=(1 / (normal.sd * Sqrt(2 * Pi)),),
            skipped=Skipped.SOMETIMES,
            part="density",
        )
    )
    exponent = steps.add(
        Step(
            "exponent",
            "density-exponent",
            -right.exponent(),
            Quantity.REAL,
            Place(group, "The exponent, −(x − μ)²/(2σ²)"),
            "Square the distance from the mean, compare it with the variance, and keep the minus sign.",
            wrong_exponents,
            others=(-(offset**2 / (2 * normal.sd**2)),),
            skipped=Skipped.SOMETIMES,
            part="density",
        )
    )

    def missteps() -> Iterator[Misstep]:
        yield SD_FOR_VARIANCE.at(too_narrow, use_variance)
        yield VARIANCE_FOR_SD.at(too_wide, use_sd)
        yield DENSITY_CONSTANT_OMITTED.at(Exp(exponent), "You seem to have left out the constant in front.")
        for misstep in wrong_exponents():
            yield misstep._replace(formula=constant * Exp(misstep.formula))

    steps.add(
        Step(
            "density",
            f"density(X={written(x.value)})",
            constant * Exp(exponent),
            Quantity.POSITIVE,
            Place(group, f"The density, f({written(x.value)})"),
            "Raise e to the exponent and scale by the constant. This is a height, not a probability.",
            missteps,
            others=(right, Gaussian(x, normal.mean, normal.sd**2)),
            part="answer",
        )
    )


def other_gaussians(
    settings: Settings, data: Data | None, aims: frozenset[str], random: Random
) -> Iterator[Case]:
    """Of about the author's scale, with each point on the same side of the mean and each z in a table."""
    own = _read(settings)
    unit = Fraction(10) ** (real(own.sd) / 2).adjusted()
    own_sd, own_mean = round(Fraction(own.sd) / unit), round(own.mean / unit)
    reach = min(10, abs(own_mean) - 1) if abs(own_mean) > 3 else 5
    sides = {field: (at > own.mean) - (at < own.mean) for field, at in own.points.items()}
    while True:
        sd = unit * random.randint(max(2, own_sd // 2), own_sd + 5)
        mean = unit * (own_mean + random.randint(-reach, reach))
        points = {
            field: mean + side * sd * Fraction(random.randint(2, 25), 10) for field, side in sides.items()
        }
        if "x" in points:
            points["x"] = mean + sides["x"] * unit * random.randint(1, int(2 * sd / unit))
        if "lower" in points and "upper" in points and points["upper"] - points["lower"] < sd / 2:
            continue
        spread = sd**2 if settings["spread_is"] == "variance" else sd
        numbers = {"mean": mean, "spread": spread, **points}
        yield {**settings, **{field: written(value) for field, value in numbers.items()}}, None


def flaws(worksheet: Worksheet) -> dict[str, str]:
    if worksheet.key("sd" if "sd" in worksheet.steps else "variance") == 1:
        return {"unit-variance": "The variance equals the standard deviation, so a mix-up would not show."}
    return {}


KIND = Kind(
    code="gaussian",
    title="The Gaussian",
    summary="The density of a Gaussian at a point, and a probability as the area under its curve.",
    fields=(
        Field("mean", "Mean, μ", FieldType.NUMBER, "15"),
        Field("spread", "Spread", FieldType.NUMBER, "49"),
        Field(
            "spread_is",
            "The spread is",
            FieldType.CHOICE,
            "variance",
            choices=(("variance", "The variance, σ²"), ("sd", "The standard deviation, σ")),
        ),
        Field("x", "Density at", FieldType.NUMBER, "20", "Leave empty to ask only for an area."),
        Field("lower", "Area from", FieldType.NUMBER, "8", "Leave empty for no lower limit."),
        Field("upper", "Area to", FieldType.NUMBER, "22", "Leave both limits empty to ask for no area."),
        Field("table", "Show a table of Φ", FieldType.BOOLEAN, True, advanced=True),
    ),
    build=build,
    presets={
        "full": Preset("All the working", frozenset({"spread", "density", "standardising", "answer"})),
        "answers": Preset("The density and the area only", frozenset({"answer"})),
    },
    mistakes=(
        SD_FOR_VARIANCE,
        VARIANCE_FOR_SD,
        DENSITY_CONSTANT_OMITTED,
        DENSITY_EXPONENT,
        areas.WRONG_TAIL,
        areas.Z_SIGN,
        areas.NOT_STANDARDISED,
        areas.DENSITY_FOR_AREA,
        areas.FROM_THE_CENTRE,
        areas.TAIL_KEPT,
    ),
    variations={"numbers": Variation("A different mean, spread, point and limits", other_gaussians)},
    flaws=flaws,
)
