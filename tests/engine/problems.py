"""Small datasets, and problems about them."""

from dataclasses import replace
from random import Random

from classifier.engine.instance import Instance
from classifier.engine.problem import Problem
from classifier.engine.table import ColumnType, Table


def table_of(text, /, **types):
    """Rows end with a line or with `; `. A row followed by `*3` stands three times."""
    header, *lines = map(str.strip, text.strip().replace("; ", "\n").splitlines())
    rows = []
    for cells, _, times in (line.partition("*") for line in lines):
        rows += [[cell or None for cell in cells.split(",")]] * int(times or 1)
    return Table.from_rows(header.split(","), rows, {name: ColumnType(type) for name, type in types.items()})


SIX_DAYS = "Sunny,Windy,Tennis; yes,no,yes*2; yes,yes,yes; no,yes,no*2; no,no,no"
TEMPERATURES = "Sunny,Temp,Tennis; yes,15,yes; yes,25,yes; yes,35,yes; no,10,no; no,20,no; no,5,no"

# Quinlan (1986), with Witten and Frank's temperatures in degrees.
WEATHER = table_of(
    """
    Outlook,Temperature,Humidity,Wind,Degrees,Play
    sunny,hot,high,weak,85,no
    sunny,hot,high,strong,80,no
    overcast,hot,high,weak,83,yes
    rain,mild,high,weak,70,yes
    rain,cool,normal,weak,68,yes
    rain,cool,normal,strong,65,no
    overcast,cool,normal,strong,64,yes
    sunny,mild,high,weak,72,no
    sunny,cool,normal,weak,69,yes
    rain,mild,normal,weak,75,yes
    sunny,mild,normal,strong,75,yes
    overcast,mild,high,strong,72,yes
    overcast,hot,normal,weak,81,yes
    rain,mild,high,strong,71,no
    """,
    Degrees="numeric",
)
TENNIS = WEATHER.select(["Outlook", "Temperature", "Humidity", "Wind", "Play"])
TENNIS_SETTINGS = {
    "target": "Play",
    "query": [["Outlook", "sunny"], ["Temperature", "cool"], ["Humidity", "high"], ["Wind", "strong"]],
}
MIXED_SETTINGS = {"target": "Play", "query": [["Outlook", "sunny"], ["Wind", "strong"], ["Degrees", "66"]]}
MAIL = table_of(
    """
    Body,Spam
    win free money,yes
    free prize now,yes
    free free lunch,yes
    claim money now,yes
    win a prize,yes
    lunch at noon,no
    meeting at noon,no
    free for lunch,no
    notes for meeting,no
    money for lunch,no
    meeting notes now,no
    see you at lunch,no
    """,
    Body="text",
)
MAIL_SETTINGS = {"target": "Spam", "query": [["Body", "free free lunch today"]]}


def asking(preset, data, settings, kind="naive-bayes", **changes):
    """A problem that asks a preset's steps."""
    problem = Problem(kind, settings, **changes)
    worksheet = Instance.of(problem, data).worksheet
    return replace(problem, asked=problem.kind.presets[preset].slots(worksheet))


def random_table(seed, size, missing=0.0):
    """Three classes, with two numeric features, two categories and a text."""
    random, rows = Random(seed), []
    for at in range(size):
        c = at % 3
        cells = [f"{random.gauss(1000 + c, 1 + c):.2f}", f"{random.gauss(-c, 2):.1f}"]
        cells += [random.choice("abc" + "abc"[c]), random.choice("uv" + "uvv"[c])]
        words = random.choices(["win", "free", "lunch", "noon", "at", "you"][c:], k=3)
        cells.append(" ".join([*words, f"w{at // 2}"]))
        rows.append([None if random.random() < missing else cell for cell in (*cells, "pqr"[c])])
    types = {"X": ColumnType.NUMERIC, "Y": ColumnType.NUMERIC, "Body": ColumnType.TEXT}
    return Table.from_rows(["X", "Y", "A", "B", "Body", "Class"], rows, types)
