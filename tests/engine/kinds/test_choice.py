import pytest

from classifier.engine.problem import Problem
from classifier.engine.refusal import Refusal
from tests.engine.trying import marks_for, variants_of, worksheet_of

TERMS = {
    "question": "Which of these also mean “feature”?",
    "options": "Attribute\nLabel // That is what is predicted.\n\n"
    "Independent variable\nInstance\nModel\nP(a, b)",
    "right": "Attribute\r\nIndependent  variable",
    "several": True,
}
RIGHT = {"Attribute", "Independent variable"}


def marked(typed, **changes):
    return marks_for(worksheet_of("choice", **TERMS | changes), "choice", {"answer": typed})["answer"]


def test_only_exactly_the_right_ticks_earn_the_mark():
    assert marked("Independent variable\nAttribute").credit == 1
    assert marked("Attribute").mistakes == ("option-missed",)
    assert marked("Attribute\nIndependent variable\nP(a, b)").credit == 0


def test_choosing_one_takes_any_right_option_and_explains_a_wrong_one():
    assert marked("Attribute", several=False).credit == 1
    assert "That is what is predicted." in marked("Label", several=False).feedback


@pytest.mark.parametrize(("several", "counts"), [(True, {1, 2}), (False, {1})])
def test_a_selection_has_right_and_wrong_options(several, counts):
    sheets = [v.worksheet for v in variants_of("choice", 30, **TERMS | {"several": several, "shown": 4})]
    for sheet in sheets:
        options = sheet.steps["answer"].options
        assert len(options) == 4 and sheet.key("answer") == RIGHT & set(options)
    assert {len(sheet.key("answer")) for sheet in sheets} == counts
    assert {sheet.steps["answer"].options[0] in RIGHT for sheet in sheets} == {True, False}


def test_a_corrected_key_applies_to_the_options_that_a_student_saw():
    [variant] = variants_of("choice", 1, variation="order", **TERMS)
    regraded = variant.under(Problem("choice", TERMS | {"right": "Attribute"})).worksheet
    assert regraded.steps["answer"].options == variant.worksheet.steps["answer"].options
    assert regraded.key("answer") == {"Attribute"}


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("question", " "),
        ("options", "Attribute"),
        ("options", "Attribute\nAttribute"),
        ("options", "Attribute\n" + "x" * 201),
        ("right", ""),
        ("right", "Atribute"),
        ("order", ["2", "4"]),
        ("order", ["1", "9"]),
        ("shown", 1),
    ],
)
def test_bad_settings_are_refused_by_field(field, value):
    with pytest.raises(Refusal) as refusal:
        worksheet_of("choice", **TERMS | {field: value})
    assert refusal.value.field == field
