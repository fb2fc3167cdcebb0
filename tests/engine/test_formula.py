from decimal import Decimal
from fractions import Fraction as F
from random import Random

import pytest

from classifier.engine.formula import Exp, Gaussian, Given, Log, Ref, Share, Sqrt, SquaredDeviations
from classifier.engine.numbers import UNDEFINED, figures
from classifier.engine.tally import Sums

a, b = Ref("a"), Ref("b")
FORMULAS = {
    "product": (a - 2) * (b - 2),
    "quotient": (1 - a) / b,
    "square": (a - b) ** 2,
    "functions": Sqrt(a) + Exp(-Log(b)),
    "share": Share((a, b, Given(1)), 0),
    "gaussian": Gaussian(Given(3), a, b),
    "squares": SquaredDeviations(Sums(3, F(7), F(21)), a),
}


@pytest.mark.parametrize("name", FORMULAS)
def test_a_range_is_what_a_grid_of_points_reaches(name):
    random, formula = Random(name), FORMULAS[name]
    for _ in range(8):
        ends = {slot: sorted(F(random.randint(5, 40), 10) for _ in "lh") for slot in "ab"}
        xs, ys = ([low + (high - low) * F(n, 20) for n in range(21)] for low, high in ends.values())
        points = [float(formula.evaluate({"a": x, "b": y}.get)) for x in xs for y in ys]
        spans = {
            slot: tuple(Decimal(x.numerator) / x.denominator for x in pair) for slot, pair in ends.items()
        }
        low, high = map(float, formula.span(spans.get))
        assert low - 1e-12 <= min(points) and max(points) <= high + 1e-12
        assert (low, high) == pytest.approx((min(points), max(points)), rel=0.02, abs=0.02)


@pytest.mark.parametrize("formula", [a / 0, Sqrt(-a), Log(a - 1), Share((a - 1, a - 1), 0), a / 0 + 1])
def test_what_has_no_value_is_undefined(formula):
    assert formula.evaluate({"a": F(1)}.get) is UNDEFINED


@pytest.mark.parametrize(
    ("value", "count", "shown"),
    [
        ("1/16", 2, "0.063"),
        ("1/2", 4, "0.5"),
        ("2/3", 4, "0.6667"),
        ("102345", 4, "102345"),
        ("3e-9", 4, "3e-9"),
    ],
)
def test_figures_round_half_up(value, count, shown):
    assert figures(F(value), count) == shown
