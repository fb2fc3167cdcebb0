from classifier.models import Dataset
from classifier.tables import build_table, read_grid

OUTINGS = """id,Sky,Warmth,Go
1,clear,21.5,yes
2,grey,12,no
3,Clear,25,yes
4,grey,NA,yes
5,clear,9.5,no
6,?,14,no
7,clear,19,yes
"""


def make_dataset(course, text=OUTINGS, name="Outings", **fields):
    return Dataset.store(course.bank, name, build_table(read_grid(text)), **fields)
