"""Draws any worksheet as HTML: to fill in, to review, to author, as a worked solution and on paper.

A page that shows one includes `sheets/head.html` in its head, and owns the form round it.
"""

from .posted import CHECK, DRAW, HINT, answers_from, roles_from
from .rendering import paper_html, preview_html, review_html, solution_html, student_html
from .sheet import Sheet

__all__ = [
    "CHECK",
    "DRAW",
    "HINT",
    "Sheet",
    "answers_from",
    "paper_html",
    "preview_html",
    "review_html",
    "roles_from",
    "solution_html",
    "student_html",
]
