"""Whatever is typed, a sheet is marked and drawn."""

from dataclasses import replace
from random import Random

import pytest

from classifier.engine.instance import Instance
from classifier.engine.kinds import CODES, kind_named
from classifier.engine.marking import mark
from classifier.engine.problem import Problem
from classifier.engine.scheme import Scheme
from classifier.sheets import Sheet, review_html, solution_html, student_html
from tests.engine.problems import MIXED_SETTINGS, TENNIS, TENNIS_SETTINGS, WEATHER

WILD = [
    *("0", "-0", "1", "1.0", "100%", "-1", "2", "1/3", "0.5", "sqrt(2)", "undefined", "<b>"),
    *("1e-30", "9" * 30, "exp(700)", "1e-1000", "9e999", "-2e500", "3e-99999999", "9e99999999"),
]


@pytest.mark.parametrize("code", CODES)
def test_wild_answers_are_marked_and_shown(code):
    data, settings = (TENNIS, TENNIS_SETTINGS) if kind_named(code).uses_dataset else (None, {})
    if code == "naive-bayes":
        data, settings = WEATHER, MIXED_SETTINGS
    worksheet = Instance.of(Problem(code, settings), data).worksheet
    for seed in range(40 if code == "naive-bayes" else 10):
        random = Random(seed)
        share = random.choice([0.3, 0.7, 1])
        answers = {
            s: random.choice(step.options or WILD)
            for s, step in worksheet.steps.items()
            if random.random() < share
        }
        problem = replace(Problem(code, settings), asked=tuple(answers))
        marks = mark(worksheet, problem, Scheme(), answers)
        assert list(marks.steps) == list(answers)
        assert 0 <= marks.score <= 1
        sheet = Sheet(worksheet, problem, answers=answers, marks=marks, hints=dict.fromkeys(answers, 3))
        for page in (student_html(sheet, hints=True), review_html(sheet), solution_html(sheet)):
            assert 'value="<b>"' not in page
