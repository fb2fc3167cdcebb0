"""What the commands make of their arguments and files."""

from fractions import Fraction

import pytest

from classifier.commands.answers import Answers, read_sheets
from classifier.commands.options import make_parser
from classifier.commands.request import read_request
from classifier.commands.running import run
from classifier.engine.refusal import Refusal
from classifier.tables import read_grid

DATA = (
    "id;a|b=c;Warmth;Depth;Go\n1;x=1,2;12,5;10;1\n2;y;15;20;0\n3;y;30;deep;1\n4;x=1,2;21;40;0\n5;y;9;50;1\n"
)
PARSER = make_parser("solve", "")


@pytest.fixture
def data(tmp_path):
    (path := tmp_path / "data.csv").write_text(DATA)
    return str(path)


def test_names_and_values_match_as_cells_do(data):
    arguments = [data, "--target", " go", "--query", "warmth = 20,5", "--query", "A|B=C=X=1,2"]
    request = read_request(PARSER.parse_args(arguments))
    assert (request.target, request.query) == ("Go", {"a|b=c": "x=1,2", "Warmth": "20.5"})
    assert request.table.names == ("a|b=c", "Warmth", "Go")
    assert request.notes[1].startswith("Left out “Depth”. Row 4")


def test_types_can_be_given_and_a_numeric_target_is_classes(data):
    arguments = [data, "--target", "Warmth", "--numeric", "Go", "--categorical", "Depth", "--query", "id=3"]
    table = read_request(PARSER.parse_args(arguments)).table
    assert [column.name for column in table.columns if column.type == "numeric"] == ["id", "Go"]


@pytest.mark.parametrize(("typed", "amount"), [("0", 0), ("0,5", Fraction(1, 2)), ("1/3", Fraction(1, 3))])
def test_amounts(typed, amount):
    assert PARSER.parse_args(["f", "--target", "y", "--smoothing", typed]).smoothing == amount


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "Row 4 of “Depth” holds “deep”"),
        ("--query Wind=no", "There is no column “Wind”"),
        ("--query Warmth", "as COLUMN=VALUE"),
        ("--query Warmth=hot", "“hot” is not a number"),
        ("--query Warmth=1 --query warmth=2", "twice"),
        ("--query Go=1", "is the target"),
        ("--numeric Depth --text Depth", "both --numeric and --text"),
        ("--smoothing -1", "not a number from 0"),
        ("--smoothing 1/0", "not a number from 0"),
        ("--smoothing 1 --m-estimate 2", "not allowed with"),
    ],
)
def test_bad_input_gets_one_line(data, capsys, arguments, cause):
    assert run(PARSER, [data, "--target", "Go", *arguments.split()], read_request) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line


SLOTS = {"P(Go=yes)": "prior", "P(Dose=1.5|Go=yes)": "dose"}


def test_sheets_keep_answers_as_typed_under_any_spelling_of_a_step():
    grid = read_grid("Student;p( go = YES );P(Dose=1,50|Go=yes)\n00123;0.50;3/7\ns2;;\n")
    assert read_sheets(grid, SLOTS) == [
        Answers("00123", {"prior": "0.50", "dose": "3/7"}),
        Answers("s2", {"prior": "", "dose": ""}),
    ]


def test_a_forms_other_columns_are_ignored_with_a_note(capsys):
    grid = read_grid("Timestamp,student,P(Go=yes)\n2027-01-05 10:00,s1,0.5\n")
    assert read_sheets(grid, SLOTS) == [Answers("s1", {"prior": "0.5"})]
    assert "Ignored the answers' column “Timestamp”" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,P(Go=yes)\ns1,1\n", "no column “student”"),
        ("student,P(Go=yse)\ns1,1\n", r"Is it P\(Go=yes\)"),
        ("student,P(Go=yes),p(go=yes)\ns1,1,1\n", "same step"),
        ("student,P(Go=yes)\ns1,07-Mar\n", "Row 2 .* date"),
        ("student,P(Go=yes)\ns1,1\n,1\n", "Row 3 of the answers names no student"),
    ],
)
def test_bad_sheets(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_sheets(read_grid(text), SLOTS)
