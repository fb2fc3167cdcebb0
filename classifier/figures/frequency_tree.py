"""Natural frequencies: everyone split by group and by test result, as a tree and as a crowd of marks."""

from fractions import Fraction
from itertools import accumulate, pairwise

from django.template.loader import render_to_string
from markupsafe import Markup

from classifier.engine.kinds.base_rates import GROUPS, RESULTS, FrequencyTree
from classifier.engine.numbers import Number, written
from classifier.engine.worksheet import Worksheet
from classifier.engine.writing import number_text

from . import Known, drawing

_LEAVES = [f"{group}-{result}" for group in GROUPS for result in RESULTS]
_MOST_MARKS = 1000
_SLACK = Fraction(1, 50)


@drawing.register
def frequency_tree(figure: FrequencyTree, worksheet: Worksheet, known: Known, released: bool) -> Markup:
    sizes = {
        slot: size
        for slot in (*GROUPS, *_LEAVES)
        if isinstance(size := known.get(slot), Number) and 0 <= size <= figure.total
    }
    marks = figure.total if 1 < figure.total < _MOST_MARKS else _MOST_MARKS
    height = 20 if marks > 200 else 5
    context = {
        "figure": figure,
        "groups": list(zip(GROUPS, figure.groups, strict=True)),
        "results": RESULTS,
        "sizes": {slot: f"{int(x):,}" if x == int(x) else number_text(x) for slot, x in sizes.items()},
        "crowd": _crowd(sizes, figure.total, marks, height),
        "marks": marks,
        "each": written(Fraction(figure.total, marks)),
        "width": -(-marks // height),
        "height": height,
    }
    return Markup(render_to_string("figures/frequency_tree.html", context))


def _crowd(sizes: dict[str, Number], total: int, marks: int, height: int) -> dict[str, str]:
    """An SVG path of points for each leaf; nothing unless the known sizes account for everyone."""
    leaves: list[Fraction] = []
    for group in GROUPS:
        whole, positive, negative = (sizes.get(slot) for slot in (group, *(f"{group}-{r}" for r in RESULTS)))
        if negative is None and whole is not None and positive is not None:
            negative = _plain(whole) - _plain(positive)
        if positive is None or negative is None or negative < 0:
            return {}
        leaves += [_plain(positive), _plain(negative)]
    if abs(sum(leaves, Fraction()) / total - 1) > _SLACK:
        return {}
    ends = [round(end * marks / sum(leaves, Fraction())) for end in accumulate([Fraction(), *leaves])]
    return {
        slot: "".join(f"M{mark // height} {mark % height}h0" for mark in range(*span))
        for slot, span in zip(_LEAVES, pairwise(ends), strict=True)
    }


def _plain(x: Number) -> Fraction:
    """Through a float, since a student's 1e-999999 would make a vast fraction."""
    return x if isinstance(x, Fraction) else Fraction(float(x))
