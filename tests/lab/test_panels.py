"""What each of the lab's views shows."""

import json
import re
from html import unescape

import numpy as np
import pytest
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.naive_bayes import CategoricalNB, GaussianNB

from bayeslab.lab.panels import PANELS
from classifier.engine.counting import tally
from classifier.models import Dataset
from tests.engine.problems import MAIL, TENNIS, WEATHER, random_table
from tests.lab.builders import bench, change, panel, paste, posterior


@pytest.mark.parametrize("view", PANELS)
@pytest.mark.parametrize(
    "data",
    [WEATHER, MAIL, tally(WEATHER.select(["Wind", "Play"]), "Play"), random_table(2, 300, missing=0.1)],
)
def test_every_view_of_every_sort_of_data_opens_with_a_case(cast, owner, data, view):
    dataset = Dataset.store(cast.course.bank, "Data", data)
    page = owner.get(bench(cast.course, dataset=dataset.pk, view=view, page=1))
    assert sum(float(share.strip("<> %")) for share in posterior(page)) == pytest.approx(100, abs=0.2)
    assert panel(page)


@pytest.mark.parametrize(
    ("view", "facts"),
    [
        # Sunny is 2/9 of yes against 3/5 of no: a ratio of 1/2.7, whose logarithm is −0.99.
        ("evidence", ["← no yes →", "Outlook = sunny 0.370 −0.99"]),
        ("tables", ["P(Play) 5/14", "sunny 3 2", "P(Outlook=sunny | class) 0.6 2/9"]),
        ("working", ["0.02057", "0.005291"]),
        ("smoothing", ["k = 0 no 79.5% yes 20.5%", "k = 1 no 72.0% yes 28.0%"]),
        # The odds of 486 to 125, divided and multiplied by 2.7. No row is sunny, cool, humid and windy.
        ("independence", ["Left out no 59.0% yes 41.0%", "Twice no 91.3% yes 8.70%", "0 of 14 rows match"]),
    ],
)
def test_the_textbook_case(owner, link, view, facts):
    shown = panel(owner.get(f"{link}&view={view}"))
    assert [fact for fact in facts if fact not in shown] == [], shown


def test_accuracy_is_that_of_scikit_learn(owner, link):
    *features, classes = (column.codes for column in TENNIS.columns)
    right = cross_val_score(CategoricalNB(), np.column_stack(features), classes, cv=LeaveOneOut()).sum()
    shown = panel(owner.get(f"{link}&view=accuracy&smoothing=1"))
    assert f"{right:.0f} of 14 rows right 64.3% by always guessing" in shown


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


@pytest.mark.parametrize("view", PANELS)
@pytest.mark.parametrize(
    "state", [{"q.X": "50000"}, {"smoothing": "1e-150"}, {"prior": "given", "priors": ["1", "0", "0"]}]
)
def test_extremes_still_draw(cast, owner, view, state):
    dataset = Dataset.store(cast.course.bank, "Data", random_table(2, 30))
    case = {"q.X": "1000", "q.Y": "0", "q.A": "a"}
    page = owner.get(bench(cast.course, dataset=dataset.pk, view=view, **case | state))
    assert len(posterior(page)) == 3 and panel(page)


@pytest.mark.parametrize("view", PANELS)
def test_all_zero_scores_are_undefined_and_users_text_stays_text(cast, owner, view):
    link = paste(owner, cast.course, "<i>A,B,<i>C\n<i>a,u,<i>p\nb,v,q\n<i>a,u,<i>p\nb,v,q\n").url
    state = {"q.<i>A": "<i>a", "q.B": "v", "smoothing": "0", "view": view, "page": 1}
    page = change(owner, link, state, follow=True).text
    assert "The posterior is undefined" in page
    assert "<i>" not in page
