from random import Random

import pytest

from bayeslab.lab.address import MOST_ADDRESS, pack
from classifier.engine.table import ColumnType, Table
from classifier.models import Dataset
from tests.engine.problems import WEATHER, table_of
from tests.lab.builders import bench, change, panel, paste, posterior, state_of

HTMX = {"headers": {"HX-Request": "true", "HX-Trigger": "lab-controls"}}
PASTED = "Sky\tWalk\r\nsun\tyes\r\nsun\tyes\r\nsun\tno\r\nrain\tno\r\n"


def test_a_change_updates_the_posterior_and_the_address(owner, link):
    assert posterior(owner.get(link)) == ["79.5%", "20.5%"]
    live = change(owner, link, {"smoothing": "1"}, **HTMX)
    # 5/14 × 4/8 × 2/8 × 5/7 × 4/7 against 9/14 × 3/12 × 4/12 × 4/11 × 4/11
    assert posterior(live) == posterior(owner.get(live["HX-Replace-Url"])) == ["72.0%", "28.0%"]
    assert 'id="smoothing"' not in live.text
    assert change(owner, link, {"smoothing": "1"}).url == live["HX-Replace-Url"]


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        # No, then yes. Sunny's 3/5 and 2/9 are smoothed to 4/8 and 3/12.
        ({"prior": "smoothed"}, ["54.5%", "45.5%"]),  # 6/16 × 4/8 against 10/16 × 3/12
        ({"prior": "given", "priors": ["0.2", "0.8"]}, ["33.3%", "66.7%"]),
        ({"method": "m-estimate", "smoothing": "6"}, ["48.6%", "51.4%"]),  # 5 × 5/11 against 9 × 4/15
    ],
)
def test_the_conventions_change_the_posterior(cast, owner, tennis, rules, expected):
    link = bench(cast.course, dataset=tennis.pk, **{"q.Outlook": "sunny"})
    assert posterior(owner.get(change(owner, link, rules).url)) == expected


def test_a_link_remembers_that_it_is_projected(owner, link):
    assert "lab projected" not in owner.get(link).text
    assert "lab projected" in owner.get(change(owner, link, {"projected": "1"}).url).text


def test_edits_and_new_rows_live_in_the_address(cast, owner, tennis):
    link = bench(cast.course, dataset=tennis.pk, smoothing=0, **{"q.Outlook": "sunny"})
    edited = change(owner, link, {"cell-0-4": " YES ", "cell-1-4": "no"}).url
    assert posterior(owner.get(edited)) == ["40%", "60%"]
    longer = change(owner, edited, {"cell-14-0": "sunny", "cell-14-4": "no"}).url
    assert posterior(owner.get(longer)) == ["50%", "50%"]
    assert posterior(owner.get(change(owner, longer, {"cell-1-4": ""}).url)) == ["40%", "60%"]
    assert "edits" not in change(owner, edited, {"cell-0-4": "no"}).url
    assert posterior(owner.get(change(owner, longer, {"undo": "1"}).url)) == ["60%", "40%"]


def test_a_bad_cell_is_named_and_kept(cast, owner):
    dataset = Dataset.store(cast.course.bank, "Weather", WEATHER)
    page = change(owner, bench(cast.course, dataset=dataset.pk, page=1), {"cell-2-4": "warm"}, follow=True)
    assert "Row 3: “Degrees” is numeric, and “warm” is not a number." in page.text
    assert 'name="cell-2-4" value="warm"' in page.text


@pytest.mark.parametrize(
    ("state", "said"),
    [
        ({"smoothing": "-1"}, "cannot be negative"),
        ({"smoothing": "1e99"}, "at most 1,000,000"),
        ({"prior": "given", "priors": ["1/2", "1/3"]}, "adding up to 1"),
        ({"variance": "other"}, "must be one of"),
        ({"q.Outlook": "fog"}, "is not a value of"),
        ({"q.Colour": "red"}, "There is no column"),
        ({"q.Outlook": ""}, "at least one feature"),
        ({"q.Degrees": "1e90"}, "too far from class"),
        ({"edits": "cut"}, "link is damaged"),
        ({"edits": pack("9999-0=x")}, "link is damaged"),
        ({"pasted": pack("a" * 500_000)}, "link is damaged"),
        ({"dataset": "999"}, "not in this course"),
    ],
)
def test_bad_input_gets_its_cause(cast, owner, state, said):
    dataset = Dataset.store(cast.course.bank, "Weather", WEATHER)
    assert said in owner.get(bench(cast.course, **{"dataset": dataset.pk} | state), follow=True).text


def test_pasted_rows_live_in_the_address(cast, owner):
    link = paste(owner, cast.course, PASTED).url
    assert posterior(owner.get(f"{link}&smoothing=0&q.Sky=sun")) == ["66.7%", "33.3%"]
    assert not Dataset.objects.exists()


def test_what_no_link_can_hold_is_refused_and_kept(cast, owner, link):
    noise = Random(1).randbytes(MOST_ADDRESS).hex()
    for refused in (
        paste(owner, cast.course, f"A,B\n{noise},p"),
        change(owner, link, {"cell-0-0": noise, "page": 1}),
    ):
        assert "more than a link can hold" in refused.text
        assert noise in refused.text
    assert "HX-Replace-Url" not in change(owner, link, {"cell-0-0": noise}, **HTMX)


def test_a_big_table_gets_the_limit(cast, owner):
    table = Table.from_rows(["X", "C"], [["1", "p"]] * 10_001, {"X": ColumnType.NUMERIC})
    link = bench(cast.course, dataset=Dataset.store(cast.course.bank, "Big", table).pk)
    assert "up to 10,000 rows" in owner.get(link, follow=True).text


@pytest.mark.parametrize("word", ["free ", "免费"])
def test_a_dataset_of_long_texts_opens_with_a_case_that_works(cast, owner, word):
    table = table_of(f"Body,Spam; {word * 600}now,yes; lunch at noon,no", Body="text")
    page = owner.get(bench(cast.course, dataset=Dataset.store(cast.course.bank, "Mail", table).pk))
    assert len(posterior(page)) == 2 and "Weight of evidence" in panel(page)


def test_one_click_makes_it_a_question(owner, link, tennis):
    page = change(owner, link, {"question": "1"}, follow=True)
    assert state_of(page.redirect_chain[0][0])["dataset"] == str(tennis.pk)
    assert "486/611" in page.text


def test_edited_rows_become_one_dataset_for_the_question(cast, owner, link, tennis):
    for _ in range(2):
        asked = change(owner, link, {"question": "1", "cell-0-4": "yes"}, **HTMX)["HX-Redirect"]
    made = Dataset.objects.exclude(pk=tennis.pk).get()
    assert state_of(asked)["dataset"] == str(made.pk)
    assert (made.data.rows()[0][-1], made.shared) == ("yes", False)
