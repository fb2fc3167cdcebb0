"""Hints, derived from a step: the idea, the formula, then the rows or values that matter.

Nothing here evaluates a formula. Which hints there are depends only on the worksheet's shape,
so not even their number says anything of the key.
"""

from typing import NamedTuple

from .formula import Fixed, Formula, Given
from .problem import Problem
from .worksheet import Rows, Worksheet

MOST_FORMULAS = 4


class Hint(NamedTuple):
    title: str
    text: str = ""
    formulas: tuple[str, ...] = ()  # the slots whose formulas are written out
    with_values: bool = False  # whether the student's own and the given values are put into them
    columns: tuple[str, ...] = ()  # of the data. Picking out rows instead would spell out a count.


def hints_for(worksheet: Worksheet, problem: Problem, slot: str) -> tuple[Hint, ...]:
    step = worksheet.steps[slot]
    visible = {*problem.asked, *problem.given}
    formulas = _formulas(worksheet, visible, slot)
    hints = [Hint("the idea", step.idea)]
    if formulas:
        hints.append(Hint("the formula", formulas=formulas))
    filled = tuple(s for s in formulas if not visible.isdisjoint(worksheet.steps[s].formula.refs()))
    inputs = set(step.formula.refs())
    if step.rows and worksheet.table and not (inputs and inputs <= visible):
        hints.append(_where_to_look(step.rows)._replace(formulas=filled, with_values=True))
    elif filled:
        hints.append(Hint("your values", formulas=filled, with_values=True))
    return tuple(hints)


def hint_count(worksheet: Worksheet, problem: Problem, slot: str) -> int:
    return len(hints_for(worksheet, problem, slot))


def _formulas(worksheet: Worksheet, visible: set[str], slot: str) -> tuple[str, ...]:
    """The step, then one of each sort of hidden step that it rests on, nearest first."""
    chosen: dict[str, str] = {}
    waiting = [slot]
    for current in waiting:
        step = worksheet.steps[current]
        sort = step.part or current
        if len(chosen) < MOST_FORMULAS and sort not in chosen and _has_symbols(step.formula):
            chosen[sort] = current
            waiting += (ref for ref in step.formula.refs() if ref not in visible)
    return tuple(chosen.values())


def _has_symbols(formula: Formula) -> bool:
    """A formula of bare numbers is the answer itself, and so is one that is a single number or choice."""
    return not isinstance(formula, Given | Fixed) and _names_something(formula)


def _names_something(formula: Formula) -> bool:
    if isinstance(formula, Given):
        return bool(formula.label)
    return any(formula.refs()) or any(map(_names_something, formula.parts))


def _where_to_look(rows: Rows) -> Hint:
    sentences = [f"Look only at the rows where {_conditions(rows.among)}."] if rows.among else []
    if rows.matching:
        sentences.append(f"Count {'those' if rows.among else 'the rows'} where {_conditions(rows.matching)}.")
    if rows.column:
        sentences.append(f"Read the {rows.column} column.")
    columns = [name for name, _ in (*rows.among, *rows.matching)] + [rows.column] * bool(rows.column)
    return Hint("the rows", " ".join(sentences) or "Use every row.", columns=tuple(columns))


def _conditions(pairs: tuple[tuple[str, str], ...]) -> str:
    return " and ".join(f"{column} = {value}" for column, value in pairs)
