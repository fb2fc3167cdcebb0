"""Which values a typed number stands for."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from ..formula import Quotient, Span
from ..numbers import WIDE, Number, real
from ..reading import Form, Reading
from ..worksheet import Quantity, Step, Worksheet

_CLOSE = Decimal("0.001")
# The last digits of a Decimal are noise, so each edge moves by this much to the side that it belongs on.
_NOISE = Decimal("1e-12")
_LOW, _HIGH = 1 - _NOISE, 1 + _NOISE
_HALF = Decimal("0.5")


@dataclass(frozen=True, slots=True)
class Window:
    """The values that agree with an answer; and those of which it is a rounding with too few figures."""

    precise: Span
    rounded: Span  # the part of `precise` that rounding reaches
    imprecise: Span | None = None

    @classmethod
    def of(cls, span: Span) -> Window:
        return cls(span, span)


def window(reading: Reading, value: Number, step: Step, worksheet: Worksheet, figures: int) -> Window:
    """Call it within the WIDE context."""
    size = abs(real(value))
    if not size or _must_be_exact(reading, step, worksheet):
        return Window.of(_signed(value, size * _LOW, size * _HIGH))
    close = size / (1 + _CLOSE) * _LOW, size / (1 - _CLOSE) * _HIGH
    precise, rounded, imprecise = close, close, None
    if reading.decimal is not None:
        _, digits, exponent = reading.decimal.as_tuple()
        needed = len(size.normalize().as_tuple().digits)
        # Zeros that end a whole number may only be holding places.
        fewest = needed if exponent == 0 else len(digits)
        if len(digits) >= figures:
            below, halfway, above = _edges(size, max(needed, figures))
            if int(exponent) < 0 and len(digits) > max(needed, figures):
                above = halfway  # 0.670 may be 2/3 rounded and padded, but 12.0 is not 12.8 cut off.
            precise, rounded = hull(close, (below, above)), (below, halfway)
        if fewest < figures or step.leeway:
            below, halfway, above = _edges(size, fewest)
            imprecise = _signed(value, below, above if fewest > 1 else halfway)
    if step.leeway and isinstance(leeway := step.leeway.evaluate(worksheet.key), Fraction | Decimal):
        precise = rounded = max(precise[0], size - real(leeway)), min(precise[1], size + real(leeway))
    return Window(_signed(value, *precise), _signed(value, *rounded), imprecise)


def hull(a: Span, b: Span | None) -> Span:
    return a if b is None else (min(a[0], b[0]), max(a[1], b[1]))


def widened(span: Span, share: Decimal = _NOISE) -> Span:
    return span[0] - abs(span[0]) * share, span[1] + abs(span[1]) * share


def overlap(a: Span, b: Span) -> Span | None:
    if a[1] < b[0] or b[1] < a[0]:
        return None
    low, high = max(a[0], b[0]), min(a[1], b[1])
    return (low, high) if low <= high else None


def in_range(value: Number, quantity: Quantity) -> bool:
    match quantity:
        case Quantity.PROBABILITY:
            return 0 <= value <= 1
        case Quantity.POSITIVE:
            return value > 0
        case Quantity.COUNT:
            return value >= 0 and value == WIDE.to_integral(real(value))
        case Quantity.NON_NEGATIVE:
            return value >= 0
    return True


def _must_be_exact(reading: Reading, step: Step, worksheet: Worksheet) -> bool:
    """A count must be; and a plain fraction given for a ratio of counts."""
    if step.quantity is Quantity.COUNT:
        return True
    return (
        reading.form is Form.FRACTION
        and step.quantity is Quantity.PROBABILITY
        and isinstance(step.formula, Quotient)
        and isinstance(worksheet.key(step.slot), Fraction)
        and all(worksheet.steps[slot].quantity is Quantity.COUNT for slot in step.formula.refs())
    )


def _edges(size: Decimal, figures: int) -> tuple[Decimal, Decimal, Decimal]:
    """The least and greatest size that round to this one, and the greatest that is cut off to it."""
    unit = Decimal(1).scaleb(size.adjusted() - figures + 1)
    # Just below a power of ten the figures are ten times finer: 0.096 does not round to 0.10.
    below = unit / 10 if size == Decimal(1).scaleb(size.adjusted()) else unit
    return (size - below * _HALF) * _LOW, (size + unit * _HALF) * _LOW, (size + unit) * _LOW


def _signed(value: Number, low: Decimal, high: Decimal) -> Span:
    return (-high, -low) if value < 0 else (low, high)
