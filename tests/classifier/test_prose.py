import pytest

from classifier.prose import render


def test_markdown_and_mathematics():
    html = render("# Aim\nFind **this**: $\\frac{a}{b} < 1$\n\n$$\\sigma^2$$")
    assert "<h3>Aim</h3>" in html and "<strong>this</strong>" in html
    assert "<mfrac><mrow><mi>a</mi></mrow><mrow><mi>b</mi></mrow></mfrac><mo>&lt;</mo>" in html
    assert '<math display="block">' in html and "<mi>σ</mi>" in html


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("<script>alert(1)</script>", "&lt;script&gt;alert(1)&lt;/script&gt;"),
        ("$\\text{<script>}$", "<mtext>&lt;script&gt;</mtext>"),
        ("costs $5, not $10", "costs $5, not $10"),
        ("a|b=c and =1+1", "a|b=c and =1+1"),
        ("\\$x\\$", "$x$"),
        ("$x^$", "<code>x^</code>"),
    ],
)
def test_text_stays_text(typed, shown):
    assert shown in render(typed)


@pytest.mark.parametrize(
    "typed", ["[a](javascript:alert(1))", "$\\href{javascript:alert(1)}{a}$", "$\\style{color:red}{a}$"]
)
def test_nothing_gains_a_link_or_a_style(typed):
    assert "href=" not in render(typed) and "style=" not in render(typed)


def test_punctuation_stays_with_the_mathematics_before_it():
    assert "</math>.</span> Next" in render("Call it $x$. Next comes $y$ alone.")
