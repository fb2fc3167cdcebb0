"""A numeric feature: each class's mean and variance, and the Gaussian density at the query."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, reduce
from operator import add

from ... import mistakes as common
from ...fields import rational
from ...formula import Exp, Formula, Gaussian, Given, Pi, Ref, Sqrt, SquaredDeviations, Sum
from ...numbers import real
from ...refusal import Refusal
from ...tally import Measurements, Sums
from ...worksheet import Misstep, Place, Quantity, Rows, Skipped, Step
from .figures import Densities
from .mistakes import CLASSES_POOLED, VARIANCE_DENOMINATOR
from .model import Class, Factor, Model

_MOST_WRITTEN_OUT = 12
_MOST_DEVIATIONS = 10**6
_LABELS = {
    "mean": "Mean μ",
    "sum-of-squares": "Σ(x − μ)²",
    "variance": "Variance σ²",
    "sd": "Standard deviation σ",
}


def add_gaussian(model: Model, slot: str, feature: Measurements) -> tuple[list[Factor], Densities]:
    points = _points(model, feature.name)
    fits = [_Fit(model, slot, feature, c, points[c.at]) for c in model.classes]
    for fit in fits:
        fit.add_parameters()
    typed = model.query.get(feature.name)
    x = None if typed is None else rational(typed, "query", f"“{feature.name}” is numeric")
    figure = Densities(
        f"{feature.name}: a density for each class",
        feature.name,
        model.tally.classes,
        tuple(f"prior-{c.slot}" for c in model.classes),
        tuple(fit.ref("mean").slot for fit in fits),
        tuple(fit.ref("variance").slot for fit in fits),
        tuple(fit.ref("sd").slot for fit in fits),
        x,
        points,
    )
    if x is None:
        return [], figure
    densities = tuple(fit.add_density(Given(x, "x"), f"Density at {typed}") for fit in fits)
    return [Factor(slot, f"{feature.name}={typed}", densities)], figure


def _points(model: Model, name: str) -> tuple[tuple[Decimal, ...], ...]:
    if model.table is None:
        return tuple(() for _ in model.classes)
    cells = list(
        zip(model.table.column(name).cells(), model.table.column(model.tally.target).cells(), strict=True)
    )
    return tuple(tuple(Decimal(x) for x, label in cells if x and label == c.label) for c in model.classes)


@dataclass(frozen=True)
class _Fit:
    """One feature within one class."""

    model: Model
    slot: str
    feature: Measurements
    c: Class
    points: tuple[Decimal, ...]

    @cached_property
    def sums(self) -> Sums:
        return self.feature.sums[self.c.at]

    @cached_property
    def pooled(self) -> Sums:
        return reduce(add, self.feature.sums)

    def ref(self, part: str) -> Ref:
        return Ref(f"{part}-{self.slot}-{self.c.slot}")

    def divisor(self, size: int, sample: bool | None = None) -> Formula:
        sample = self.model.conventions.sample_variance if sample is None else sample
        return Given(size, "n") - 1 if sample else Given(size, "n")

    def add_parameters(self) -> None:
        self._refuse_degenerate()
        xs = tuple(map(Fraction, self.points)) if len(self.points) <= _MOST_WRITTEN_OUT else ()
        total = Sum.of(Given(x, "x") for x in xs) if xs else Given(self.sums.total, "Σx")
        squares = SquaredDeviations(self.sums, self.ref("mean"), xs)
        divisor, where = self.divisor(self.sums.size), f"{self.feature.name} in the rows with {self.c.name}"
        self._add(
            self._step(
                "mean",
                total / Given(self.sums.size, "n"),
                Quantity.REAL,
                f"Average {where}.",
                self._mean_missteps,
            )._replace(skipped=Skipped.SOMETIMES, leeway=self.ref("sd") / 4),
            self._step(
                "sum-of-squares",
                squares,
                Quantity.POSITIVE,
                f"Take the mean from each {where}, square, and add.",
                tuple,
            )._replace(others=(squares.shortcut(),)),
            self._step(
                "variance",
                self.ref("sum-of-squares") / divisor,
                Quantity.POSITIVE,
                f"Add the squared distances from the mean of {where}, and divide as the question says.",
                self._variance_missteps,
            )._replace(skipped=Skipped.SOMETIMES, others=(squares.shortcut() / divisor,)),
            self._step(
                "sd",
                Sqrt(self.ref("variance")),
                Quantity.POSITIVE,
                "The standard deviation is the square root of the variance.",
                self._sd_missteps,
            ),
        )

    def add_density(self, x: Given, label: str) -> Ref:
        centre, squares = self.sums.least_squares
        if (real(x.value) - centre) ** 2 * self.sums.size > squares * _MOST_DEVIATIONS**2:
            raise Refusal(
                f"The case's “{self.feature.name}” is too far from class {self.c.name}: "
                f"over {_MOST_DEVIATIONS:,} standard deviations.",
                "query",
            )
        mean, sd = self.ref("mean"), self.ref("sd")
        density = Gaussian(x, mean, self.ref("variance"))
        from_sd = Gaussian(x, mean, sd**2)
        step = self._step(
            "density",
            density,
            Quantity.NON_NEGATIVE,
            "Put the case's value into this class's Gaussian. A density is a height, so it may exceed 1.",
            lambda: self._density_missteps(density),
            label,
        )
        self._add(
            step._replace(
                skipped=Skipped.NEVER, others=(from_sd, from_sd.constant() * Exp(-density.exponent()))
            )
        )
        return self.ref("density")

    def _add(self, *steps: Step) -> None:
        for step in steps:
            self.model.steps.add(step)

    def _step(
        self,
        part: str,
        formula: Formula,
        quantity: Quantity,
        idea: str,
        missteps: Callable[[], Iterable[Misstep]],
        label: str = "",
    ) -> Step:
        name = self.feature.name
        return Step(
            self.ref(part).slot,
            f"{part}({name}|{self.c.name})",
            formula,
            quantity,
            Place(f"Parameters: {name}", label or _LABELS[part], self.c.label),
            idea,
            missteps,
            rows=Rows(self.c.rows, column=name),
            skipped=Skipped.OFTEN,
            part=part,
        )

    def _refuse_degenerate(self) -> None:
        sums, where = self.sums, f"in class {self.c.name}"
        if not sums.size:
            fault = f"has no values {where}"
        elif sums.size == 1 and self.model.conventions.sample_variance:
            fault = f"has only one value {where}, and a variance over n − 1 needs two"
        elif sums.squares * sums.size == sums.total**2:
            fault = f"has zero variance {where}, so no Gaussian fits it"
        else:
            return
        raise Refusal(f"“{self.feature.name}” {fault}. Add rows, or leave it out.", "query")

    def _variance_of(self, sums: Sums) -> Formula:
        return SquaredDeviations(sums, Given(sums.total / sums.size)) / self.divisor(sums.size)

    def _from_other_rows(self, statistic: Callable[[Sums], Formula]) -> Iterator[Misstep]:
        only = f"only the rows with {self.c.name} count"
        yield CLASSES_POOLED.at(statistic(self.pooled), f"You used the rows of every class; {only}.")
        for other in self.model.others(self.c):
            yield common.WRONG_CLASS.at(
                statistic(self.feature.sums[other.at]), f"You used another class's rows; {only}."
            )

    def _mean_missteps(self) -> Iterator[Misstep]:
        return self._from_other_rows(lambda sums: Given(sums.total) / sums.size)

    def _other_divisor(self, then: Callable[[Formula], Formula]) -> Misstep:
        sample = self.model.conventions.sample_variance
        used, wanted = ("n", "n − 1") if sample else ("n − 1", "n")
        return VARIANCE_DENOMINATOR.at(
            then(self.ref("sum-of-squares") / self.divisor(self.sums.size, not sample)),
            f"You divided the squares by {used}; here the variance is over {wanted}.",
        )

    def _variance_missteps(self) -> Iterator[Misstep]:
        yield self._other_divisor(lambda variance: variance)
        yield common.SD_FOR_VARIANCE.at(
            Sqrt(self.ref("sum-of-squares") / self.divisor(self.sums.size)),
            "You took a square root, which gives σ; the variance is σ².",
        )
        yield from self._from_other_rows(self._variance_of)

    def _sd_missteps(self) -> Iterator[Misstep]:
        yield common.VARIANCE_FOR_SD.at(self.ref("variance"), "You gave σ²; take its square root for σ.")
        yield self._other_divisor(Sqrt)

    def _density_missteps(self, right: Gaussian) -> Iterator[Misstep]:
        x, mean, variance = right.parts
        constant, falloff = right.constant(), Exp(-right.exponent())
        yield common.DENSITY_CONSTANT_OMITTED.at(falloff, "You left out the factor 1/√(2πσ²).")
        for sd in (self.ref("sd"), Sqrt(variance)):
            for wrong in (Gaussian(x, mean, sd), 1 / Sqrt(2 * Pi * sd) * falloff):
                yield common.SD_FOR_VARIANCE.at(wrong, "You put σ where the density needs σ².")
        for wrong in (Gaussian(x, mean, variance**2), 1 / (variance * Sqrt(2 * Pi)) * falloff):
            yield common.VARIANCE_FOR_SD.at(wrong, "You put σ² where the density needs σ.")
        for lost, exponent in (
            ("the 2", -((x - mean) ** 2) / variance),
            ("the minus sign", right.exponent()),
            ("the square", -(x - mean) / (2 * variance)),
        ):
            yield common.DENSITY_EXPONENT.at(constant * Exp(exponent), f"You lost {lost} in the exponent.")
        yield self._other_divisor(lambda other: Gaussian(x, mean, other))
