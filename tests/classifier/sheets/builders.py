"""A small worksheet made by hand, with users' text wherever it can stand."""

from fractions import Fraction
from html.parser import HTMLParser

from classifier.engine.formula import Fixed, Given, Largest
from classifier.engine.kinds import kind_named
from classifier.engine.marks import SheetMark, StepMark, Verdict
from classifier.engine.problem import Problem
from classifier.engine.table import ColumnType, Table
from classifier.engine.worksheet import Exhibit, Place, Quantity, Rows, Step, Steps, Worksheet
from classifier.sheets import Sheet

ASKED = ("n0", "n1", "p0", "p1", "best", "sure")


def small_worksheet(x="Sky", yes="yes", no="no"):
    rows = [("sun", yes), ("rain", no), ("sun", yes), (None, yes), ("rain", yes), ("sun", no), ("sun", yes)]
    steps = Steps()
    counts = [
        steps.add(
            Step(
                f"n{at}",
                f"count(Play={label})",
                Given(size),
                Quantity.COUNT,
                Place(f"Priors of {x}", "Count", label),
                f"Count the rows that are {label}.",
                rows=Rows(matching=(("Play", label),)),
            )
        )
        for at, (label, size) in enumerate([(yes, 5), (no, 2)])
    ]
    total = steps.add(
        Step("total", "rows", counts[0] + counts[1], Quantity.COUNT, Place("Totals", "Rows"), "Add them.")
    )
    priors = tuple(
        steps.add(
            Step(
                f"p{at}",
                f"P(Play={label})",
                counts[at] / total,
                Quantity.PROBABILITY,
                Place(f"Priors of {x}", "Prior", label),
                "A share of the rows.",
            )
        )
        for at, label in enumerate((yes, no))
    )
    for slot, formula, quantity in (
        ("best", Largest((yes, no), priors), Quantity.CHOICE),
        ("sure", Fixed(frozenset({no})), Quantity.CHOICES),
    ):
        steps.add(Step(slot, slot, formula, quantity, Place("Decision", slot), "Choose.", options=(yes, no)))
    return Worksheet(
        steps,
        (f"Does {x} matter?",),
        (f"{x} is not smoothed.",),
        Table.from_rows((x, "Play"), rows),
        (Exhibit(x, ("", yes), ((no, x),)),),
        classes=(yes, no),
    )


def small_sheet(asked=ASKED, given=(), worksheet=None, **work):
    return Sheet(worksheet or small_worksheet(), Problem("small", {}, asked, given), **work)


def marks_of(**marks):
    steps = {
        slot: StepMark(Verdict(verdict), Fraction(verdict != "wrong"), *rest)
        for slot, (verdict, *rest) in marks.items()
    }
    return SheetMark(steps, Fraction(1, 2))


class Page(HTMLParser):
    """The tags and the text of some HTML."""

    def __init__(self, html):
        super().__init__()
        self.tags, self._words = [], []
        self.feed(str(html))

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self._words += data.split()

    @property
    def text(self):
        return " ".join(self._words)

    def all(self, tag):
        return [attrs for name, attrs in self.tags if name == tag]

    def by_id(self, id):
        return next(attrs for _, attrs in self.tags if attrs.get("id") == id)


WALKS = Table.from_rows(
    ("Sky", "Wind", "Temp", "Walk"),
    [
        ("sunny", "weak", "27", "no"),
        ("sunny", "strong", "25", "no"),
        ("cloudy", "weak", "22", "yes"),
        ("rainy", "weak", "17", "yes"),
        ("rainy", "weak", "15", "yes"),
        ("rainy", "strong", "12", "no"),
        ("cloudy", "strong", "14", "yes"),
        ("sunny", "weak", "29", "no"),
        ("sunny", "weak", "19", "yes"),
        ("rainy", "weak", "21", "yes"),
        ("sunny", "strong", "20", "yes"),
        ("cloudy", "strong", "18", "yes"),
        ("rainy", "strong", "23", "no"),
    ],
    {"Temp": ColumnType.NUMERIC},
)
CASE = [["Sky", "sunny"], ["Wind", "strong"], ["Temp", "24"]]


def bayes_sheet(preset="whole", data=WALKS, settings=None, **work):
    kind = kind_named("naive-bayes")
    settings = kind.complete({"query": CASE} | (settings or {}))
    worksheet = kind.build(settings, data)
    return Sheet(worksheet, Problem(kind.code, settings, kind.presets[preset].slots(worksheet)), **work)
