"""Draws a worksheet's figures. Each module here registers its kind's with `@drawing.register`."""

import pkgutil
from collections.abc import Collection, Mapping
from functools import cache, singledispatch
from importlib import import_module

from markupsafe import Markup

from classifier.engine.formula import Value
from classifier.engine.worksheet import Figure, Worksheet

type Known = Mapping[str, Value]

_FRAME = Markup('<figure class="figure"><figcaption>{}</figcaption>{}</figure>')


@singledispatch
def drawing(figure: Figure, worksheet: Worksheet, known: Known, released: bool) -> Markup:
    """The inside of a figure, or nothing where `known` is too little to draw it.

    Before release `known` holds only given values and the student's own, which may be absurd,
    and a drawing must not call `worksheet.key`. After release it is the whole key.
    """
    raise TypeError(f"There is no drawing for {type(figure).__name__}.")


@singledispatch
def inputs(figure: Figure) -> tuple[tuple[str, ...], ...]:
    """For a figure that lets a student check their values: the sets of steps, any of which draws a part."""
    return ()


def draw(figure: Figure, worksheet: Worksheet, known: Known, released: bool) -> Markup:
    _load_drawings()
    inside = drawing(figure, worksheet, known, released)
    return _FRAME.format(figure.title, inside) if inside else Markup()


def checked_steps(figure: Figure, shown: Collection[str]) -> set[str]:
    """The steps, among those on a student's sheet, that are enough to draw some of a figure."""
    _load_drawings()
    return {slot for slots in inputs(figure) if all(slot in shown for slot in slots) for slot in slots}


@cache
def _load_drawings() -> None:
    for module in pkgutil.iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
