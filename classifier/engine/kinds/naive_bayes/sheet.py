"""The whole worksheet: priors, each feature, the decision, and what the student is told."""

from collections.abc import Iterator

from ...counting import tally
from ...data import Data
from ...fields import Settings
from ...numbers import UNDEFINED, figures, written
from ...refusal import Refusal
from ...table import Table
from ...tally import Feature, Frequencies, Measurements, Tally, Words
from ...worksheet import Exhibit, Figure, Worksheet
from .categories import add_categories
from .decision import add_decision
from .figures import Contributions
from .gaussian import add_gaussian
from .model import Factor, Model
from .priors import add_priors
from .settings import Conventions, narrow, target_of
from .text import add_words, describe_words, word_counts

MOST_CELLS = 200_000


def build(settings: Settings, data: Data | None) -> Worksheet:
    model = _model(settings, narrow(settings, data))
    priors = add_priors(model)
    factors: list[Factor] = []
    pictures: list[Figure] = []
    for number, feature in enumerate(model.tally.features, 1):
        slot = f"f{number}"
        match feature:
            case Frequencies():
                factors += add_categories(model, slot, feature)
            case Words():
                factors += add_words(model, slot, feature)
            case Measurements():
                density, picture = add_gaussian(model, slot, feature)
                factors += density
                pictures.append(picture)
    if model.query:
        model.share(add_decision, priors, tuple(factors))
        terms = tuple((f.label, tuple(term**f.times for term in f.terms)) for f in factors)
        slots = tuple(prior.slot for prior in priors)
        pictures.append(Contributions("From prior to posterior", model.tally.classes, slots, terms))
    return Worksheet(
        model.steps.hand_over(),
        (_statement(model),),
        tuple(_conventions(model)),
        model.table,
        tuple(_exhibits(model)),
        tuple(pictures),
        model.tally.classes,
    )


def flaws(worksheet: Worksheet) -> dict[str, str]:
    if "prediction" not in worksheet.steps:
        return {}
    best = worksheet.key("prediction")
    if best is UNDEFINED:
        return {"all-zero": "Every score is zero, so the posterior is undefined."}
    if isinstance(best, frozenset) and len(best) > 1:
        return {"tie": "The likeliest classes tie, so each of them is a right prediction."}
    return {}


def _model(settings: Settings, data: Data) -> Model:
    table = data if isinstance(data, Table) else None
    counts = data if isinstance(data, Tally) else tally(data, target_of(settings, data))
    query = dict(settings["query"])
    if counts.target in query:
        raise Refusal(f"“{counts.target}” is the class column, so it cannot be in the case.", "query")
    if sum(map(bool, counts.sizes)) < 2:
        raise Refusal(f"“{counts.target}” needs rows of at least two classes.", "target")
    model = Model.of(counts, table, Conventions.from_settings(settings), query)
    if model.cells > MOST_CELLS:
        raise Refusal(f"The tables would have {model.cells:,} cells; the limit is {MOST_CELLS:,}.", "query")
    return model


def _statement(model: Model) -> str:
    if not model.query:
        return f"Learn a naïve Bayes model of {model.tally.target} from the data."
    case = ", ".join(
        f"{f.name} = “{model.query[f.name]}”" if isinstance(f, Words) else f"{f.name} = {model.query[f.name]}"
        for f in model.tally.features
        if f.name in model.query
    )
    return f"Use naïve Bayes to predict {model.tally.target} for a new case: {case}."


def _conventions(model: Model) -> Iterator[str]:
    features, rules = model.tally.features, model.conventions
    numeric = [isinstance(f, Measurements) for f in features]
    if not all(numeric) or rules.prior == "smoothed":
        yield rules.smoothing_rule()
    yield rules.prior_rule()
    if any(numeric):
        yield rules.variance_rule()
    for feature in features:
        if isinstance(feature, Words):
            yield describe_words(model, feature)
        elif isinstance(feature, Frequencies):
            unseen = [v for v, counts in zip(feature.values, feature.counts, strict=True) if not any(counts)]
            if unseen and rules.strength:
                yield f"{feature.name} can also be {' or '.join(unseen)}, though no row shows it."
    if model.table and model.table.size > model.tally.size:
        yield f"Leave out any row with no {model.tally.target}."
    if any(_present(feature) < model.tally.size for feature in features):
        yield "A missing cell is left out of its own feature's counts; its row stays."
    if model.query and len(model.query) < len(features):
        yield "A feature that the case does not give is left out of the product."
    if rules.logs:
        yield "Logarithms are natural (base e)."


def _present(feature: Feature) -> int:
    match feature:
        case Frequencies():
            return sum(map(sum, feature.counts))
        case Measurements():
            return sum(sums.size for sums in feature.sums)
        case Words():
            return sum(feature.sizes)


def _exhibits(model: Model) -> Iterator[Exhibit]:
    counts, classes = model.tally, model.tally.classes
    if model.conventions.priors:
        priors = ("Prior", *map(written, model.conventions.priors))
        yield Exhibit("Given priors", (counts.target, *classes), (priors,))
    if model.table:
        return
    yield Exhibit("Rows in each class", (counts.target, *classes), (("Rows", *map(str, counts.sizes)),))
    for feature in counts.features:
        match feature:
            case Frequencies(name, values, cells):
                rows = tuple((value, *map(str, row)) for value, row in zip(values, cells, strict=True))
                yield Exhibit(f"Counts of {name}", (name, *classes), rows)
            case Measurements(name, sums):
                rows = (
                    ("n", *(str(s.size) for s in sums)),
                    ("Σx", *(figures(s.total, 20) for s in sums)),
                    ("Σx²", *(figures(s.squares, 20) for s in sums)),
                )
                yield Exhibit(f"Sums of {name}", (name, *classes), rows)
            case Words():
                yield word_counts(model, feature)
