import json
import re
from html import unescape
from random import Random

import numpy as np
import pytest
from django.urls import reverse
from sklearn.naive_bayes import GaussianNB

from bayeslab.lab.address import MOST_ADDRESS, pack
from bayeslab.lab.panels import PANELS
from classifier.engine.counting import tally
from classifier.engine.table import ColumnType, Table
from classifier.models import Dataset
from tests.engine.problems import MAIL, WEATHER
from tests.engine.test_exploring import random_table
from tests.lab.builders import bench, change, posterior, state_of

HTMX = {"headers": {"HX-Request": "true", "HX-Trigger": "lab-controls"}}
PASTED = "Sky\tWalk\r\nsun\tyes\r\nsun\tyes\r\nsun\tno\r\nrain\tno\r\n"


def paste(client, course, text):
    return client.post(reverse("lab:index", args=[course.pk]), {"text": text})


def test_a_change_updates_the_posterior_and_the_address(owner, link):
    assert posterior(owner.get(link)) == ["79.5%", "20.5%"]
    live = change(owner, link, {"smoothing": "1"}, **HTMX)
    # 5/14 × 4/8 × 2/8 × 5/7 × 4/7 against 9/14 × 3/12 × 4/12 × 4/11 × 4/11
    assert posterior(live) == posterior(owner.get(live["HX-Replace-Url"])) == ["72.0%", "28.0%"]
    assert 'id="smoothing"' not in live.text
    assert change(owner, link, {"smoothing": "1"}).url == live["HX-Replace-Url"]


@pytest.mark.parametrize("view", PANELS)
@pytest.mark.parametrize(
    "data",
    [WEATHER, MAIL, tally(WEATHER.select(["Wind", "Play"]), "Play"), random_table(2, 300, missing=0.1)],
)
def test_every_view_of_every_sort_of_data_opens_with_a_case(cast, owner, data, view):
    dataset = Dataset.store(cast.course.bank, "Data", data)
    page = owner.get(bench(cast.course, dataset=dataset.pk, view=view, page=1))
    assert sum(float(share.strip("<> %")) for share in posterior(page)) == pytest.approx(100, abs=0.2)
    assert re.search(r'id="lab-panel"[^>]*>\s*<', page.text)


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


@pytest.mark.parametrize("view", PANELS)
@pytest.mark.parametrize(
    "state", [{"q.X": "50000"}, {"smoothing": "1e-150"}, {"prior": "given", "priors": ["1", "0", "0"]}]
)
def test_extremes_still_draw(cast, owner, view, state):
    dataset = Dataset.store(cast.course.bank, "Data", random_table(2, 30))
    case = {"q.X": "1000", "q.Y": "0", "q.A": "a"}
    assert len(posterior(owner.get(bench(cast.course, dataset=dataset.pk, view=view, **case | state)))) == 3


@pytest.mark.parametrize("view", PANELS)
def test_all_zero_scores_are_undefined_and_users_text_stays_text(cast, owner, view):
    link = paste(owner, cast.course, "<i>A,B,<i>C\n<i>a,u,<i>p\nb,v,q\n<i>a,u,<i>p\nb,v,q\n").url
    state = {"q.<i>A": "<i>a", "q.B": "v", "smoothing": "0", "view": view, "page": 1}
    page = change(owner, link, state, follow=True).text
    assert "The posterior is undefined" in page
    assert "<i>" not in page


def test_regions_are_those_of_scikit_learn(cast, owner):
    table = random_table(3, 40)
    dataset = Dataset.store(cast.course.bank, "Data", table)
    page = owner.get(bench(cast.course, dataset=dataset.pk, view="regions", variance="population"))
    fields = json.loads(unescape(re.search(r'data-chart="(.*?)"', page.text)[1]))["data"][:3]
    xs = np.array([list(map(float, table.column(name).cells())) for name in "XY"]).T
    model = GaussianNB(var_smoothing=0).fit(xs, table.column("Class").codes)
    expected = model.predict([[x, y] for y in fields[0]["y"] for x in fields[0]["x"]])
    for at, field in enumerate(fields):
        lead = np.ravel(field["z"])
        assert ((lead > 0) == (expected == at))[lead != 0].all()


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
