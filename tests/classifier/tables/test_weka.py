import pytest

from classifier.engine.refusal import Refusal
from classifier.tables import build_table, read_grid

ARFF = """% A comment
@RELATION outing
@attribute\t'the sky'\t{clear, grey, none}
@attribute warmth integer
@attribute day date "yyyy-MM-dd"
@attribute go{yes,no}
@data
% two rows
grey, 1.50, 2020-01-01, no
?,0,2020-01-01,yes
"""


def test_arff_declares_types_and_values():
    sky, warmth, _, go = build_table(read_grid(ARFF.encode(), "outing.txt")).columns
    assert (sky.name, sky.values, sky.cells()) == ("the sky", ("clear", "grey", "none"), ["grey", None])
    assert (warmth.type, warmth.cells()) == ("numeric", ["1.50", "0"])
    assert go.values == ("yes", "no")


def test_arff_names_the_line_at_fault():
    with pytest.raises(Refusal, match="line 9: blue"):
        read_grid(ARFF.replace("grey, 1.50", "blue, 1.50"))


def test_an_untidy_list_of_arff_values():
    values = ",".join(f"v{at}" for at in range(60))
    grid = read_grid(f"@relation r\n@attribute a {{{values}, 'x, y', two words}}\n@data\nv1\n")
    assert grid.source.values["a"][-3:] == ("v59", "x, y", "two words")


def test_sparse_arff_rows_default_to_zero_and_the_first_value():
    text = "@relation r\n@attribute n numeric\n@attribute c {a,b}\n@data\n{0 2.5}\n{1 b}\n"
    assert read_grid(text).rows == [("2.5", "a"), ("0", "b")]
