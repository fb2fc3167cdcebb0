"""A rough test, in floats, by which a variation passes over numbers that a mistake would match."""

import math
from fractions import Fraction

_HUGE = 1e100


def rough(number: Fraction | float) -> float:
    """Capped, so that its square is a float too."""
    try:
        near = float(number)
    except OverflowError:
        near = math.inf if number > 0 else -math.inf
    return near if -_HUGE < near < _HUGE else math.copysign(_HUGE, near)


def reads_as(wrong: float, right: float, margin: float = 0) -> bool:
    """At two figures, rounded or cut off; or within this share, which rounding on the way may add."""
    if right < 1e-300 or abs(wrong - right) <= margin * right:
        return True
    if wrong > 2 * right:
        return False
    scale = 10 ** (1 - math.floor(math.log10(right)))
    wrongs, rights = ({math.floor(x * scale + up + 1e-9) for up in (0, 0.5)} for x in (wrong, right))
    return not wrongs.isdisjoint(rights)
