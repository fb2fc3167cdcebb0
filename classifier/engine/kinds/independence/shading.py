"""Random shadings. The verdicts are drawn first: shaded by chance, a grid is hardly ever independent."""

from collections.abc import Iterator
from functools import cache
from random import Random
from typing import NamedTuple

from ...data import Data
from ...fields import Settings
from ...kind import Case
from ...worksheet import Worksheet
from .grid import Counts, read_grid
from .steps import INSIDE, OUTSIDE, WHOLE

_TRIES = 40


class Pattern(NamedTuple):
    """Whether R and B are independent outright, given Y and given ¬Y. None is either."""

    title: str
    whole: bool | None
    inside: bool
    outside: bool | None = None

    def describes(self, worksheet: Worksheet) -> bool:
        wanted = {WHOLE: self.whole, INSIDE: self.inside, OUTSIDE: self.outside}
        return all(
            verdict is None or verdict == (worksheet.key(scope.verdict) == {"yes"})
            for scope, verdict in wanted.items()
        )


PATTERNS = {
    "only-given-y": Pattern("Independent only given Y", False, True, False),
    "only-outright": Pattern("Independent outright, but not given Y", True, False),
    "both": Pattern("Independent both outright and given Y", True, True),
    "neither": Pattern("Independent neither outright nor given Y", False, False),
    "given-variable": Pattern("Independent given Y and given ¬Y", None, True, True),
}


def shadings(settings: Settings, data: Data | None, aims: frozenset[str], random: Random) -> Iterator[Case]:
    grid = read_grid(settings["grid"])
    height, width = len(grid), len(grid[0])
    patterns = [pattern for code, pattern in PATTERNS.items() if code in aims or not aims]
    while True:
        inside, outside = _parts(height * width, random.choice(patterns), random)
        yield {**settings, "grid": _laid_out(inside, outside, height, width, random)}, None


def _parts(size: int, pattern: Pattern, random: Random) -> tuple[Counts, Counts]:
    """The counts inside and outside Y: to this pattern, if a few tries find it."""
    for _ in range(_TRIES):
        inside = _draw(random.randint(max(size // 5, 2), size // 2), pattern.inside, random)
        outside = _draw(size - inside.size, bool(pattern.outside), random)
        if pattern.whole:
            whole = _draw(size, True, random)
            rest = Counts(*(all_ - part for all_, part in zip(whole, inside, strict=True)))
            if min(rest.regions().values()) < 1:
                continue
            outside = rest
        if _is_independent(inside) == pattern.inside and (not pattern.outside or _is_independent(outside)):
            break
    return inside, outside


def _is_independent(counts: Counts) -> bool:
    return counts.both * counts.size == counts.r * counts.b


def _draw(size: int, independent: bool, random: Random) -> Counts:
    return random.choice(_near_independent(size, independent) or (Counts(size, 1, 1, 1),))


@cache
def _near_independent(size: int, exactly: bool) -> tuple[Counts, ...]:
    """Counts with no region empty, so near independence that the eye cannot tell."""
    near = (
        Counts(size, r, b, r * b // size + offset)
        for r in range(2, size * 3 // 4 + 1)
        for b in range(2, size * 3 // 4 + 1)
        for offset in (0, 1)
    )
    return tuple(c for c in near if _is_independent(c) == exactly and min(c.regions().values()) > 0)


def _laid_out(inside: Counts, outside: Counts, height: int, width: int, random: Random) -> list[list[str]]:
    """Each region as one run along a winding path, which is easier to count than scattered cells."""
    cells = [region for region, count in outside.regions().items() for _ in range(count)]
    cells += [region + "Y" for region, count in reversed(inside.regions().items()) for _ in range(count)]
    start = random.randrange(outside.regions()[""] + 1)
    cells = cells[start:] + cells[:start]
    down = random.random() < 0.5
    length = height if down else width
    lines = [cells[at : at + length][:: (-1) ** (at // length)] for at in range(0, len(cells), length)]
    rows = [list(row) for row in zip(*lines, strict=True)] if down else lines
    return rows[:: random.choice((1, -1))]
