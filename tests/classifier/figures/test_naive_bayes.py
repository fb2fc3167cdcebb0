from statistics import NormalDist, mean, stdev

import numpy as np
import pytest
from sklearn.naive_bayes import GaussianNB

from classifier.engine.table import ColumnType, Table
from classifier.figures.gaussians import Bell, regions
from classifier.sheets import solution_html, student_html
from tests.classifier.figures.builders import charts_in
from tests.classifier.sheets.builders import WALKS, Page, bayes_sheet
from tests.engine.problems import table_of

TEMPS = {label: [float(row[2]) for row in WALKS.rows() if row[3] == label] for label in ("no", "yes")}


def curves(chart):
    return [trace for trace in chart["data"] if trace["mode"] == "lines"]


def assert_draws(curve, normal):
    assert curve["y"] == pytest.approx([normal.pdf(x) for x in curve["x"]], rel=0.01)


def test_nothing_is_drawn_before_the_student_has_a_mean_and_a_variance():
    assert "<figure" not in student_html(bayes_sheet(answers={"mean-f3-c1": "30"}))


def test_before_release_the_curve_is_the_students_own_over_the_points():
    html = student_html(bayes_sheet(answers={"mean-f3-c1": "30", "variance-f3-c1": "9"}))
    (chart,) = charts_in(html)
    (curve,) = curves(chart)
    assert_draws(curve, NormalDist(30, 3))
    assert [trace["x"] for trace in chart["data"][1:]] == list(TEMPS.values())
    assert chart["layout"]["shapes"] == [] and "no has μ = 30 and σ = 3" in Page(html).text


@pytest.mark.parametrize("variance", ["0", "-4", "1e300", "1e-300", "undefined", "3/"])
def test_an_absurd_variance_draws_nothing(variance):
    assert (
        charts_in(student_html(bayes_sheet(answers={"mean-f3-c1": "30", "variance-f3-c1": variance}))) == []
    )


def test_after_release_the_true_curves_come_with_the_case_and_the_boundaries():
    (chart,) = charts_in(solution_html(bayes_sheet()))
    no, yes = (NormalDist(mean(xs), stdev(xs)) for xs in TEMPS.values())
    for curve, normal in zip(curves(chart), (no, yes), strict=True):
        assert_draws(curve, normal)
    *boundaries, case = (shape["x0"] for shape in chart["layout"]["shapes"])
    assert case == 24 and len(boundaries) == 2
    assert [5 * no.pdf(x) for x in boundaries] == pytest.approx([8 * yes.pdf(x) for x in boundaries])


@pytest.mark.parametrize("seed", range(10))
def test_regions_agree_with_scikit_learn(seed):
    random = np.random.default_rng(seed)
    labels = np.repeat([0, 1, 2], random.integers(3, 9, 3))
    model = GaussianNB(var_smoothing=0).fit(random.normal(1e6 + labels, 1)[:, None], labels)
    bells = [Bell(m, v**0.5) for m, v in zip(model.theta_[:, 0], model.var_[:, 0], strict=True)]
    found = regions(bells, model.class_prior_, 1e6 - 8, 1e6 + 8)
    xs = np.linspace(1e6 - 7.9, 1e6 + 7.9, 200)
    winners = [[region.winner for region in found if region.low <= x][-1] for x in xs]
    assert winners == model.predict(xs[:, None]).tolist()


def test_equal_variances_meet_half_way():
    assert regions([Bell(0, 2), Bell(4, 2)], [0.5, 0.5], -9, 9) == [(-9, 0), (2, 1)]


def test_the_bars_go_from_prior_to_posterior():
    # no: 5/13 × 3/5 = 3/13, and yes: 8/13 × 2/8 = 2/13.
    text = Page(solution_html(bayes_sheet(settings={"query": [["Sky", "sunny"]], "smoothing": "0"}))).text
    assert "Prior no 38.5% yes 61.5% × Sky=sunny no 60% yes 40%" in text


def test_a_class_that_is_ruled_out_leaves_the_other_certain():
    table = table_of("Size,Sky,y; 1,sun,a; 2,sun,a; 4,rain,b; 7,rain,b", Size="numeric")
    settings = {"query": [["Size", "3"], ["Sky", "sun"]], "smoothing": "0"}
    assert "Sky=sun a 100% b 0%" in Page(solution_html(bayes_sheet("posterior", table, settings))).text


def test_many_features_and_a_far_case_still_draw():
    names = [f"x{at}" for at in range(40)]
    rows = [[str(x)] * 40 + [label] for x, label in ((1, "a"), (2, "a"), (4, "b"), (7, "b"))]
    table = Table.from_rows([*names, "y"], rows, dict.fromkeys(names, ColumnType.NUMERIC))
    html = solution_html(bayes_sheet("posterior", table, {"query": [[name, "5000"] for name in names]}))
    assert "× 29 more" in Page(html).text and "a < 0.001% b > 99.9%" in Page(html).text


def test_labels_stay_text():
    nasty = '<a href="x">$x$%{y}</a>'
    rows = [("1", nasty), ("2", nasty), ("4", "b"), ("7", "b")]
    table = Table.from_rows((nasty, "y"), rows, {nasty: ColumnType.NUMERIC})
    html = solution_html(bayes_sheet(data=table, settings={"query": [[nasty, "3"]]}))
    (chart,) = charts_in(html)
    assert not Page(html).all("a")
    for text in (chart["data"][0]["name"], chart["layout"]["xaxis"]["title"]["text"]):
        assert "href" in text and not any(mark in text for mark in ("<", "$", "%{"))
