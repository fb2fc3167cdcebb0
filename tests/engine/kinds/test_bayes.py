"""Bayes' theorem from given probabilities and from data, and the full joint beside naïve Bayes."""

from fractions import Fraction as F
from itertools import product
from math import prod

import pytest
from sklearn.naive_bayes import CategoricalNB

from classifier.engine.counting import tally
from classifier.engine.numbers import UNDEFINED
from classifier.engine.refusal import Refusal
from classifier.engine.table import Table
from tests.engine.problems import TENNIS_SETTINGS, WEATHER, table_of
from tests.engine.trying import marks_for, variants_of, worksheet_of

LECTURE = table_of("Sunny,Windy,Tennis\nyes,no,yes\nyes,no,yes\nyes,yes,yes\nno,yes,no\nno,no,no\nno,yes,no")
# Russell and Norvig's figure 13.3, as 250 patients.
_PATIENTS = {"TTT": 27, "TFT": 3, "FTT": 18, "FFT": 2, "TTF": 4, "TFF": 16, "FTF": 36, "FFF": 144}
DENTIST = Table.from_rows(
    ("Toothache", "Catch", "Cavity"), [r for r, n in _PATIENTS.items() for _ in range(n)]
)
BOTH = [["Toothache", "T"], ["Catch", "T"]]
WINDY = [["Windy", "yes"]]
GIVEN = [["", "yes", "no"], ["Prior", "1/2", "1/2"], ["Windy=yes", "1/3", "2/3"]]
SEVERAL = [["", "a", "b", "c"], ["Prior", ".5", ".3", ".2"], ["x", ".1", ".6", ".5"], ["y", ".9", ".5", ".4"]]


def share_of_matching_rows(variant, label):
    case = tuple(value for _, value in variant.settings["query"])
    labels = [row[-1] for row in variant.data.rows() if row[:-1] == case]
    return F(labels.count(label), len(labels))


@pytest.mark.parametrize(
    "sheet",
    [
        lambda: worksheet_of("bayes-theorem", table=GIVEN),
        lambda: worksheet_of("bayes-from-data", LECTURE, query=WINDY),
        lambda: worksheet_of("bayes-from-data", tally(LECTURE, "Tennis"), query=WINDY),
    ],
)
def test_tennis_given_wind(sheet):
    names = ("likelihood(Tennis=yes)", "evidence", "alpha", "posterior(Tennis=yes)", "posterior(Tennis=no)")
    assert list(map(sheet().key_named, names)) == [F(1, 3), F(1, 2), 2, F(1, 3), F(2, 3)]


def test_given_probabilities_agree_with_enumerating_the_joint():
    for variant in variants_of("bayes-theorem", 15, table=SEVERAL, aims=("prior-overturns",)):
        priors, *rows = ([F(text) for text in line[1:]] for line in variant.settings["table"][1:])
        joint = {
            (c, seen): priors[c]
            * prod(row[c] if s else 1 - row[c] for row, s in zip(rows, seen, strict=True))
            for c, seen in product(range(3), product((True, False), repeat=2))
        }
        kept = [p for (_, seen), p in joint.items() if all(seen)]
        assert sum(joint.values()) == 1
        assert [variant.worksheet.key(f"posterior-c{c}") for c in (1, 2, 3)] == [p / sum(kept) for p in kept]
        likelihoods = [x * y for x, y in zip(*rows, strict=True)]
        assert likelihoods[kept.index(max(kept))] < max(likelihoods)


def test_a_chain_of_conditions_is_labelled_as_one():
    [exhibit] = worksheet_of("bayes-theorem", target="H", table=SEVERAL, relation="chain").exhibits
    assert [row[0] for row in exhibit.rows] == ["P(H)", "P(x | H)", "P(y | x, H)"]


def test_a_forgotten_prior_is_named_and_followed_through():
    answers = {"score(H=a)": "0.09", "score(H=b)": "0.09", "score(H=c)": "0.04", "alpha": "1/0.22"}
    marks = marks_for(worksheet_of("bayes-theorem", target="H", table=SEVERAL), "bayes-theorem", answers)
    assert (marks["score(H=a)"].mistakes[0], marks["alpha"].verdict) == ("prior-omitted", "follow-through")


@pytest.mark.parametrize(
    "table", [[], SEVERAL[:2], [SEVERAL[0], *SEVERAL[2:]], [*SEVERAL, ["z", "2", "0", "0"]]]
)
def test_a_bad_table_of_probabilities_is_refused(table):
    with pytest.raises(Refusal) as refusal:
        worksheet_of("bayes-theorem", table=table)
    assert refusal.value.field == "table"


