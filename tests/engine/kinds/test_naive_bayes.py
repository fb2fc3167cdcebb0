import math
from decimal import Decimal
from fractions import Fraction as F
from random import Random

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import BernoulliNB, CategoricalNB, GaussianNB, MultinomialNB

from classifier.engine.counting import tally
from classifier.engine.numbers import UNDEFINED
from classifier.engine.refusal import Refusal
from classifier.engine.table import Column, ColumnType, Table
from classifier.engine.tally import Frequencies, Tally
from tests.engine.problems import SIX_DAYS, TEMPERATURES, table_of
from tests.engine.textbooks import EXAMPLES
from tests.engine.trying import hand_in, solve

LOANS = Tally(
    "Decision",
    ("approve", "reject"),
    (5, 5),
    (
        Frequencies("Job", ("true", "false"), ((4, 2), (1, 3))),
        Frequencies("Deposit", ("low", "high"), ((2, 4), (3, 1))),
        Frequencies("Family", ("single", "couple", "children"), ((3, 1), (2, 2), (0, 2))),
    ),
)
APPLICANT = {"Job": "true", "Deposit": "high", "Family": "children"}


def values(worksheet, *names):
    return [worksheet.key_named(name) for name in names]


def test_tennis_with_and_without_smoothing():
    query = {"Sunny": "no", "Windy": "no"}
    names = "score(Tennis=yes)", "score(Tennis=no)", "posterior(Tennis=yes)", "posterior(Tennis=no)"
    assert values(solve(SIX_DAYS, query, smoothing="0"), *names, "alpha") == [0, F(1, 6), 0, 1, 6]
    assert values(solve(SIX_DAYS, query), *names) == [F(3, 50), F(4, 25), F(3, 11), F(8, 11)]


def test_smoothing_reverses_the_loan_decision():
    names = "score(Decision=approve)", "score(Decision=reject)", "prediction"
    assert values(solve(LOANS, APPLICANT, smoothing="0"), *names) == [0, F(2, 125), {"reject"}]
    smoothed = solve(LOANS, APPLICANT, prior="smoothed")
    assert values(smoothed, *names) == [F(20, 784), F(18, 784), {"approve"}]
    assert values(smoothed, *(f"smoothed-total({f}|Decision=reject)" for f in APPLICANT)) == [7, 7, 8]


def test_temperatures():
    sheet = solve(TEMPERATURES, {"Sunny": "no", "Temp": "20"}, ["Temp"])
    exact = "mean(Temp|Tennis=yes)", "variance(Temp|Tennis=yes)", "variance(Temp|Tennis=no)"
    assert values(sheet, *exact, "P(Sunny=no|Tennis=yes)") == [25, 100, F(175, 3), F(1, 5)]
    printed = {
        "density(Temp|Tennis=yes)": 0.03521,
        "density(Temp|Tennis=no)": 0.02880,
        "score(Tennis=yes)": 0.003521,
        "score(Tennis=no)": 0.01152,
        "posterior(Tennis=yes)": 0.2341,
    }
    assert list(map(float, values(sheet, *printed))) == pytest.approx(list(printed.values()), rel=3e-4)


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.origin)
def test_textbook_examples(example):
    sheet = solve(example.table, types=example.types, **example.settings)
    for name, expected in example.values.items():
        found = sheet.key_named(name)
        assert found is UNDEFINED if expected is None else math.isclose(found, expected, rel_tol=1e-9), name
    assert sheet.key("prediction") == (set(example.prediction) or UNDEFINED)


@pytest.mark.parametrize("seed", range(25))
def test_mixed_tables_agree_with_scikit_learn(seed):
    random = np.random.default_rng(seed)
    classes, k = random.integers(2, 6), random.choice([0.5, 1, 2])
    y = np.concatenate([np.tile(np.arange(classes), 3), random.integers(0, classes, random.integers(5, 400))])
    kinds = random.integers(0, 3, (len(y), 2))
    sizes = random.normal(y[:, None], 2, (len(y), 2)).round(random.choice([2, 17]))
    rows = [list(map(str, (*a, *b, c))) for a, b, c in zip(kinds, sizes, y, strict=True)]
    table = Table.from_rows("abxzy", rows, dict.fromkeys("xz", ColumnType.NUMERIC))
    sheet = solve(table, zip("abxz", rows[0], strict=False), smoothing=str(k), variance="population")

    seen = np.column_stack([np.unique(column, return_inverse=True)[1] for column in kinds.T])
    logs = (
        CategoricalNB(alpha=k).fit(seen, y).predict_joint_log_proba(seen[:1])
        + GaussianNB(var_smoothing=0).fit(sizes, y).predict_joint_log_proba(sizes[:1])
        - np.log(np.bincount(y) / len(y))
    )[0]
    for part, expected in (("log-score", logs), ("posterior", np.exp(logs) / np.exp(logs).sum())):
        assert [float(sheet.key_named(f"{part}(y={c})")) for c in range(classes)] == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(("name", "oracle"), [("multinomial", MultinomialNB), ("bernoulli", BernoulliNB)])
def test_text_agrees_with_scikit_learn(seed, name, oracle):
    random = Random(seed)
    words = ["free", "Free", "prize!", "lunch,", "meeting", "café", "CAFÉ", "now"]
    texts = [" ".join(random.choices(words, k=random.randint(1, 6))) for _ in range(13)]
    labels, query = list("abc" * 4), texts.pop() + " unheard"
    table = Table.from_rows(["Body", "y"], list(zip(texts, labels, strict=True)), {"Body": ColumnType.TEXT})
    sheet = solve(table, {"Body": query}, text_model=name)

    counter = CountVectorizer().fit(texts)
    expected = oracle().fit(counter.transform(texts), labels).predict_proba(counter.transform([query]))[0]
    assert [float(sheet.key_named(f"posterior(y={c})")) for c in "abc"] == pytest.approx(expected)
    assert "outside the vocabulary: unheard" in " ".join(sheet.conventions)


