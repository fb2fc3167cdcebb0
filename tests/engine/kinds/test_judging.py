from fractions import Fraction as F

import pytest
from sklearn import metrics

from classifier.engine.numbers import UNDEFINED
from tests.engine.trying import Trial, variants_of

judging = Trial("judging")
THREE = [["", "a", "b", "c"], ["a", "7", "1", "2"], ["b", "3", "8", "1"], ["c", "0", "2", "6"]]


def two(*counts):
    a, b, c, d = map(str, counts)
    return [["", "spam", "genuine"], ["spam", a, b], ["genuine", c, d]]


@pytest.mark.parametrize("show", ["rows", "counts"])
def test_the_example(show):
    key = judging.sheet(show=show).key_named
    names = ("accuracy", "precision", "recall", "specificity", "error-rate", "F1")
    assert list(map(key, names)) == [F(15, 20), F(6, 9), F(6, 8), F(9, 12), F(5, 20), F(12, 17)]


@pytest.mark.parametrize(("settings", "positive"), [({}, "spam"), ({"matrix": THREE, "positive": "b"}, "b")])
def test_variants_agree_with_scikit_learn(settings, positive):
    for variant in variants_of("judging", 8, **settings):
        sheet = variant.worksheet
        actual, predicted = zip(*sheet.table.rows(), strict=True)
        scores = metrics.precision_recall_fscore_support(
            actual, predicted, labels=[positive], average="macro"
        )
        found = [float(sheet.key(slot)) for slot in ("accuracy", "precision", "recall", "f1")]
        assert found == pytest.approx([metrics.accuracy_score(actual, predicted), *scores[:3]])
        cells = metrics.confusion_matrix(actual, predicted, labels=sheet.classes).ravel().tolist()
        assert [sheet.key(slot) for slot, step in sheet.steps.items() if step.part == "cell"] == cells


def test_a_class_that_is_never_predicted_has_no_precision():
    key = judging.sheet(matrix=two(0, 2, 0, 18)).key
    assert [key(slot) for slot in ("accuracy", "precision", "recall", "f1")] == [F(9, 10), UNDEFINED, 0, 0]


def test_swapping_precision_and_recall_is_named():
    marks = judging.marks({"precision": "6/8", "recall": "6/9"})
    assert [mark.mistakes[0] for mark in marks.values()] == ["precision-recall-swapped"] * 2


def test_a_wrong_precision_follows_through():
    answers = {"precision": "0.5", "recall": "6/8", "F1": "0.6"}
    assert judging.verdicts(answers) == ["wrong", "correct", "follow-through"]


@pytest.mark.parametrize(
    ("settings", "field"),
    [
        ({"matrix": two(1, 2, 3, "0.5")}, "matrix"),
        ({"matrix": two(0, 0, 3, 4)}, "matrix"),
        ({"matrix": [["", "a", "b"], ["b", "1", "2"], ["a", "3", "4"]]}, "matrix"),
        ({"matrix": two(30, 30, 30, 30)}, "show"),
        ({"positive": "eggs"}, "positive"),
    ],
)
def test_bad_settings_are_refused_by_field(settings, field):
    assert judging.refusal(**settings)[0] == field
