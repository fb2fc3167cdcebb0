"""Probability as area under a Gaussian: standardise each limit, look up Φ, and subtract."""

from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from typing import NamedTuple

from ...formula import Formula, Gaussian, Given, NormalCdf, Number, Ref, Sqrt, Value
from ...mistakes import VARIANCE_FOR_SD
from ...numbers import WIDE, real, written
from ...worksheet import Exhibit, Misstep, Mistake, Place, Quantity, Skipped, Step, Steps

WRONG_TAIL = Mistake("wrong-tail", "Took the area on the other side", True)
Z_SIGN = Mistake("z-sign", "Lost or reversed the sign of z")
NOT_STANDARDISED = Mistake("not-standardised", "Did not subtract μ, or did not divide by σ")
DENSITY_FOR_AREA = Mistake("density-for-area", "Gave a height of the curve for an area")
FROM_THE_CENTRE = Mistake("area-from-centre", "Measured the area from the mean")
TAIL_KEPT = Mistake("lower-tail-kept", "Did not take off the area below the lower limit", True)

_TABLE_END = 4


class Normal(NamedTuple):
    mean: Given
    variance: Formula
    sd: Formula


class TableCdf(NormalCdf):
    """Φ as it is read from a printed table: z to two places, and the area to four."""

    __slots__ = ()

    def apply(self, *values: Number) -> Value:
        return Fraction(_printed(values[0]))


def _printed(z: Number) -> Decimal:
    area = NormalCdf(Given(z)).apply(real(z).quantize(Decimal("0.01"), ROUND_HALF_UP, WIDE))
    assert isinstance(area, Decimal)
    return area.quantize(Decimal("0.0001"), ROUND_HALF_UP, WIDE)


def cdf_table(zs: list[Number]) -> Exhibit:
    """The table in tenths where that serves for these z, and otherwise in hundredths."""
    caption = "Φ(z), where z is the row's heading plus the column's"
    tenths = [Fraction(digit, 10) for digit in range(10)]
    if all(abs(real(z)) < _TABLE_END and (Fraction(z) * 10).denominator == 1 for z in zs):
        rows, columns, places = tenths, [Fraction(units) for units in range(_TABLE_END)], 0
    else:
        rows, columns = [Fraction(n, 10) for n in range(10 * _TABLE_END)], [t / 10 for t in tenths]
        places = 2
    return Exhibit(
        caption,
        ("z", *(f"{real(column):.{places}f}" for column in columns)),
        tuple((f"{real(row):.1f}", *(str(_printed(row + column)) for column in columns)) for row in rows),
    )


def event(limits: dict[str, Fraction]) -> str:
    lower, upper = (written(limits[end]) if end in limits else "" for end in ("lower", "upper"))
    if lower and upper:
        return f"P({lower} ≤ X ≤ {upper})"
    return f"P(X ≥ {lower})" if lower else f"P(X ≤ {upper})"


def add_area(steps: Steps, normal: Normal, limits: dict[str, Fraction]) -> Ref:
    """`limits` holds a "lower" limit, an "upper" one, or both."""
    for end, limit in limits.items():
        _add_limit(steps, normal, end, Given(limit, "a" if end == "lower" else "b"))

    def between(left_of: dict[str, Formula]) -> Formula:
        upper = left_of.get("upper", Given(1))
        return upper - left_of["lower"] if "lower" in left_of else upper

    area = between({end: Ref(f"cdf-{end}") for end in limits})
    offsets = {end: Given(limit) - normal.mean for end, limit in limits.items()}

    def missteps() -> Iterator[Misstep]:
        if len(limits) == 2:
            yield TAIL_KEPT.at(Ref("cdf-upper"), "That still includes everything below the lower limit.")
        yield WRONG_TAIL.at(1 - area, "That is the area outside the range. Sketch the curve and shade it.")
        yield VARIANCE_FOR_SD.at(
            between({end: NormalCdf(offset / normal.variance) for end, offset in offsets.items()}),
            "You seem to have standardised with the variance. Divide by σ.",
        )
        heights = {end: Gaussian(Given(x), normal.mean, normal.variance) for end, x in limits.items()}
        yield DENSITY_FOR_AREA.at(
            between({**heights}), "That uses the height of the curve. A probability is an area under it."
        )

    return steps.add(
        Step(
            "area",
            event(limits).replace(" ", ""),
            area,
            Quantity.PROBABILITY,
            Place("The probability", event(limits)),
            "Φ gives the area to the left of a limit. Combine such areas to leave just the shaded part.",
            missteps,
            others=(
                between({end: TableCdf(Ref(f"z-{end}")) for end in limits}),
                between({end: TableCdf(offset / _given_sd(normal)) for end, offset in offsets.items()}),
            ),
            part="answer",
        )
    )


def _given_sd(normal: Normal) -> Formula:
    return normal.sd if isinstance(normal.sd, Given) else Sqrt(normal.variance)


def _add_limit(steps: Steps, normal: Normal, end: str, limit: Given) -> None:
    group, row, offset = "Standardising", f"x = {written(limit.value)}", limit - normal.mean
    z = steps.add(
        Step(
            f"z-{end}",
            f"z({written(limit.value)})",
            offset / normal.sd,
            Quantity.REAL,
            Place(group, row, "z"),
            "z says how many standard deviations the limit lies above the mean; below, it is negative.",
            lambda: (
                VARIANCE_FOR_SD.at(offset / normal.variance, "Divide by σ, not by the variance."),
                Z_SIGN.at(-offset / normal.sd, "Check the sign: take the mean from the limit."),
                NOT_STANDARDISED.at(offset, "That is the distance in the units of X. Measure it in σs."),
                NOT_STANDARDISED.at(limit / normal.sd, "Measure from the mean before you divide."),
            ),
            skipped=Skipped.SOMETIMES,
            part="standardising",
        )
    )

    def missteps() -> Iterator[Misstep]:
        if limit.value != normal.mean.value:
            yield WRONG_TAIL.at(NormalCdf(-z), "That is the area to the right. Mind the sign of z.")
        half = Fraction(1, 2)
        yield FROM_THE_CENTRE.at(
            NormalCdf(z) - half if limit.value > normal.mean.value else half - NormalCdf(z),
            "That is the area between the mean and z. Φ takes in everything to the left of z.",
        )
        yield DENSITY_FOR_AREA.at(
            Gaussian(z, Given(0), Given(1)), "That is the height of the curve at z. Φ is an area."
        )

    steps.add(
        Step(
            f"cdf-{end}",
            f"P(X<{written(limit.value)})",
            NormalCdf(z),
            Quantity.PROBABILITY,
            Place(group, row, "Φ(z)"),
            "Look up the area to the left of z. By symmetry, Φ(−z) is the complement of Φ(z).",
            missteps,
            others=(TableCdf(z), TableCdf(offset / _given_sd(normal))),
            skipped=Skipped.SOMETIMES,
            part="standardising",
        )
    )
