import math
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classifier.engine.numbers import UNDEFINED
from classifier.engine.reading import Form, read_number
from classifier.engine.refusal import Refusal

DECIMALS = {
    "0.43": ["0.43", ".43", "0,43", ",43", "+0.43", " 0.43\n", "=0.43", "≈ 0.43", "~.43", "0·43", "０．４３",
             "٠٫٤٣", "43%", "43 %", "43％", "43 per cent", "\u200b0.43\u00a0", "4.3e-1", "00.43"],
    "0.50": ["0.50", "50%", "5.0e-1"],
    "0.429": ["0,429", "42,9%"],
    "0.0230": ["2.30e-2", "2.30E-02", "2.30 e -2", "2,30e−2", "2.30×10^-2", "2.30 x 10^(-2)", "2.30*10**-2",
               "2.30·10⁻²", "2.30 X 10^{-2}", "2.30 × 10 ^ – 2"],
    "-4.5": ["-4.5", "−4.5", "– 4,5", "－4.5"],
    "5": ["5", "5.", "５"],
    "1234.5": ["1,234.5", "1.234,5", "1 234.5", "1\u202f234,5", "1'234.5", "1234,5"],
    "1234": ["1 234"],
    "1234.567": ["1 234,567", "1234,567", "1,234.567"],
    "1234567": ["1,234,567", "1.234.567", "1 234 567"],
    "2.975": ["2.975"],
    "2.9750": ["2,9750"],
    "0.0001234": ["0.000 123 4"],
    "0.001": ["10^-3", "10⁻³"],
    "3e-217147": ["3e-217147", "3×10^-217147"],
}  # fmt: skip


@pytest.mark.parametrize(("text", "meant"), [(t, meant) for meant, texts in DECIMALS.items() for t in texts])
def test_a_single_number_keeps_its_typed_figures(text, meant):
    reading = read_number(text, arithmetic=False)
    assert reading.form is Form.DECIMAL
    assert reading.decimal.as_tuple() == Decimal(meant).as_tuple()
    assert reading.value == Decimal(meant)
    assert isinstance(reading.value, Decimal if "e" in meant else Fraction)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        *[
            (text, "3/7")
            for text in ["3/7", "6/14", " 3 / 7 ", "3÷7", "3⁄7", "³⁄₇", "３／７", "=3/7", "3 out of 7"]
        ],
        ("−3/7", "-3/7"),
        ("- 3/7", "-3/7"),
        ("0/5", "0"),
        ("½", "1/2"),
        ("-⅜", "-3/8"),
        ("1½", "3/2"),
    ],
)
def test_plain_fractions(text, meant):
    reading = read_number(text, arithmetic=False)
    assert (reading.value, reading.form, reading.decimal) == (Fraction(meant), Form.FRACTION, None)


@pytest.mark.parametrize(
    ("text", "meant", "rounded"),
    [
        ("3/7 * 2/7 * 1/2", "3/49", False),
        ("3/7 x 2/7 × ½", "3/49", False),
        ("3/7·2/7", "6/49", False),
        ("(3/7)(2/7)", "6/49", False),
        ("(2+1)/[5+2]", "3/7", False),
        ("3/50 / 11/50", "3/11", False),
        ("3/50 ÷ (3/50 + 4/25)", "3/11", False),
        ("1 - 2 - 3", "-4", False),
        ("-2^2", "-4", False),
        ("(-2)²", "4", False),
        ("2^3^2", "512", False),
        ("2**-2", "1/4", False),
        ("2*-3", "-6", False),
        ("0.5*0,2", "1/10", True),
        ("1 - 43%", "57/100", True),
        ("2e-2/4", "1/200", True),
        ("1.0/4", "1/4", True),
        ("(" * 20 + "1" + ")" * 20, "1", False),
    ],
)
def test_rational_arithmetic_is_exact(text, meant, rounded):
    reading = read_number(text)
    assert (reading.value, reading.form, reading.rounded) == (Fraction(meant), Form.EXPRESSION, rounded)
    assert isinstance(reading.value, Fraction)


DENSITY = math.exp(-25 / 200) / (10 * math.sqrt(2 * math.pi))


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("exp(-25/200)/(10√(2π))", DENSITY),
        ("1/SQRT(2*pi*100) * e^(-(20-25)²/(2·100))", DENSITY),
        ("(1/√(200π))e^-0.125", DENSITY),
        ("0.04e^-0.125", 0.04 * math.exp(-0.125)),
        ("√3/2", math.sqrt(3) / 2),
        ("2√2", math.sqrt(8)),
        ("2^0.5", math.sqrt(2)),
        ("ln(3/7) + ln 2", math.log(6 / 7)),
        ("log10(0.02)", math.log10(0.02)),
        ("log₂(10)", math.log2(10)),
        ("ln(exp(-500000))", -500000),
        ("ln((1/3)^5000)", -5000 * math.log(3)),
    ],
)
def test_functions_and_constants(text, meant):
    assert float(read_number(text).value) == pytest.approx(meant, rel=1e-12)


