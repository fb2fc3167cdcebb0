"""The grid of outcomes, the tree of natural frequencies and the confusion matrix."""

import re
from decimal import Decimal
from fractions import Fraction

import pytest

from classifier.engine.numbers import UNDEFINED
from tests.classifier.figures.builders import drawn
from tests.engine.trying import worksheet_of


def crowd_of(html):
    _, _, crowd = html.partition('class="crowd"')
    return {slot: path.count("M") for slot, path in re.findall(r'marks ([a-z-]+)"><path d="([^"]*)"', crowd)}


def test_each_cell_of_the_grid_is_lettered_as_well_as_shaded():
    html = drawn("independence", {}, grid=[["br", ""], ["Y", "RBY"]])
    cells = re.findall(r'<td data-events="(\w*)"><[^>]*>([^<]*)', html)
    assert [(events, "".join(text.split())) for events, text in cells] == [
        ("RB", "RB"),
        ("", "none"),
        ("Y", "Y"),
        ("RBY", "RBY"),
    ]


@pytest.mark.parametrize("method", ["frequencies", "probabilities"])
def test_the_crowd_is_drawn_to_scale(method):
    assert list(crowd_of(drawn("base-rates", method=method)).values()) == [9, 1, 89, 901]


def test_before_release_the_tree_holds_only_the_students_numbers():
    html = drawn("base-rates", {"affected": Fraction(250)})
    assert re.findall(r"<strong>([\d,]+)", html) == ["10,000", "250"] and not crowd_of(html)


def test_the_crowd_follows_the_students_numbers():
    sizes = {"affected": 1000, "affected-positive": 900, "unaffected": 9000, "unaffected-positive": 810}
    html = drawn("base-rates", {slot: Fraction(size) for slot, size in sizes.items()})
    assert list(crowd_of(html).values()) == [90, 10, 81, 819]


def test_the_confusion_matrix_holds_only_the_students_counts():
    html = drawn("judging", {"cell-1-1": Fraction(4), "cell-2-1": Fraction(1)})
    assert re.findall(r"<strong>(.)", html) == ["4", "?", "1", "?"]
    assert re.findall(r"--side: (\d+)", html) == ["100", "50"]


@pytest.mark.parametrize(
    "value", [UNDEFINED, Fraction(-3), Fraction(0), Decimal("1e9999"), Decimal("1e-9999")]
)
def test_absurd_answers_draw_nothing_to_scale(value):
    assert not crowd_of(drawn("base-rates", dict.fromkeys(worksheet_of("base-rates").steps, value)))
    assert not drawn("judging", dict.fromkeys(worksheet_of("judging").steps, value))


def test_authors_labels_stay_text():
    matrix = [["", "<b>", "x"], ["<b>", "1", "2"], ["x", "3", "4"]]
    for html in (drawn("base-rates", affected="<b>"), drawn("judging", matrix=matrix)):
        assert "&lt;b&gt;" in html and "<b>" not in html
