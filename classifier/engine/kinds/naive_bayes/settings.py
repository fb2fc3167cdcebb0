"""What the author chooses: the target, the query and the conventions."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Self

from ...counting import tally
from ...data import Data
from ...fields import Field, FieldType, Settings, probability, rational
from ...numbers import written
from ...refusal import Refusal
from ...table import no_such_column
from ...tally import Tally

MOST_ROWS_SHOWN = 200


def _rule(name: str, label: str, *choices: tuple[str, str], advanced: bool = True) -> Field:
    return Field(name, label, FieldType.CHOICE, choices[0][0], "", choices, advanced, convention=True)


FIELDS = (
    Field("target", "Class column", FieldType.COLUMN, ""),
    Field("query", "Case to classify", FieldType.QUERY, [], "A feature with no value is left out."),
    Field(
        "smoothing",
        "Smoothing",
        FieldType.NUMBER,
        "1",
        "k, added to each count; or m, for an m-estimate. 0 for none.",
        convention=True,
    ),
    _rule("method", "Kind of smoothing", ("add-k", "Add k to each count"), ("m-estimate", "m-estimate")),
    _rule(
        "prior", "Prior", ("counts", "From the raw counts"), ("smoothed", "Smoothed too"), ("given", "Given")
    ),
    Field(
        "priors",
        "Given priors",
        FieldType.LIST,
        [],
        "One for each class, in the dataset's order.",
        advanced=True,
        convention=True,
    ),
    _rule("variance", "Variance", ("sample", "Sample (n − 1)"), ("population", "Population (n)")),
    Field(
        "text_model",
        "Text model",
        FieldType.CHOICE,
        "multinomial",
        choices=(
            ("multinomial", "Multinomial (word counts)"),
            ("bernoulli", "Bernoulli (present or absent)"),
        ),
        advanced=True,
    ),
    Field("logs", "Add a step for the logarithm of each factor", FieldType.BOOLEAN, False, advanced=True),
    Field(
        "features",
        "Further features to tabulate",
        FieldType.COLUMNS,
        [],
        "Besides those in the case. With no case and none here, every feature.",
        advanced=True,
    ),
    Field(
        "show",
        "Students are given",
        FieldType.CHOICE,
        "rows",
        f"A table of more than {MOST_ROWS_SHOWN} rows is always given as its counts.",
        (("rows", "The rows"), ("counts", "Only the counts")),
        advanced=True,
    ),
)


@dataclass(frozen=True)
class Conventions:
    strength: Fraction  # k, or m
    m_estimate: bool
    prior: str
    priors: tuple[Fraction, ...]
    sample_variance: bool
    bernoulli: bool
    logs: bool

    @classmethod
    def from_settings(cls, settings: Settings) -> Self:
        for field in FIELDS:
            if field.choices and settings[field.name] not in dict(field.choices):
                raise Refusal(f"{field.label} must be one of {', '.join(dict(field.choices))}.", field.name)
        strength = rational(settings["smoothing"], "smoothing", "Smoothing")
        if strength < 0:
            raise Refusal("Smoothing cannot be negative.", "smoothing")
        given = settings["priors"] if settings["prior"] == "given" else ()
        return cls(
            strength,
            settings["method"] == "m-estimate",
            settings["prior"],
            tuple(probability(text, "priors", "A prior") for text in given),
            settings["variance"] == "sample",
            settings["text_model"] == "bernoulli",
            bool(settings["logs"]),
        )

    def k(self, values: int) -> Fraction:
        """What is added to each of a feature's cells. An m-estimate spreads m evenly over them."""
        return self.strength / values if self.m_estimate else self.strength

    def smoothing_rule(self) -> str:
        amount = written(self.strength)
        if not self.strength:
            return "Do not smooth: use the raw counts."
        if self.m_estimate:
            return (
                f"Use the m-estimate with m = {amount}: add k = m/V to each count and m to each total, "
                "where V is the feature's number of values."
            )
        return (
            f"Add {amount} to each count (k = {amount}), "
            f"so a total grows by {amount} for each value of its feature."
        )

    def prior_rule(self) -> str:
        if self.prior == "given":
            return "Use the given priors, not the counts."
        if self.prior == "smoothed" and self.strength:
            return "Smooth the class counts in the same way for the prior."
        return "Take the prior from the raw class counts."

    def variance_rule(self) -> str:
        divisor = "n − 1 (the sample variance)" if self.sample_variance else "n (the population variance)"
        return f"A numeric feature is Gaussian within each class; divide by {divisor}."


def narrow(settings: Settings, data: Data | None) -> Data:
    """Only the features in use; and only their counts, if the rows are too many to count by hand."""
    if data is None:
        raise Refusal("Choose a dataset.", "dataset")
    target = target_of(settings, data)
    named = [*(column for column, _ in settings["query"]), *settings["features"]]
    known = set(data.names)
    for name in named:
        if name not in known:
            raise no_such_column(name, data.names)
    wanted = (set(named) or known) - {target}
    if isinstance(data, Tally):
        return replace(data, features=tuple(f for f in data.features if f.name in wanted))
    table = data.select([*(name for name in data.names if name in wanted), target])
    return tally(table, target) if settings["show"] == "counts" or table.size > MOST_ROWS_SHOWN else table


def target_of(settings: Settings, data: Data) -> str:
    """With none named, the last column."""
    target: str = settings["target"] or data.names[-1]
    if isinstance(data, Tally) and target != data.target:
        raise Refusal(f"These counts are by “{data.target}”, so that is the class column.", "target")
    if target not in data.names:
        raise Refusal(str(no_such_column(target, data.names)), "target")
    return target
