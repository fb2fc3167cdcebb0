from fractions import Fraction

import pytest

from tests.engine.trying import Trial, fractions

tables = Trial("joint-table")
CHANCES = [["", "A", "B"], ["T", "0.1", "0.2"], ["F", "0.3", "0.1"], ["?", "0", "0.3"]]


def test_the_product_sum_and_normalisation_rules():
    key = tables.key()
    names = ["P(Y=A)", "P(X=T)", "P(X=T,Y=A)", "P(X=T|Y=A)", *(f"P(Y={y}|X=T)" for y in "ABC")]
    assert [key[name] for name in names] == fractions("7/18 9/18 4/18 4/7 4/9 2/9 3/9")
    assert key["alpha(X=T)"] == 2


@pytest.mark.parametrize(("own", "scale"), [({}, 1), ({"table": CHANCES}, 20)])
def test_agrees_with_counting_cases(own, scale):
    for case in tables.variants(**own):
        (_, *columns), *rows = case["table"]
        cases = [
            {f"X={x}", f"Y={y}"}
            for x, *entries in rows
            for y, entry in zip(columns, entries, strict=True)
            for _ in range(int(scale * Fraction(entry)))
        ]
        for name, value in tables.key(**case).items():
            if name.startswith("P("):
                event, _, given = name[2:-1].partition("|")
                among = [one for one in cases if not given or given in one]
                assert value == Fraction(sum(set(event.split(",")) <= one for one in among), len(among))


@pytest.mark.parametrize(
    ("name", "typed", "code"),
    [
        ("P(X=T|Y=A)", "4/9", "inverse-conditional"),
        ("P(X=T|Y=A)", "4/18", "joint-for-conditional"),
        ("P(X=T,Y=A)", "4/7", "conditional-for-joint"),
        ("P(X=T,Y=A)", "7/36", "marginals-multiplied"),
        ("P(Y=A)", "4/18", "cell-for-marginal"),
    ],
)
def test_mistakes_are_named(name, typed, code):
    assert code in tables.mistakes(name, typed)


def test_a_wrong_total_follows_through_by_counts_or_by_probabilities():
    for answers in ({"count(Y=A)": "8", "P(X=T|Y=A)": "4/8"}, {"P(Y=A)": "8/18", "P(X=T|Y=A)": "4/8"}):
        assert tables.verdicts(answers) == ["wrong", "follow-through"]


def test_independent_variables_are_a_flaw():
    sheet = tables.sheet(table=[["", "A", "B"], ["T", "1", "2"], ["F", "2", "4"]])
    assert "independent" in tables.kind.flaws(sheet)


@pytest.mark.parametrize(
    ("field", "rows", "words"),
    [
        ("table", [["T", "1", "-2"], ["F", "1", "1"]], "X = T, Y = B must lie between"),
        ("table", [["T", "0.1", "0.2"], ["F", "0.3", "0.3"]], "add up to 0.9"),
        ("table", [["T", "0", "0"], ["F", "0", "0"]], "Every count is 0"),
        ("table", [["T", "1", "2"], ["T", "1", "1"]], "twice"),
        ("given_column", [["T", "0", "2"], ["F", "0", "1"]], "never happens"),
        ("given_row", [["U", "1", "2"], ["F", "1", "1"]], "not one of U, F"),
    ],
)
def test_refusals(field, rows, words):
    assert tables.refuses(field, words, table=[["", "A", "B"], *rows])
