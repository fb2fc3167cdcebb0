"""Independence and conditional independence of two events, on a grid of equally likely outcomes."""

from ...fields import Field, FieldType
from ...kind import Aim, Kind, Preset, Variation
from .grid import EVENTS, LARGEST_SIDE
from .shading import PATTERNS, Pattern, shadings
from .steps import MISTAKES, build

_EXAMPLE = """
    R  R  R   R   -  -  -
    R  R  RB  RB  B  B  -
    R  R  RB  RB  B  B  -
    -  RY RBY BY  BY B  -
    -  RY RBY BY  BY B  -
    -  Y  Y   Y   Y  B  B
    -  -  -   -   -  -  -
"""


def _aim(pattern: Pattern) -> Aim:
    return Aim(pattern.title, lambda settings, data, worksheet: pattern.describes(worksheet))


KIND = Kind(
    code="independence",
    title="Independence on a grid",
    summary="Count shaded cells to decide whether two events are independent, outright and given a third.",
    fields=(
        Field(
            "grid",
            "Grid of outcomes",
            FieldType.GRID,
            [[cell.strip("-") for cell in line.split()] for line in _EXAMPLE.strip().splitlines()],
            f"Each cell is one outcome, in any or none of the events. At most {LARGEST_SIDE} cells a side.",
            choices=tuple((event, f"Event {event}") for event in EVENTS),
        ),
    ),
    build=build,
    presets={
        "given-y": Preset("Outright and given Y", frozenset({"all", "all-verdict", "y", "y-verdict"})),
        "outright": Preset("Outright only", frozenset({"all", "all-verdict", "conditional"})),
        "variable": Preset(
            "Outright, given Y and given ¬Y",
            frozenset({"all", "all-verdict", "y", "y-verdict", "not-y", "not-y-verdict", "variable"}),
        ),
        "verdicts": Preset(
            "The verdicts only", frozenset({"all-verdict", "y-verdict", "not-y-verdict", "variable"})
        ),
    },
    mistakes=MISTAKES,
    variations={"shading": Variation("A different shading of a grid of this size", shadings)},
    aims={code: _aim(pattern) for code, pattern in PATTERNS.items()},
)