@pytest.mark.parametrize(("query", "posterior"), [(BOTH[:1], F(3, 5)), (BOTH, F(27, 31))])
def test_the_dentist(query, posterior):
    assert worksheet_of("bayes-from-data", DENTIST, query=query).key_named("posterior(Cavity=T)") == posterior
    key = worksheet_of("full-joint", DENTIST, query=query).key_named
    assert key("full-posterior(Cavity=T)") == key("posterior(Cavity=T)") == posterior
    assert key("agree") == {"yes"}


def test_each_models_size():
    sheet = worksheet_of("full-joint", DENTIST, query=BOTH)
    assert [sheet.key(f"size-{slot}") for slot in ("cells", "full", "naive")] == [8, 7, 5]
    assert [sheet.key(f"growth-{slot}") for slot in ("cells", "full", "naive")] == [2048, 2047, 21]
    assert sheet.table is None and ("Toothache=T, Catch=T", "27", "4") in sheet.exhibits[0].rows


def test_where_no_row_matches_only_naive_bayes_has_an_answer():
    sheet = worksheet_of("full-joint", WEATHER, **TENNIS_SETTINGS)
    assert [sheet.key(f"size-{slot}") for slot in ("cells", "naive")] == [72, 13]
    assert sheet.key_named("full-posterior(Play=no)") is UNDEFINED
    assert sheet.key_named("posterior(Play=no)") == F(486, 611)
    marks = marks_for(sheet, "full-joint", {"full-posterior(Play=no)": "undefined", "agree": "undefined"})
    assert [mark.credit for mark in marks.values()] == [1, 1]


@pytest.mark.parametrize("variation", ["table", "rows", "query"])
def test_bayes_theorem_on_data_gives_the_share_of_matching_rows(variation):
    for variant in variants_of("bayes-from-data", 5, DENTIST, variation=variation, rows=30):
        assert variant.worksheet.key_named("posterior(Cavity=T)") == share_of_matching_rows(variant, "T")


@pytest.mark.parametrize("aim", ["agree", "differ", "predictions-differ"])
def test_aimed_comparisons_agree_with_counting_and_scikit_learn(aim):
    for variant in variants_of("full-joint", 5, DENTIST, aims=(aim,)):
        *features, labels = variant.data.columns
        rows = list(zip(*(feature.codes for feature in features), strict=True))
        case = [
            f.values.index(value) for f, (_, value) in zip(features, variant.settings["query"], strict=True)
        ]
        model = CategoricalNB(alpha=1e-12, min_categories=2).fit(rows, labels.codes)
        naive, full = model.predict_proba([case])[0][0], share_of_matching_rows(variant, "T")
        key = variant.worksheet.key_named
        assert (float(key("posterior(Cavity=T)")), key("full-posterior(Cavity=T)")) == (
            pytest.approx(naive),
            full,
        )
        assert (naive == pytest.approx(float(full))) == (aim == "agree")
        assert aim != "predictions-differ" or (naive - 0.5) * (full - 0.5) < 0


def test_an_unseen_case_can_be_aimed_at():
    for variant in variants_of("full-joint", 5, DENTIST, aims=("unseen",)):
        case = tuple(value for _, value in variant.settings["query"])
        assert case not in {row[:-1] for row in variant.data.rows()}
        assert variant.worksheet.key_named("posterior(Cavity=T)") is not UNDEFINED


def test_a_row_with_a_missing_cell_is_neither_shown_nor_counted():
    data = Table.from_rows(LECTURE.names, [*LECTURE.rows(), ("yes", None, "yes")])
    sheet = worksheet_of("bayes-from-data", data, query=WINDY)
    assert (sheet.table.size, sheet.key_named("P(Tennis=yes)")) == (6, F(1, 2))


@pytest.mark.parametrize(
    ("data", "query"),
    [
        (WEATHER, [["Degrees", "70"]]),
        (WEATHER, [["Wind", "gale"]]),
        (WEATHER, [["Play", "yes"]]),
        (WEATHER, [["Fog", "yes"]]),
        (tally(DENTIST, "Cavity"), BOTH),
    ],
)
def test_conditions_that_cannot_be_counted_are_refused(data, query):
    with pytest.raises(Refusal) as refusal:
        worksheet_of("bayes-from-data", data, query=query)
    assert refusal.value.field == "query"
