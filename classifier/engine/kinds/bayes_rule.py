"""Bayes' theorem without the naïve assumption: what the kinds that use it take from naïve Bayes."""

from fractions import Fraction

from .. import mistakes as common
from ..formula import Ref
from ..table import Table
from ..tally import Tally
from ..worksheet import Worksheet
from .naive_bayes import decision
from .naive_bayes.figures import Contributions
from .naive_bayes.model import Factor, Model
from .naive_bayes.settings import Conventions
from .naive_bayes.varying import aims

MISTAKES = (
    *(common.PRIOR_OMITTED, common.FACTOR_OMITTED, common.ADDED_NOT_MULTIPLIED, common.NOT_NORMALISED),
    *(common.LIKELIHOOD_FOR_POSTERIOR, common.PRIOR_FOR_POSTERIOR, common.ALPHA_FOR_EVIDENCE),
    *(common.WRONG_CLASS, common.COMPLEMENT, common.SMALLEST_CHOSEN),
)
NOTATION = "A score is prior × likelihood. The evidence β is the sum of the scores, and α = 1/β."
_RAW_COUNTS = Conventions(Fraction(0), False, "counts", (), True, False, False)


def model_of(target: str, classes: tuple[str, ...], sizes: tuple[int, ...], table: Table | None) -> Model:
    return Model.of(Tally(target, classes, sizes, ()), table, _RAW_COUNTS, {})


def add_decision(model: Model, priors: tuple[Ref, ...], factors: list[Factor], idea: str) -> Contributions:
    """Adds the steps from likelihood to prediction, and gives their figure. `idea` is the likelihood's."""
    decision.add_decision(model, priors, tuple(factors), idea, log_space=False)
    terms = tuple((factor.label, factor.terms) for factor in factors)
    slots = tuple(prior.slot for prior in priors)
    return Contributions("From prior to posterior", model.tally.classes, slots, terms)


def flaws(worksheet: Worksheet) -> dict[str, str]:
    found = aims.flaws(worksheet)
    if aims.ZERO_COUNT in found:
        return {
            "ruled-out": "The conditions rule a class out, so most mistakes will not change its posterior."
        }
    return found


AIMS = {
    aims.PRIOR_OVERTURNS: aims.AIMS[aims.PRIOR_OVERTURNS],
    "evidence-overturns": aims.predicts_otherwise("The evidence overturns the prior", "prior"),
    aims.TIE: aims.AIMS[aims.TIE],
}
