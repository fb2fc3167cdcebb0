"""Walks a formula, and decides where brackets go and what is left out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import IntEnum
from fractions import Fraction

from ..formula import (
    Difference,
    Equal,
    Exp,
    Fixed,
    Formula,
    Given,
    Largest,
    Log,
    NormalCdf,
    Number,
    Pi,
    Power,
    Product,
    Quotient,
    Ref,
    Smallest,
    Sqrt,
    SquaredDeviations,
    Sum,
    Value,
)
from ..worksheet import Worksheet
from .notations import Text
from .values import figures_for, number_text, value_text

type Known = Callable[[str], Value | None]
MOST_TERMS = 10
_X = Given(0, "x")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Binds(IntEnum):
    """How tightly a written formula holds together."""

    SUM = 1
    PRODUCT = 2
    FRACTION = 3
    POWER = 4
    ATOM = 5


type Written = tuple[list[str], Binds]  # a line may break between the pieces


@dataclass(slots=True)
class Writer:
    notation: Text
    worksheet: Worksheet
    known: Known | None
    labels: bool  # whether the question's own numbers are written as symbols

    def pieces(self, formula: Formula) -> list[str]:
        return self.write(formula)[0]

    def at_least(self, binds: Binds, formula: Formula) -> str:
        pieces, own = self.write(formula)
        return "".join(pieces) if own >= binds else self.notation.brackets("".join(pieces))

    def bare(self, formula: Formula) -> str:
        return "".join(self.pieces(formula))

    def write(self, formula: Formula) -> Written:
        notation = self.notation
        if self.labels and isinstance(formula, SquaredDeviations):
            return [notation.name("Σ") + self.bare((_X - formula.mean) ** 2)], Binds.PRODUCT
        match formula.expand():
            case Given(label=label, value=value) as given:
                named = label and (self.labels or given is Pi)
                return ([notation.name(label)], Binds.ATOM) if named else self.number(value)
            case Ref(slot):
                return self.step(slot)
            case Sum(terms) if self.labels and (shared := _shared_label(terms)):
                return [notation.name(f"Σ{shared}")], Binds.POWER
            case Sum(terms):
                return self.chain(terms, "+", Binds.SUM), Binds.SUM
            case Product(factors):
                return self.chain(factors, "×", Binds.PRODUCT), Binds.PRODUCT
            case Difference(left, right):
                taken = self.at_least(Binds.PRODUCT, right)
                if left is None:
                    return [notation.negative(taken)], Binds.SUM
                return [*self.pieces(left), notation.operator("−") + taken], Binds.SUM
            case Quotient(above, below):
                binds = Binds.SUM if notation.stacks else Binds.POWER
                sides = self.at_least(binds, above), self.at_least(binds, below)
                return [notation.fraction(*sides)], Binds.FRACTION
            case Power(base, exponent):
                return [notation.power(self.at_least(Binds.ATOM, base), exponent)], Binds.POWER
            case Sqrt(argument):
                return [notation.root(self.bare(argument))], Binds.POWER
            case Exp(argument) | Log(argument) | NormalCdf(argument) as function:
                return [notation.call(_function_name(function), self.bare(argument))], Binds.POWER
            case other:
                return self.choice(other), Binds.SUM

    def step(self, slot: str) -> Written:
        step = self.worksheet.steps[slot]
        value = self.known(slot) if self.known else None
        if isinstance(value, Fraction | Decimal):
            return self.number(value, figures_for(step))
        return [self.notation.name(step.name if value is None else value_text(value))], Binds.ATOM

    def number(self, value: Number, least: int = 0) -> Written:
        text = number_text(value, least)
        binds = Binds.FRACTION if "/" in text else Binds.PRODUCT if "e" in text else Binds.ATOM
        return [self.notation.number(text)], Binds.SUM if value < 0 else binds

    def chain(self, operands: Sequence[Formula], sign: str, binds: Binds) -> list[str]:
        first, *rest = _elided(operands)
        later = (self.notation.name("⋯") if x is None else self.at_least(Binds.PRODUCT, x) for x in rest)
        operator = self.notation.operator(sign)
        return [self.at_least(binds, first or operands[0]), *(operator + text for text in later)]

    def choice(self, formula: Formula) -> list[str]:
        words = self.notation.words
        match formula:
            case Fixed(options):
                return [words(value_text(options))]
            case Largest(options, terms):
                lead = "the smallest of " if isinstance(formula, Smallest) else "the largest of "
                items = [
                    words("…") if pair is None else self.bare(pair[1]) + self.option(pair[0], pair[1])
                    for pair in _elided(list(zip(options, terms, strict=True)))
                ]
                return [words(lead), *(item + words(", ") for item in items[:-1]), items[-1]]
            case Equal(pairs, yes, no):
                equals = self.notation.operator("=")
                items = [
                    words("…") if pair is None else equals.join(map(self.bare, pair))
                    for pair in _elided(pairs)
                ]
                conditions = [item + words(" and ") for item in items[:-1]]
                return [words(f"{yes} if "), *conditions, items[-1] + words(", "), words(f"otherwise {no}")]
        raise TypeError(f"There is no notation for {type(formula).__name__}.")

    def option(self, option: str, term: Formula) -> str:
        """Which option a term stands for, unless the term is a step's name, which says so."""
        return "" if self.known is None and isinstance(term, Ref) else self.notation.words(f" ({option})")


def _elided[Item](items: Sequence[Item]) -> list[Item | None]:
    """The items, with None in place of the middle of a long run."""
    return [*items[:4], None, *items[-2:]] if len(items) > MOST_TERMS else list(items)


def _shared_label(terms: Sequence[Formula]) -> str:
    label, *others = {term.label if isinstance(term, Given) else "" for term in terms}
    return "" if others else label


def _function_name(function: Formula) -> str:
    if isinstance(function, Log):
        return f"log{str(function.base).translate(_SUBSCRIPTS)}" if function.base else "ln"
    return "exp" if isinstance(function, Exp) else "Φ"
