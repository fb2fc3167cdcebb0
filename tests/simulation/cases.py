"""Seeded tables of the size and kind that a lecturer sets for working by hand."""

from dataclasses import dataclass, replace
from random import Random
from statistics import mean, pstdev

TARGETS = {
    "Play": ["yes", "no"],
    "Decision": ["approve", "reject"],
    "Risk": ["low", "medium", "high"],
    "Season": ["spring", "summer", "autumn", "winter"],
}
CATEGORIES = {
    "Windy": ["yes", "no"],
    "Job": ["true", "false"],
    "Outlook": ["sunny", "overcast", "rain"],
    "Family": ["single", "couple", "children"],
    "Region": ["north", "south", "east", "west"],
}
# The centre, the spread within a class and the decimal places of each measurement.
MEASUREMENTS = {
    "Temp": (20, 5, 0),
    "Frost": (-1, 4, 1),
    "Height": (170, 8, 0),
    "Petal": (4.2, 0.5, 1),
    "Pressure": (1013, 6, 1),
    "Income": (42000, 9000, -2),
    "Dose": (0.06, 0.012, 3),
}
FURTHEST_QUERY = 5  # standard deviations from a class's mean


@dataclass(frozen=True)
class Case:
    """A question. Cells are text, the target is the last column, and `asked` holds step names."""

    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    numeric: tuple[str, ...]
    query: dict[str, str]
    smoothing: int = 1
    smooth_prior: bool = False
    variance: str = "sample"
    asked: tuple[str, ...] = ()

    @property
    def target(self):
        return self.header[-1]

    @property
    def classes(self):
        return list(dict.fromkeys(self.column(self.target)))

    def column(self, name, label=None):
        index = self.header.index(name)
        return [row[index] for row in self.rows if label in (None, row[-1])]


def draw_case(random: Random) -> Case:
    categorical, numeric = random.choice([(2, 0), (3, 0), (4, 0), (0, 1), (0, 2), (1, 1), (2, 1), (2, 2)])
    features = random.sample(list(CATEGORIES), categorical) + random.sample(list(MEASUREMENTS), numeric)
    target = random.choice(list(TARGETS))
    smoothing = random.choice([0, 1])
    outline = Case(
        header=(*features, target),
        rows=(),
        numeric=tuple(features[categorical:]),
        query={feature: _population(random, feature)() for feature in features},
        smoothing=smoothing,
        smooth_prior=bool(smoothing) and random.random() < 0.5,
        variance=random.choice(["sample", "population"]),
    )
    return another_variant(random, outline)


def another_variant(random: Random, case: Case) -> Case:
    """The same question on new rows."""
    classes = TARGETS[case.target]
    while True:
        size = len(case.rows) or random.randint(max(6, 2 * len(classes)), 20)
        labels = classes * 2 + random.choices(classes, k=size - 2 * len(classes))
        random.shuffle(labels)
        cells = {label: [_population(random, feature) for feature in case.query] for label in classes}
        variant = replace(case, rows=tuple((*(draw() for draw in cells[label]), label) for label in labels))
        if _can_be_set(variant):
            return variant


def _population(random, feature):
    """Draws one class's cells of a feature."""
    if feature in CATEGORIES:
        weights = [random.uniform(0.2, 1) for _ in CATEGORIES[feature]]
        return lambda: random.choices(CATEGORIES[feature], weights)[0]
    centre, spread, places = MEASUREMENTS[feature]
    centre, spread = random.gauss(centre, 0.7 * spread), spread * random.uniform(0.6, 1.4)
    return lambda: f"{round(random.gauss(centre, spread), places) + 0:.{max(places, 0)}f}"


def _can_be_set(case):
    for feature in case.numeric:
        for label in case.classes:
            values = [float(cell) for cell in case.column(feature, label)]
            if abs(float(case.query[feature]) - mean(values)) >= FURTHEST_QUERY * pstdev(values):
                return False
    queried = {feature: value for feature, value in case.query.items() if feature not in case.numeric}
    if not all({value} < set(case.column(feature)) for feature, value in queried.items()):
        return False
    return case.smoothing or any(
        all(value in case.column(feature, label) for feature, value in queried.items())
        for label in case.classes
    )
