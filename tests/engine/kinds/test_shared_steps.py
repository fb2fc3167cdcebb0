"""Variants share the steps that their counts do not touch. None may get another's key or feedback."""

from fractions import Fraction
from random import Random

from tests.engine.trying import solve

EVERY_VALUE = [("a", "x", "yes"), ("b", "y", "no"), ("c", "x", "no")]


def score(rows, k, first, label):
    own = [row for row in rows if row[2] == label]
    found = Fraction(len(own), len(rows))
    for at, value, values in ((0, first, 3), (1, "x", 2)):
        present = [row[at] for row in own if row[at]]
        found *= Fraction(present.count(value) + k, len(present) + k * values)
    return found


def test_tables_of_one_shape_each_have_their_own_key_and_feedback():
    random, cases = Random(4), []
    for _ in range(300):
        more = [
            (random.choice(["a", "b", "c"] * 5 + [""]), random.choice("xy"), random.choice(["yes", "no"]))
            for _ in range(random.randrange(2, 7))
        ]
        rows, k, first = case = EVERY_VALUE + more, random.randrange(3), random.choice("ab")
        table = "; ".join(["First,Second,Class", *map(",".join, rows)])
        cases.append((case, solve(table, {"First": first, "Second": "x"}, smoothing=str(k))))

    for case, worksheet in cases:
        for label in ("yes", "no"):
            assert worksheet.key_named(f"score(Class={label})") == score(*case, label)
        missteps = worksheet.missteps(worksheet.slots_by_name["P(Second=x|Class=yes)"])
        said = [each.feedback for each in missteps if each.mistake.code == "joint-for-conditional"]
        assert f"all {len(case[0])} rows" in said[0]
