from statistics import NormalDist

import pytest

from tests.engine.trying import Trial

gaussians = Trial("gaussian")
STANDARD = NormalDist()


def test_the_density_and_the_area():
    key = gaussians.key()
    assert float(key["density(X=20)"]) == pytest.approx(0.04416, abs=5e-6)
    assert float(key["P(8≤X≤22)"]) == pytest.approx(0.6827, abs=5e-5)


@pytest.mark.parametrize(
    "own",
    [
        {},
        {"lower": ""},
        {"upper": "", "spread_is": "sd"},
        {"lower": "16", "spread": "10"},
        {"mean": "0", "spread": "0.04", "x": "0", "lower": "-0.3", "upper": "0"},
    ],
)
def test_agrees_with_the_standard_library(own):
    for case in gaussians.variants(**own):
        sheet, power = gaussians.sheet(**case), 0.5 if case["spread_is"] == "variance" else 1
        normal = NormalDist(float(case["mean"]), float(case["spread"]) ** power)
        area = normal.cdf(float(case["upper"] or "inf")) - normal.cdf(float(case["lower"] or "-inf"))
        assert float(sheet.key("density")) == pytest.approx(normal.pdf(float(case["x"])))
        assert float(sheet.key("area")) == pytest.approx(area)


def test_rounded_pi_and_e_pass():
    typed = 2.71828 ** (-25 / 98) / (2 * 3.14159 * 49) ** 0.5
    for text in (f"{typed:.10f}", "2.71828^(-25/98)/sqrt(2*3.14159*49)"):
        assert gaussians.verdicts({"density(X=20)": text}) == ["correct"]


@pytest.mark.parametrize(("lower", "upper"), [(8, 22), (3, 20), (19, 20), (31, 37), (-9, -5)])
def test_a_printed_table_passes_with_or_without_the_working(lower, upper):
    zs = [round((limit - 15) / 7, 2) for limit in (lower, upper)]
    left, right = (round(STANDARD.cdf(z), 4) for z in zs)
    area = {f"P({lower}≤X≤{upper})": f"{right - left:.4f}"}
    looked_up = {f"P(X<{lower})": f"{left:.4f}", f"P(X<{upper})": f"{right:.4f}"}
    standardised = {f"z({lower})": f"{zs[0]:.2f}", f"z({upper})": f"{zs[1]:.2f}"}
    for answers in (area, looked_up | area, standardised | looked_up | area):
        assert set(gaussians.verdicts(answers, lower=str(lower), upper=str(upper))) == {"correct"}


def test_a_wrong_z_follows_through_a_printed_table():
    assert gaussians.verdicts({"z(22)": "0.143", "P(X<22)": "0.5557"}) == ["wrong", "follow-through"]


@pytest.mark.parametrize(("settings", "size"), [({}, 40), ({"upper": "20"}, 400)])
def test_the_table_shown_is_right_and_fine_enough(settings, size):
    (table,) = gaussians.sheet(**settings).exhibits
    cells = {
        float(row[0]) + float(column): text
        for row in table.rows
        for column, text in zip(table.header[1:], row[1:], strict=True)
    }
    assert len(cells) == size
    assert all(text == f"{STANDARD.cdf(z):.4f}" for z, text in cells.items())


@pytest.mark.parametrize(
    ("name", "typed", "code"),
    [
        ("density(X=20)", "0.02528", "sd-for-variance"),
        ("density(X=20)", "0.7748", "density-constant-omitted"),
        ("density(X=20)", "0.03422", "density-exponent"),
        ("P(8≤X≤22)", "0.3173", "wrong-tail"),
        ("P(8≤X≤22)", "0.8413", "lower-tail-kept"),
        ("P(8≤X≤22)", "0.1136", "variance-for-sd"),
        ("z(8)", "1", "z-sign"),
    ],
)
def test_mistakes_are_named(name, typed, code):
    assert code in gaussians.mistakes(name, typed)


@pytest.mark.parametrize(
    ("field", "value", "words"),
    [
        ("spread", "0", "greater than 0"),
        ("mean", "", "decimal or a fraction"),
        ("upper", "8", "greater than the lower"),
        ("lower", "-100", "over 6 standard deviations"),
        ("x", "1000", "over 30 standard deviations"),
    ],
)
def test_refusals(field, value, words):
    assert gaussians.refuses(field, words, **{field: value})


def test_something_must_be_asked():
    assert gaussians.refuses("x", "Give a point", x="", lower="", upper="")
