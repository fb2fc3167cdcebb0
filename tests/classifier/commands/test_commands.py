"""`solve` and `mark`, from a file to what they print."""

import csv
import json
import math
import re
import subprocess
import sys
import tomllib
from decimal import Decimal
from pathlib import Path

import pytest

from classifier.commands import mark, solve
from tests.engine.problems import TENNIS, TENNIS_SETTINGS

# Mitchell, Machine Learning, section 6.9.1.
MITCHELL = [
    "--target",
    "Play",
    "--smoothing",
    "0",
    *(f"--query={c}={v}" for c, v in TENNIS_SETTINGS["query"]),
]


@pytest.fixture
def write(tmp_path):
    def written(rows, name="data.csv"):
        with (tmp_path / name).open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(rows)
        return str(tmp_path / name)

    return written


@pytest.fixture
def tennis(write):
    return write([TENNIS.names, *TENNIS.rows()])


@pytest.fixture
def printed(capsys):
    def output(command, *arguments):
        status = command.main(arguments)
        out, err = capsys.readouterr()
        assert status == 0, err
        return (
            json.loads(out, parse_float=Decimal, parse_constant=pytest.fail) if "--json" in arguments else out
        )

    return output


def test_solve_as_json(printed, tennis):
    found = printed(solve, tennis, *MITCHELL, "--json")
    assert (found["rows"], found["prediction"]) == (14, ["no"])
    assert found["columns"] == dict.fromkeys(TENNIS.names[:-1], "categorical")
    assert found["steps"]["P(Play=yes)"] == {"value": pytest.approx(Decimal(9) / 14), "exact": "9/14"}
    assert round(found["steps"]["posterior(Play=no)"]["value"], 3) == Decimal("0.795")


def test_solve_prints_the_working_only_for_a_query(printed, tennis):
    text = printed(solve, tennis, *MITCHELL)
    assert "= 5/14 × 0.0576" in text and text.endswith("= no\n")
    tables = printed(solve, tennis, "--target", "Play")
    assert "\n  overcast   0    4     4\n" in tables and "Worked solution" not in tables


@pytest.mark.parametrize(
    ("options", "step", "exact"),
    [
        ([], "P(Outlook=sunny|Play=yes)", "1/4"),
        (["--smoothing", "1/2"], "P(Outlook=sunny|Play=yes)", "5/21"),
        (["--m-estimate", "6"], "P(Outlook=sunny|Play=yes)", "4/15"),
        (["--smooth-prior"], "P(Play=yes)", "5/8"),
    ],
)
def test_conventions(printed, tennis, options, step, exact):
    assert printed(solve, tennis, "--target", "Play", *options, "--json")["steps"][step]["exact"] == exact


def test_every_score_zero(printed, write):
    data = write(["ABY", "xp1", "yq2", "xp1"])
    found = printed(solve, data, "--target=Y", "--smoothing=0", "--query=A=x", "--query=B=q", "--json")
    assert (found["prediction"], found["steps"]["posterior(Y=1)"]) == ([], {"value": None, "exact": None})


def test_values_outside_the_range_of_floats(printed, write):
    data = write([("x", "Y"), (-1, "a"), (0, "a"), (1, "a"), (1, "b"), (2, "b"), (3, "b")])
    found = printed(solve, data, "--target=Y", "--numeric=x", "--query=x=1000", "--json")
    density = found["steps"]["density(x|Y=a)"]["value"]
    assert float(density.ln()) == pytest.approx(-500_000 - math.log(2 * math.pi) / 2)
    assert found["steps"]["alpha"]["value"] > Decimal("1e200000") and found["prediction"] == ["b"]
    assert found["steps"]["posterior(Y=b)"] == {"value": 1, "exact": None}


