from fractions import Fraction
from random import Random
from xml.etree import ElementTree

import pytest

from classifier.engine.formula import Equal, Gaussian, Given, Largest, Log, Product, Ref, Share, Smallest
from classifier.engine.numbers import UNDEFINED
from classifier.engine.reading import read_number
from classifier.engine.refusal import Refusal
from classifier.engine.worksheet import Place, Quantity, Step, Worksheet
from classifier.engine.writing import as_mathml, as_text, value_mathml, value_text

NAMES = {"a": "P(A)", "b": "<script>&$x$", "c": "c"}
VALUES = {"a": Fraction(3, 7), "b": Fraction(-2), "c": Fraction(5)}
SHEET = Worksheet(
    {s: Step(s, NAMES[s], Given(v), Quantity.REAL, Place("", s), "") for s, v in VALUES.items()}
)
A, B, C = map(Ref, "abc")


@pytest.mark.parametrize(
    ("formula", "symbols", "numbers"),
    [
        ((C + Given(1, "k")) / (C * 2), "(c + k) / (c × 2)", "(5 + 1) / (5 × 2)"),
        (C - (A - 1), "c − (P(A) − 1)", "5 − (3/7 − 1)"),
        (A**2, "P(A)²", "(3/7)²"),
        (Share((A, C), 0), "P(A) / (P(A) + c)", "(3/7) / (3/7 + 5)"),
        (Log(C, 2), "log₂(c)", "log₂(5)"),
        (Largest(("x", "y"), (A, C)), "the largest of P(A), c", "the largest of 3/7 (x), 5 (y)"),
        (Smallest(("x", "y"), (A, C)), "the smallest of P(A), c", "the smallest of 3/7 (x), 5 (y)"),
        (Equal(((A, C),)), "yes if P(A) = c, otherwise no", "yes if 3/7 = 5, otherwise no"),
    ],
)
def test_symbols_and_numbers(formula, symbols, numbers):
    assert as_text(formula, SHEET) == symbols
    assert as_text(formula, SHEET, SHEET.key) == numbers


def test_a_step_that_is_not_known_keeps_its_name():
    assert as_text(A * C, SHEET, {"c": Fraction(4)}.get) == "P(A) × 4"


def test_a_long_product_is_cut_short():
    assert as_text(Product.of(range(1, 2001)), SHEET) == "1 × 2 × 3 × 4 × ⋯ × 1999 × 2000"


def random_formula(random, depth):
    if not depth:
        return random.choice([A, B, C, Given(Fraction(1, 4))])
    x, y = (random_formula(random, random.randrange(depth)) for _ in range(2))
    return random.choice([x + y, x - y, x * y, x / y, -x, x**2])


def test_the_text_reads_back_as_the_value():
    random = Random(1)
    for _ in range(400):
        formula = random_formula(random, 3)
        text = as_text(formula, SHEET, SHEET.key)
        try:
            read = read_number(text).value
        except Refusal:
            read = UNDEFINED
        assert read == formula.evaluate(SHEET.key), text


def test_a_density_reads_back_as_its_value():
    text = as_text(Gaussian(Given(3), B, C), SHEET, SHEET.key)
    assert float(read_number(text).value) == pytest.approx(0.0146450, rel=1e-5)


def test_names_stay_text_in_mathml():
    root = ElementTree.fromstring(f"<p>{as_mathml(Largest(('<b>', 'y'), (B / A, C)), SHEET)}</p>")
    assert NAMES["b"] in [node.text for node in root.iter("mtext")]
    assert not list(root.iter("script")) + list(root.iter("b"))


def test_values():
    assert value_text(Fraction(3, 7)) == "3/7 ≈ 0.4286"
    assert value_text(Fraction(1, 16)) == "0.0625"
    assert value_text(UNDEFINED) == "undefined"
    assert "<msup><mn>10</mn><mn>−9</mn></msup>" in value_mathml(Fraction(3, 10**9))
