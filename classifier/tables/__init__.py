"""Users' tables in and out. No Django here; bad input raises a Refusal that names its cause."""

from .cells import Choice
from .columns import ColumnReading, Survey, build_table
from .grid import Grid
from .reading import read_grid
from .spelling import find, fold
from .writing import CSV_TYPE, XLSX_TYPE, write_csv, write_xlsx

__all__ = [
    "CSV_TYPE",
    "XLSX_TYPE",
    "Choice",
    "ColumnReading",
    "Grid",
    "Survey",
    "build_table",
    "find",
    "fold",
    "read_grid",
    "write_csv",
    "write_xlsx",
]
