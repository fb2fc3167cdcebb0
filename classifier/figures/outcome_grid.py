"""The grid of outcomes. Each event has a letter and a texture, so colour is never needed."""

from django.template.loader import render_to_string
from markupsafe import Markup

from classifier.engine.kinds.independence.grid import EVENTS, OutcomeGrid
from classifier.engine.worksheet import Worksheet

from . import Known, drawing


@drawing.register
def outcome_grid(figure: OutcomeGrid, worksheet: Worksheet, known: Known, released: bool) -> Markup:
    return Markup(render_to_string("figures/outcome_grid.html", {"cells": figure.cells, "events": EVENTS}))