@pytest.mark.parametrize("text", ["undefined", " Undefined. ", "not defined", "zero over zero"])
def test_undefined_is_an_answer(text):
    reading = read_number(text, arithmetic=False)
    assert (reading.value, reading.form, reading.echo) == (UNDEFINED, Form.UNDEFINED, "undefined")


REFUSALS = {
    "could mean 2.975 or 2975": ["2,975", "-2,975", "1/2,975"],
    "two ways": ["1 1/2", "1 100/200", "1³⁄₇", "1/2/3", "3/50/11/50", "√2π", "e^2π", "ln 2^3"],
    "below the line": ["1/2π", "1/10√(2π)", "1/2(3)", "1/2.5×10^-2"],
    "power of ten": ["2.3e^-2", "2.3e⁻²", "2.3×10-2"],
    "raised dot": ["11·67", "0·5*0·2"],
    "ln": ["log(2)", "log 100", "log100"],
    "divides by zero": ["1/0", "0/0", "1/(2-2)"],
    "too large or": ["9^9^9", "9^9^9^9", "1e999999999999", "exp(exp(99))", "(1e-99999999)^99999999"],
    "200 characters": ["1" * 201],
    "20 levels": ["(" * 21 + "1" + ")" * 21, "√" * 30 + "2", "1^" * 30 + "1"],
    "not read": ["nan", "inf", "__import__('os')", "0x1f", "1_000", "3₂", "①", "\x00", "<0.5", "\ud800"],
    "“about”": ["about 0.4"],
    "brackets do not match": ["(1+2", "1+2)"],
    "missing": ["1+", "*2", "()", "-", "=", "(2)3", "--1"],
    "space between": ["0.4 0.6", "1 2"],
    "one decimal point": ["1.2.3", "1,23,4", "0.43.", "1,234,5"],
    "no equals sign": ["3/7 = 0.43"],
    "slash": ["3:7"],
    "not both": ["300/7%"],
    "square root": ["√(-1)"],
    "logarithm": ["ln(0)"],
    "whole power": ["(-8)^0.5"],
    "positive power": ["0^0", "0^-1"],
}  # fmt: skip


@pytest.mark.parametrize(("text", "message"), [(t, said) for said, texts in REFUSALS.items() for t in texts])
def test_a_refusal_names_the_cause(text, message):
    with pytest.raises(Refusal, match=message):
        read_number(text)


@pytest.mark.parametrize("text", ["3/7 * 2/7", "1-0.4", "√2", "0.5/2"])
def test_arithmetic_can_be_forbidden(text):
    with pytest.raises(Refusal, match="Work this out"):
        read_number(text, arithmetic=False)


@pytest.mark.parametrize(
    ("text", "echo"),
    [
        ("3/7", "3/7 ≈ 0.4286"),
        ("= 1/16", "1/16 = 0.0625"),
        ("43%", "43% = 0.43"),
        ("0.50", "0.50"),
        ("0,429", "0,429 = 0.429"),
        ("2.3×10^-2", "2.3×10^-2 = 0.023"),
        ("3e-217147", "3e-217147"),
        ("2π", "2π ≈ 6.283"),
    ],
)
def test_the_echo_says_how_it_was_read(text, echo):
    assert read_number(text).echo == echo


PIECES = [*"0123456789.,+-*/^()%eπ√½²⁻×÷· ", "99999999", "e-9999999", "exp(", "ln(", "10^", "0.5", "1/3"]
EXPRESSIONS = st.recursive(
    st.sampled_from(
        ["0", "1", "-1", "7", "0.5", "1/3", "π", "1e999", "1e-999", "9e9999999", "3e-9999999", "99999"]
    ),
    lambda inner: (
        st.builds("({}){}({})".format, inner, st.sampled_from("+-*/^"), inner)
        | st.builds("{}({})".format, st.sampled_from(["exp", "ln", "√", "log2"]), inner)
    ),
    max_leaves=8,
)


@settings(derandomize=True, max_examples=600, deadline=None, database=None)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | EXPRESSIONS)
def test_any_text_gives_a_value_or_a_message(text):
    try:
        said = read_number(text).echo
    except Refusal as refusal:
        said = str(refusal)
    assert 0 < len(said) < 700
