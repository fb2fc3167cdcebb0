from fractions import Fraction as F

import pytest

from classifier.engine.refusal import Refusal
from tests.engine.trying import marks_for, variants_of, worksheet_of

VERDICTS = ("independent(R,B)", "independent(R,B|Y)", "independent(R,B|¬Y)")


def grid_of(side, r, b, rb, y, ry, by, rby):
    regions = {"RBY": rby, "RB": rb - rby, "RY": ry - rby, "BY": by - rby}
    regions |= {"R": r - rb - ry + rby, "B": b - rb - by + rby, "Y": y - ry - by + rby}
    cells = [letters for letters, count in regions.items() for _ in range(count)]
    cells += [""] * (side * side - len(cells))
    return [cells[at : at + side] for at in range(0, len(cells), side)]


def by_enumeration(grid):
    cells = [cell for row in grid for cell in row]

    def independent(space):
        def p(*events):
            return F(sum(all(event in cell for event in events) for cell in space), len(space))

        return p("R", "B") == p("R") * p("B")

    return tuple(
        map(independent, (cells, [c for c in cells if "Y" in c], [c for c in cells if "Y" not in c]))
    )


@pytest.mark.parametrize(
    ("counts", "outright", "given"),
    [
        ((6, 12, 12, 4, 9, 3, 3, 1), "yes", "yes"),
        ((6, 12, 12, 4, 11, 3, 3, 1), "yes", "no"),
        ((6, 13, 13, 4, 9, 3, 3, 1), "no", "yes"),
        ((6, 13, 13, 4, 11, 3, 3, 1), "no", "no"),
        ((7, 16, 18, 6, 12, 4, 6, 2), "no", "yes"),
    ],
)
def test_the_lecture_grids(counts, outright, given):
    key = worksheet_of("independence", grid=grid_of(*counts)).key_named
    assert (key("independent(R,B)"), key("independent(R,B|Y)")) == ({outright}, {given})


def test_the_example_is_independent_given_an_event_but_not_given_the_variable():
    key = worksheet_of("independence").key_named
    events = ("all", "R", "B", "R∧B", "Y", "R∧Y", "B∧Y", "R∧B∧Y")
    assert [key(f"count({event})") for event in events] == [49, 16, 18, 6, 12, 4, 6, 2]
    assert (key("P(R)"), key("P(R|B)")) == (F(16, 49), F(6, 18))
    assert (key("P(R∧B|¬Y)"), key("P(R|¬Y)×P(B|¬Y)")) == (F(4, 37), F(144, 1369))
    assert key("independent(R,B|variable Y)") == {"no"}


@pytest.mark.parametrize(
    ("aim", "wanted"),
    [
        ("only-given-y", (False, True, False)),
        ("only-outright", (True, False)),
        ("both", (True, True)),
        ("neither", (False, False)),
    ],
)
def test_aimed_variants_have_their_verdicts_by_enumeration(aim, wanted):
    for variant in variants_of("independence", 12, aims=(aim,)):
        found = by_enumeration(variant.settings["grid"])
        assert found[: len(wanted)] == wanted
        assert tuple(variant.worksheet.key_named(name) == {"yes"} for name in VERDICTS) == found


def test_no_verdict_is_foregone():
    verdicts = [by_enumeration(variant.settings["grid"]) for variant in variants_of("independence", 60)]
    assert all(10 <= sum(column) <= 50 for column in zip(*verdicts, strict=True))


def test_two_figures_do_not_tell_close_values_apart():
    worksheet = worksheet_of("independence")
    marks = marks_for(worksheet, "independence", {"P(R)": "0.33", "P(R|B)": "0.3333"})
    assert [mark.verdict for mark in marks.values()] == ["imprecise", "correct"]


def test_the_figures_asked_for_do_not_give_the_verdict_away():
    sheets = (
        worksheet_of("independence"),
        worksheet_of("independence", grid=grid_of(6, 12, 12, 4, 9, 3, 3, 1)),
    )
    assert len({tuple(step.figures for step in sheet.steps.values()) for sheet in sheets}) == 1


def test_a_verdict_follows_from_a_miscount():
    answers = {"count(R∧B∧Y)": "3", "P(R∧B|Y)": "3/12", "P(R|Y)×P(B|Y)": "1/6", "independent(R,B|Y)": "no"}
    marks = marks_for(worksheet_of("independence"), "independence", answers)
    assert [mark.verdict for mark in marks.values()] == [
        "wrong",
        "follow-through",
        "correct",
        "follow-through",
    ]


@pytest.mark.parametrize("both", ["0.1667", "0.1666", "1/6"])
def test_rounding_is_no_ground_for_the_wrong_verdict(both):
    answers = {"P(R|Y)": "0.3333", "P(B|Y)": "0.5", "P(R∧B|Y)": both, "P(R|Y)×P(B|Y)": "0.16665"}
    marks = marks_for(worksheet_of("independence"), "independence", {**answers, "independent(R,B|Y)": "no"})
    assert marks["independent(R,B|Y)"].verdict == "wrong"


@pytest.mark.parametrize(
    "grid",
    [[], [["R", "B"], ["Y"]], [["R", "B"], ["Y", "Q"]], [["R", "B"], ["", ""]], [["R", "B", "Y"]] * 11],
)
def test_a_bad_grid_is_refused(grid):
    with pytest.raises(Refusal) as refusal:
        worksheet_of("independence", grid=grid)
    assert refusal.value.field == "grid"
