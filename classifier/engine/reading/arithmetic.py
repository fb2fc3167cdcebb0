"""Evaluates typed arithmetic by recursive descent, refusing where two readers would disagree.

sum      = product (("+" | "-") product)*
product  = signed (("*" | "/" | "÷") signed | power)*
signed   = ("+" | "-")? power
power    = atom "%"? ("^" signed)?
atom     = number | "pi" | "e" | "(" sum ")" | function atom
"""

import math
from collections.abc import Callable
from decimal import Decimal, DecimalException
from fractions import Fraction

from classifier.engine.numbers import PI, Number, add, divide, exp, ln, multiply, power, sqrt, subtract
from classifier.engine.reading.literals import MAX_EXACT_EXPONENT, MAX_EXPONENT, out_of_range
from classifier.engine.reading.tokens import END, NUMBER, Token
from classifier.engine.refusal import Refusal

MAX_DEPTH = 20

_CONSTANTS = {"pi": PI, "e": exp(Fraction(1))}


def evaluate(tokens: list[Token]) -> Number:
    parser = _Parser(tokens)
    try:
        value = parser.sum()
    except DecimalException, OverflowError:
        raise out_of_range() from None
    parser.expect(END)
    return value


def divided_by_zero() -> Refusal:
    return Refusal("That divides by zero. If you mean that there is no value, type “undefined”.")


def _quotient(above: Number, below: Number) -> Number:
    if not below:
        raise divided_by_zero()
    return divide(above, below)


def _magnitude(value: Number) -> float:
    """Roughly log10 |value|, at any size."""
    if not value:
        return 0
    if isinstance(value, Decimal):
        return value.adjusted()
    return math.log10(abs(value.numerator)) - math.log10(value.denominator)


def _in_range(value: Number) -> Number:
    if abs(_magnitude(value)) > MAX_EXPONENT:
        raise out_of_range()
    return value


def _power(base: Number, exponent: Number) -> Number:
    if not -MAX_EXPONENT <= exponent <= MAX_EXPONENT:
        raise out_of_range()
    if not base:
        if exponent <= 0:
            raise Refusal("Zero can be raised only to a positive power.")
        return base
    if base < 0 and exponent != int(exponent):
        raise Refusal("A negative number can be raised only to a whole power.")
    if isinstance(base, Fraction):
        digits = math.log10(max(abs(base.numerator), base.denominator))
        if digits * abs(float(exponent)) > MAX_EXACT_EXPONENT:
            base = multiply(base, Decimal(1))
    return power(base, exponent)


def _exp(value: Number) -> Number:
    if not -3 * MAX_EXPONENT <= value <= 3 * MAX_EXPONENT:
        raise out_of_range()
    return exp(value)


def _sqrt(value: Number) -> Number:
    if value < 0:
        raise Refusal("A negative number has no square root. Check the signs.")
    return sqrt(value)


def _ln(value: Number) -> Number:
    if value <= 0:
        raise Refusal("Only a number above zero has a logarithm.")
    return ln(value)


_FUNCTIONS: dict[str, Callable[[Number], Number]] = {
    "sqrt": _sqrt,
    "exp": _exp,
    "ln": _ln,
    "log10": lambda value: divide(_ln(value), ln(Fraction(10))),
    "log2": lambda value: divide(_ln(value), ln(Fraction(2))),
}
_OPENERS = {NUMBER, "(", *_CONSTANTS, *_FUNCTIONS}


class _Parser:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.position = 0
        self.depth = 0

    @property
    def next(self) -> str:
        return self.tokens[self.position].kind

    def take(self, *kinds: str) -> str | None:
        kind = self.next
        if kind not in kinds:
            return None
        self.position += 1
        return kind

    def expect(self, kind: str) -> None:
        if self.take(kind) is None:
            if self.next in (END, ")"):
                raise Refusal("The brackets do not match. Each ( needs a ).")
            raise Refusal(f"The {self.next} is out of place. Check what comes before it.")

    def nested(self, rule: Callable[[], Number]) -> Number:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise Refusal(f"That is nested more than {MAX_DEPTH} levels deep. Work some of it out first.")
        value = rule()
        self.depth -= 1
        return value

    def sum(self) -> Number:
        value = self.product()
        while sign := self.take("+", "-"):
            value = (add if sign == "+" else subtract)(value, self.product())
        return value

    def product(self) -> Number:
        value, last = self.signed(), None
        while True:
            if sign := self.take("/", "÷"):
                if last in (sign, "÷"):
                    raise Refusal("Two divisions in a row can be read two ways. Add brackets: (1/2)/3.")
                value = _quotient(value, self.divisor(sign))
            elif sign := self.take("*"):
                value = multiply(value, self.signed())
            elif self.next in _OPENERS:
                if self.next == NUMBER:
                    raise Refusal("A sign is missing before a number. Put +, × or ^ there.")
                if last in ("/", "÷"):
                    raise _unclear_divisor()
                value = multiply(value, self.power())
            else:
                return value
            value, last = _in_range(value), sign

    def divisor(self, sign: str) -> Number:
        value = self.signed()
        if sign == "÷" and self.take("/"):
            value = _quotient(value, self.signed())
        if self.tokens[self.position : self.position + 3] == _TIMES_TEN_TO:
            raise _unclear_divisor()
        return value

    def signed(self) -> Number:
        negative = self.take("+", "-") == "-"
        value = self.power()
        return subtract(Fraction(0), value) if negative else value

    def power(self) -> Number:
        value = self.atom()
        if self.take("%"):
            value = divide(value, Fraction(100))
        if self.take("^"):
            value = _in_range(_power(value, self.nested(self.signed)))
            self.refuse_open_end("Put the whole power in brackets, as in e^(2π), or a × after it.")
        return value

    def atom(self) -> Number:
        token = self.tokens[self.position]
        if self.take(NUMBER):
            return token.value
        if self.take(*_CONSTANTS):
            return _CONSTANTS[token.kind]
        if self.take("("):
            value = self.nested(self.sum)
            self.expect(")")
            return value
        if self.take(*_FUNCTIONS):
            return _in_range(_FUNCTIONS[token.kind](self.argument(token.kind)))
        if token.kind == END:
            raise Refusal("The answer stops early. A number is missing at the end.")
        raise Refusal(f"A number is missing before the {token.kind}.")

    def argument(self, function: str) -> Number:
        if self.next == "(":
            return self.atom()
        advice = f"Put brackets round all that {function} applies to, as in {function}(2π)."
        if self.next in ("+", "-", "^"):
            raise Refusal(advice)
        value = self.nested(self.atom)
        self.refuse_open_end(advice, "^")
        return value

    def refuse_open_end(self, advice: str, *also: str) -> None:
        """Without a closing bracket, nothing shows whether the π of √2π or e^2π is inside."""
        if self.tokens[self.position - 1].kind != ")" and (self.next in _OPENERS or self.next in also):
            raise Refusal(f"That can be read two ways. {advice}")


_TIMES_TEN_TO = [Token("*"), Token(NUMBER, Fraction(10)), Token("^")]


def _unclear_divisor() -> Refusal:
    return Refusal("It is not clear how much is below the line. Add brackets: 1/(2π) or (1/2)π.")
