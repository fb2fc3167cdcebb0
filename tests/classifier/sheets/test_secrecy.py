"""Nothing sent to a student before release gives a key value away, whatever is asked, given or hidden."""

import re
from dataclasses import replace
from random import Random

import pytest

from classifier.engine.hints import hints_for
from classifier.engine.kinds import all_kinds
from classifier.engine.problem import Problem
from classifier.engine.table import ColumnType, Table
from classifier.engine.worksheet import Worksheet
from classifier.sheets import Sheet, paper_html, solution_html, student_html
from tests.classifier.sheets.builders import CASE, WALKS, Page, bayes_sheet

OWN = "0.7654321"


def any_roles(worksheet, random, giving=True):
    shares = [random.random() + 0.1, random.random() * giving, random.random()]
    roles = {slot: random.choices("agh", shares)[0] for slot in worksheet.steps}
    asked, given = (tuple(slot for slot in roles if roles[slot] == role) for role in "ag")
    answers = {slot: OWN for slot in asked if random.random() < 0.7}
    return Sheet(worksheet, Problem("", {}, asked, given), answers=answers, hints=dict.fromkeys(asked, 3))


def example(kind):
    if kind.code == "naive-bayes":
        return bayes_sheet().worksheet
    if kind.uses_dataset:
        return kind.build(kind.complete({"query": CASE[:2]}), WALKS.select(["Sky", "Wind", "Walk"]))
    return kind.build(kind.complete({}), None)


each_kind = pytest.mark.parametrize("kind", all_kinds(), ids=lambda kind: kind.code)


@each_kind
def test_only_the_given_part_of_the_key_is_ever_read(kind, monkeypatch):
    worksheet, random = example(kind), Random(1)
    key = {slot: worksheet.key(slot) for slot in worksheet.steps}
    read = set()
    monkeypatch.setattr(Worksheet, "key", lambda self, slot: read.add(slot) or key[slot])
    for _ in range(8):
        sheet = any_roles(worksheet, random)
        read.clear()
        student_html(sheet, hints=True, check=True)
        paper_html(sheet)
        assert read == set(sheet.problem.given)


@each_kind
def test_a_hints_formula_holds_only_stated_numbers_and_the_students_own(kind):
    worksheet, random = example(kind), Random(2)
    stated = repr((worksheet.statement, worksheet.conventions, worksheet.exhibits))
    stated += repr([(step.name, step.place) for step in worksheet.steps.values()])
    allowed = {OWN, "0", "1", "2", *re.findall(r"\d+(?:\.\d+)?", stated)}
    for _ in range(8):
        html = student_html(any_roles(worksheet, random, giving=False))
        assert set(re.findall("<mn>(.*?)</mn>", html)) <= allowed


@pytest.mark.parametrize(
    "settings", [{}, {"smoothing": "0"}, {"prior": "smoothed", "logs": True}, {"show": "counts"}]
)
def test_the_working_looks_the_same_whatever_the_data(settings):
    random = Random(3)

    def working(table, seed):
        sheet = any_roles(bayes_sheet(data=table, settings=settings).worksheet, Random(seed), giving=False)
        # The chart shows the data's points, which the student has.
        html = student_html(replace(sheet, worksheet=replace(sheet.worksheet, figures=())), hints=True)
        return html.partition('class="sheet-working"')[2]

    for seed in range(8):
        extra = [
            (sky, wind, str(random.randrange(40)), random.choice(["yes", "no"]))
            for sky, wind, *_ in random.choices(WALKS.rows(), k=random.randint(1, 15))
        ]
        other = Table.from_rows(WALKS.names, WALKS.rows() + extra, {"Temp": ColumnType.NUMERIC})
        assert working(other, seed) == working(WALKS, seed) != ""


@pytest.mark.parametrize("model", ["multinomial", "bernoulli"])
def test_hints_about_words_hold_no_count(model):
    rows = [("win cash win win", "spam"), ("cash now", "spam"), ("lunch now", "ham"), ("win lunch", "ham")]
    mail = Table.from_rows(("Body", "Kind"), rows * 3, {"Body": ColumnType.TEXT})
    settings = {"query": [["Body", "win cash"]], "text_model": model}
    worksheet, random = bayes_sheet(data=mail, settings=settings).worksheet, Random(4)
    for _ in range(8):
        html = student_html(any_roles(worksheet, random, giving=False))
        assert set(re.findall("<mn>(.*?)</mn>", html)) <= {OWN, "1"}
    assert 'data-counted="1 2 5 6 9 10"' in solution_html(Sheet(worksheet, Problem("", {}, ("prediction",))))


@each_kind
def test_every_step_has_hints_in_rising_order(kind):
    worksheet = example(kind)
    problem = Problem("", {}, tuple(worksheet.steps))
    order = ["the idea", "the formula", "the rows", "your values"]
    for slot in worksheet.steps:
        hints = hints_for(worksheet, problem, slot)
        titles = [hint.title for hint in hints]
        assert titles[0] == "the idea" and titles == sorted(titles, key=order.index)
        assert all(hint.text or hint.formulas for hint in hints)


def test_a_count_is_hinted_at_in_words_and_columns():
    sheet = bayes_sheet("tables")
    _, rows = hints_for(
        sheet.worksheet, sheet.problem, sheet.worksheet.slots_by_name["count(Sky=sunny,Walk=no)"]
    )
    assert rows.text == "Look only at the rows where Walk = no. Count those where Sky = sunny."
    assert rows.columns == ("Walk", "Sky")


@each_kind
def test_no_blank_stands_before_one_that_it_rests_on(kind):
    worksheet = example(kind)
    for preset in kind.presets.values():
        page = Page(student_html(Sheet(worksheet, Problem("", {}, preset.slots(worksheet)))))
        order = list(dict.fromkeys(field["name"] for field in page.all("input")))
        assert sorted(order) == sorted(preset.slots(worksheet))
        for at, slot in enumerate(order):
            assert set(worksheet.leading_to([slot])).isdisjoint(order[at + 1 :]), slot