NOTES = table_of("Body,Spam; Free-FREE prize!,yes; free lunch?,no; Lunch at noon,no", Body="text")


def test_words_are_split_at_punctuation_compared_without_case_and_shown_as_first_written():
    sheet = solve(NOTES, {"Body": "fREE,LUNCH today"})
    # Five words in the vocabulary; three are used in spam and five elsewhere.
    names = "P(Body=Free|Spam=yes)", "P(Body=Free|Spam=no)", "P(Body=lunch|Spam=no)", "likelihood(Spam=yes)"
    assert values(sheet, *names) == [F(3, 8), F(2, 10), F(3, 10), F(3, 8) * F(1, 8)]


def test_texts_are_split_once_for_each_target():
    table = table_of("Body,Spam,Late; a a,yes,no; a b,no,no; b,no,yes", Body="text")
    words = tally(table, "Spam").features[0]
    assert tally(table, "Spam").features[0] is words
    # Classes stand as first seen: yes and no for Spam, no and yes for Late.
    assert (words.counts, tally(table, "Late").features[0].counts) == (((2, 1), (0, 2)), ((3, 0), (1, 1)))


@pytest.mark.parametrize(
    ("model", "key", "typed", "mistake"),
    [
        ("multinomial", F(3, 8) ** 2, "3/8", "repeats-counted-once"),
        ("bernoulli", F(2, 3) * F(1, 3) * F(2, 3) ** 3, "2/3", "absent-words-ignored"),
    ],
)
def test_each_text_models_own_mistake_is_named(model, key, typed, mistake):
    sheet, name = solve(NOTES, {"Body": "free free"}, text_model=model), "likelihood(Spam=yes)"
    assert sheet.key_named(name) == key
    assert mistake in hand_in(sheet, {name: typed})[0][name].mistakes


def test_a_missing_cell_leaves_only_its_own_feature():
    sheet = solve("a,x,y; u,1,p; ,3,p; v,,p; u,2,q; u,6,q; u,9,", {"a": "u", "x": "2"}, ["x"], smoothing="0")
    assert values(sheet, "P(y=p)", "P(a=u|y=p)", "mean(x|y=p)", "P(a=u)") == [F(3, 5), F(1, 2), 2, F(3, 4)]


def test_a_declared_value_counts_below_the_line_and_can_be_queried():
    a = Column.from_cells("a", ColumnType.CATEGORICAL, ["u", "u", "v"], declared="uvw")
    sheet = solve(Table((a, table_of("y; p; p; q").columns[0])), {"a": "w"})
    assert values(sheet, "P(a=w|y=p)", "P(a=u|y=p)") == [F(1, 5), F(3, 5)]
    assert "a can also be w" in " ".join(sheet.conventions)


def test_given_priors_replace_the_counts():
    sheet = solve(SIX_DAYS, {"Windy": "no"}, prior="given", priors=["0.9", "1/10"])
    assert sheet.key_named("posterior(Tennis=yes)") == F(9 * 3, 9 * 3 + 1 * 2)


def test_every_tied_class_is_right():
    assert solve("x,y; 1,p; 3,p; 5,q; 7,q", {"x": "4"}, ["x"]).key("prediction") == {"p", "q"}


def test_a_query_a_thousand_deviations_out_still_normalises():
    sheet = solve("x,y; -1,p; 0,p; 1,p; -0.999,q; 0.001,q; 1.001,q", {"x": "1000"}, ["x"])
    log_odds = (1000**2 - 999.999**2) / 2
    assert sheet.key_named("score(y=p)") < Decimal("1e-200000")
    assert float(sheet.key_named("posterior(y=q)")) == pytest.approx(1 / (1 + math.exp(-log_odds)))


def test_two_thousand_features_still_normalise():
    names = [f"f{n}" for n in range(2000)]
    table = Table.from_rows([*names, "y"], [["u"] * 2000 + ["p"], ["v"] * 2000 + ["q"]])
    assert solve(table, dict.fromkeys(names, "u")).key_named("posterior(y=q)") == F(1, 2**2000 + 1)


@pytest.mark.parametrize(
    ("table", "query", "settings", "named"),
    [
        ("x,y; 1,p; 1,p; 2,q; 3,q", {"x": "1"}, {}, "“x” has zero variance in class y=p"),
        ("x,y; 1,p; 2,q; 3,q", {"x": "1"}, {}, "“x” has only one value in class y=p"),
        ("x,y; 1,p; 2,p; 2,q; 3,q", {"x": "warm"}, {}, "“x” is numeric"),
        ("x,y; 1,p; 2,p; 2,q; 3,q", {"x": "1e12"}, {}, "too far from class y=p"),
        ("a,y; u,p; v,q", {"a": "w"}, {}, "“w” is not a value of “a”"),
        ("a,y; ,p; v,q", {"a": "v"}, {"smoothing": "0"}, "“a” has no values in class y=p"),
        ("a,y; u,p; v,p", {"a": "u"}, {}, "at least two classes"),
        ("a,y; u,p; v,q", {"b": "u"}, {}, "no column “b”"),
        ("a,y; u,p; v,q", {"y": "p"}, {}, "is the class column"),
        ("a,y; u,p; v,q", {}, {"smoothing": "-1"}, "cannot be negative"),
        ("a,y; u,p; v,q", {}, {"prior": "given", "priors": ["0.5", "0.6"]}, "adding up to 1"),
    ],
)
def test_refusals_name_the_cause(table, query, settings, named):
    with pytest.raises(Refusal, match=named):
        solve(table, query, ["x"], **settings)
