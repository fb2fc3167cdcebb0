import html
import json
import re

from plotly.graph_objects import Figure

from classifier.figures import draw
from tests.engine.trying import worksheet_of


def drawn(code, known=None, **settings):
    """A kind's figure from these values; without any, the released one."""
    sheet = worksheet_of(code, **settings)
    values = {slot: sheet.key(slot) for slot in sheet.steps} if known is None else known
    return str(draw(sheet.figures[0], sheet, values, released=known is None))


def charts_in(markup):
    """The spec of each chart in this HTML. Plotly itself refuses any that is not valid."""
    specs = [json.loads(html.unescape(found)) for found in re.findall(r'data-chart="([^"]*)"', str(markup))]
    for spec in specs:
        Figure(spec)
    return specs