def test_an_unqueried_column_is_never_a_reason_to_refuse(printed, write, capsys):
    data = write([("A", "flat", "x", "Y"), *(("pq"[n % 3 == 0], 1.5, n / 4, "ab"[n % 2]) for n in range(6))])
    options = [data, "--target=Y", "--numeric=flat", "--numeric=x"]
    steps = printed(solve, *options, "--query=A=p", "--json")["steps"]
    assert steps["mean(x|Y=a)"]["exact"] == "1/2" and "mean(flat|Y=a)" not in steps
    for query in ([], ["--query=flat=1"]):
        assert solve.main([*options, *query]) == 1
        assert "“flat” has zero variance in class Y=a" in capsys.readouterr().err


def test_many_features(printed, write):
    names = [f"f{n}" for n in range(700)]
    data = write([(*names, "Y"), (*"p" * 700, "a"), (*"q" * 700, "b")])
    found = printed(solve, data, "--target=Y", *(f"--query={name}=p" for name in names), "--json")
    assert float(found["steps"]["likelihood(Y=b)"]["value"] * 3**700) == pytest.approx(1)


def test_markdown_fences_round_the_answers_are_not_students(printed, tennis, tmp_path):
    (answers := tmp_path / "answers.csv").write_bytes(b"```csv\r\nstudent,prediction\r\ns1,no\r\n```\r\n")
    sheets = printed(mark, tennis, *MITCHELL, "--answers", str(answers), "--json")
    assert [(sheet["student"], sheet["score"]) for sheet in sheets] == [("s1", 1)]


def test_mark(printed, tennis, write):
    header = ("student", "score(Play=yes)", "score(Play=no)", "posterior(Play=no)", "prediction")
    rows = [
        ("s1", "0.0053", "0.021", "0.798", "no"),
        ("s2", "0.00823", "0.0576", "0.875", ""),
        ("s3", "?!", "", "", ""),
    ]
    arguments = (tennis, *MITCHELL, "--answers", write([header, *rows], "answers.csv"))
    first, second, third = printed(mark, *arguments, "--json")
    assert [(sheet["student"], sheet["score"]) for sheet in (first, second, third)] == [
        ("s1", 1),
        ("s2", 0.25),
        ("s3", 0),
    ]
    assert [step["verdict"] for step in second["steps"].values()] == [
        "wrong",
        "wrong",
        "follow-through",
        "blank",
    ]
    assert second["steps"]["score(Play=yes)"]["mistakes"][0] == "prior-omitted"
    assert third["steps"]["score(Play=yes)"]["verdict"] == "unreadable"
    assert "s2: 25%" in printed(mark, *arguments)


def test_bad_input_gets_one_line_and_django_is_not_loaded(tennis):
    program = "import sys; sys.modules['django'] = None; from bayeslab.cli import main; main()"
    arguments = ["solve", tennis, "--target", "Play", "--query", "Wind=calm"]
    result = subprocess.run(
        [sys.executable, "-c", program, *arguments], capture_output=True, encoding="utf-8"
    )
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr == "bayeslab solve: “calm” is not a value of “Wind”. Its values are weak, strong.\n"


def test_the_manuals_examples(tmp_path, monkeypatch, capsys):
    manual = (Path(__file__).parents[3] / "docs/command-line.md").read_text("utf-8")
    monkeypatch.chdir(tmp_path)
    for name, content in re.findall(r"`(\w+\.csv)`:\n\n```csv\n(.*?)```", manual, re.S):
        Path(name).write_text(content)
    solving, printed = re.findall(r"\$ bayeslab solve (.*?)\n…\n(.*?)```", manual, re.S)[0]
    assert solve.main(solving.split()) == 0
    assert printed in capsys.readouterr().out
    [marking] = re.findall(r"bayeslab mark (tennis.*)", manual)
    assert mark.main([*marking.split(), "--json"]) == 0
    assert [sheet["score"] for sheet in json.loads(capsys.readouterr().out)] == [1, 0.25]


def test_the_version_is_the_projects_own():
    project = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text("utf-8"))["project"]
    printed = subprocess.check_output([sys.executable, "-m", "bayeslab", "--version"], text=True)
    assert printed == f"BayesLab {project['version']}\n"
