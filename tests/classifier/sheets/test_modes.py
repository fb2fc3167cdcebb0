from dataclasses import replace
from fractions import Fraction
from functools import partial

import pytest
from django.http import QueryDict

from classifier import sheets
from classifier.engine.marking import mark, unreadable
from classifier.engine.scheme import Scheme
from tests.classifier.sheets.builders import ASKED, Page, marks_of, small_sheet, small_worksheet

MODES = [
    partial(sheets.student_html, hints=True, check=True),
    sheets.solution_html,
    sheets.review_html,
    sheets.preview_html,
    sheets.paper_html,
    partial(sheets.paper_html, key=True),
]


def student(sheet, **options):
    return Page(sheets.student_html(sheet, **options))


def test_asked_steps_are_blanks_given_ones_are_shown_and_the_rest_are_absent():
    page = student(small_sheet(asked=("p0", "best"), given=("p1",)))
    assert [field["name"] for field in page.all("input")] == ["p0", "best", "best"]
    assert "2/7 ≈ 0.2857" in page.text
    assert "Count" not in page.text.replace("Counts must", "") and "Totals" not in page.text


def test_the_rules_shown_are_the_schemes():
    scheme = Scheme(figures=3, arithmetic=False, weights={"p0": Fraction(2)})
    text = student(small_sheet(scheme=scheme)).text
    assert all(rule in text for rule in scheme.rules())
    assert "P(Play=yes) counts 2" in text


def test_the_rules_ask_for_the_figures_that_the_steps_need():
    worksheet = small_worksheet()
    worksheet.steps["p0"] = worksheet.steps["p0"]._replace(figures=4)
    assert "at least 4 significant" in student(small_sheet(asked=("n0", "p0"), worksheet=worksheet)).text
    assert "significant" not in student(small_sheet(asked=("best",))).text


def test_enter_cannot_press_a_hint_button():
    first, *others = student(small_sheet(), hints=True).all("button")
    assert "disabled" in first and others


def test_a_mark_is_a_word_and_follow_through_names_its_step():
    sheet = small_sheet(asked=("n0", "n1", "p0"), answers={"n0": "4", "n1": "2", "p0": "4/6"})
    page = student(replace(sheet, marks=mark(sheet.worksheet, sheet.problem, sheet.scheme, sheet.answers)))
    assert "✗ wrong" in page.text and "↳ follow-through" in page.text
    assert "from your count(Play=yes) = 4" in page.text
    assert "Marked: 1 correct, 1 follow-through, 1 wrong." in page.text
    assert page.by_id("blank-n0")["aria-describedby"] == "under-n0 note-n0"


def test_an_answer_changed_since_it_was_marked_has_no_mark():
    sheet = small_sheet(answers={"n0": "5"}, marked={"n0": "4"}, marks=marks_of(n0=("wrong",)))
    assert "wrong" not in student(sheet).text


def test_an_unreadable_answer_is_named_and_kept():
    answers = {"n0": "5", "p0": "5/", "best": "yes"}
    errors = unreadable(small_worksheet(), Scheme(), answers)
    page = student(small_sheet(answers=answers, errors=errors))
    assert list(errors) == ["p0"] and errors["p0"] in page.text
    assert (page.by_id("blank-p0")["value"], page.by_id("blank-p0")["aria-invalid"]) == ("5/", "true")


def test_hints_show_their_cost_first_and_only_those_taken():
    sheet = small_sheet(asked=("p0",), scheme=Scheme(hint_cost=Fraction(1, 4)), hints={"p0": 1})
    text = student(sheet, hints=True).text
    assert "A share of the rows." in text and "Show the formula (−25%)" in text
    assert "count(Play=yes)" not in text


def test_a_hint_puts_in_the_students_own_values():
    sheet = small_sheet(answers={"n0": "41", "n1": "17"}, hints={"p0": 3})
    assert "where rows = 41 + 17" in student(sheet).text


def test_a_hint_names_the_blanks_that_it_still_needs():
    assert "First work out count(Play=no)." in student(small_sheet(answers={"n0": "4"}, hints={"p0": 3})).text


def test_the_form_reads_back():
    post = QueryDict("n0=+5+&p0=5/7&best=no&sure=no&sure=yes&sure=other&total=7&p1=" + "1" * 999)
    answers = sheets.answers_from(post, small_sheet())
    assert answers == {"n0": "5", "n1": "", "p0": "5/7", "p1": "1" * 201, "best": "no", "sure": "yes\nno"}
    ticked = [
        field["value"] for field in student(small_sheet(answers=answers)).all("input") if "checked" in field
    ]
    assert ticked == ["no", "yes", "no"]


def test_the_solution_works_hidden_steps_too_and_names_the_rows():
    page = Page(sheets.solution_html(small_sheet(asked=("p1",), answers={"p1": "0.31"})))
    assert page.by_id("step-n1")["data-counted"] == "2 6"
    assert "rows = count(Play=yes) + count(Play=no) = 5 + 2 = 7" in page.text
    assert "0.2857" in page.text and "Your answer 0.31" in page.text


def test_review_sets_the_answer_beside_the_key():
    marks = marks_of(p0=("wrong", ("complement",), "That is 1 − p.", (), "2/7 ≈ 0.2857"))
    sheet = small_sheet(asked=("p0",), answers={"p0": "2/7"}, marks=marks, hints={"p0": 2})
    text = Page(sheets.review_html(sheet, {"p0": "Override"})).text
    assert "Typed 2/7 read as 0.2857 Key 5/7 ≈ 0.7143 ✗ wrong 2 hints" in text
    assert "That is 1 − p. complement Override" in text


def test_the_preview_reads_back():
    sheet = small_sheet(asked=("p0",), given=("n0",))
    post = QueryDict(mutable=True)
    post.update(
        {f["name"]: f["value"] for f in Page(sheets.preview_html(sheet)).all("input") if "checked" in f}
    )
    assert sheets.roles_from(post, sheet.worksheet, sheet.problem) == (("p0",), ("n0",))
    changed = QueryDict("_role-p0=hide&_role-total=ask")
    assert sheets.roles_from(changed, sheet.worksheet, sheet.problem) == (("total",), ("n0",))


def test_paper_has_the_key_only_when_asked():
    assert "0.7143" not in sheets.paper_html(small_sheet())
    assert "0.7143" in sheets.paper_html(small_sheet(), key=True)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("text", ['"><script>x</script>', "$x$", "a|b=c", "{{1}}&amp;'"])
def test_users_text_stays_text(mode, text):
    def page(word):
        sheet = small_sheet(
            worksheet=small_worksheet(word, word + "1", word + "2"),
            answers={"n0": word, "best": word + "1"},
            marks=marks_of(n0=("wrong", (), word, (), word + "!")),
            hints=dict.fromkeys(ASKED, 3),
            prompt=word,
        )
        return Page(str(mode(sheet)).replace("<wbr>", ""))

    plain, awkward = page("WORD"), page(text)
    assert [(tag, list(attrs)) for tag, attrs in awkward.tags] == [(tag, list(a)) for tag, a in plain.tags]
    assert awkward.text == plain.text.replace("WORD", text)


def test_the_echo_says_how_text_is_read(client):
    assert client.get("/echo/", {"text": "3/7"}).json() == {"readable": True, "echo": "3/7 ≈ 0.4286"}
    assert not client.get("/echo/", {"text": "1+2", "arithmetic": "no"}).json()["readable"]
