"""Authors' Markdown, with mathematics between dollar signs, as HTML that is safe to show."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any
from xml.etree.ElementTree import tostring

from markupsafe import Markup, escape

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_core import StateCore

_TEXT = "p span br hr em strong s code pre blockquote ul ol li a h3 h4 h5 h6 table thead tbody tr th td"
_MATHEMATICS = (
    "math mrow mi mn mo mtext mspace mfrac msqrt mroot msub msup msubsup munder mover munderover "
    "mtable mtr mtd mstyle mpadded mphantom menclose"
)
_MATHEMATICS_ATTRIBUTES = (
    "display displaystyle scriptlevel mathvariant stretchy fence form separator accent largeop movablelimits "
    "minsize maxsize lspace rspace width linethickness columnalign columnspacing rowspacing notation"
)
# Punctuation moves into the span of the mathematics before it, or a line could begin with it.
_PUNCTUATED = re.compile(r"</math></span>([.,;:?!)”]+)")


@lru_cache(maxsize=1024)
def render(text: str) -> Markup:
    """HTML in the text is shown as typed. Headings start at h3, below the page's own."""
    if not text.strip():
        return Markup()
    import nh3

    attributes = {tag: set(_MATHEMATICS_ATTRIBUTES.split()) for tag in _MATHEMATICS.split()}
    return Markup(
        nh3.clean(
            _PUNCTUATED.sub(r"</math>\1</span>", _parser().render(text)),
            tags={*_TEXT.split(), *_MATHEMATICS.split()},
            attributes=attributes | {"a": {"href", "title"}, "ol": {"start"}},
            url_schemes={"http", "https", "mailto"},
        )
    )


@cache
def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable("image")
    parser.core.ruler.push("lower_headings", _lower_headings)
    # Without spaces or digits beside the signs, "costs $5, not $10" stays money.
    return parser.use(
        dollarmath_plugin,
        allow_labels=False,
        allow_space=False,
        allow_digits=False,
        double_inline=True,
        renderer=_mathml,
    )


def _lower_headings(state: StateCore) -> None:
    for token in state.tokens:
        if token.type.startswith("heading_"):
            token.tag = f"h{min(max(int(token.tag[1]) + 1, 3), 6)}"


def _mathml(latex: str, options: dict[str, Any]) -> str:
    from html import unescape

    from latex2mathml.converter import convert_to_element

    try:
        tree = convert_to_element(latex, display="block" if options["display_mode"] else "inline")
    except Exception:  # latex2mathml's errors share no base class, and bad LaTeX raises built-in ones too.
        return f"<code>{escape(latex)}</code>"
    # Its own serialiser unescapes the whole document, which would turn \text{<b>} into an element.
    for element in tree.iter():
        element.text = element.text and unescape(element.text)
    return tostring(tree, encoding="unicode")
