import html
import json
import re

from plotly.graph_objects import Figure


def charts_in(markup):
    """The spec of each chart in this HTML. Plotly itself refuses any that is not valid."""
    specs = [json.loads(html.unescape(found)) for found in re.findall(r'data-chart="([^"]*)"', str(markup))]
    for spec in specs:
        Figure(spec)
    return specs
