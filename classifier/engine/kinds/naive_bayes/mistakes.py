"""The known mistakes of naïve Bayes."""

from ... import mistakes as common
from ...worksheet import Mistake

NO_SMOOTHING = Mistake("no-smoothing", "Did not smooth", True)
UNWANTED_SMOOTHING = Mistake("unwanted-smoothing", "Smoothed when told not to")
DENOMINATOR_NOT_SMOOTHED = Mistake("denominator-not-smoothed", "Did not smooth the denominator", True)
WRONG_VALUE_COUNT = Mistake("wrong-value-count", "Added the wrong number to the denominator")
PRIOR_CONVENTION = Mistake("prior-convention", "Used the other rule for the prior")
VARIANCE_DENOMINATOR = Mistake("variance-denominator", "Mixed up n and n − 1", True)
CLASSES_POOLED = Mistake("classes-pooled", "Used the rows of every class")
EVIDENCE_FROM_MARGINALS = Mistake("evidence-from-marginals", "Multiplied marginals for the evidence")
LOG_BASE = Mistake("log-base", "Used base 10")
REPEATS_COUNTED_ONCE = Mistake("repeats-counted-once", "Counted a repeated word once", True)
ABSENT_WORDS_IGNORED = Mistake("absent-words-ignored", "Ignored the words that are absent", True)

MISTAKES = (
    NO_SMOOTHING,
    UNWANTED_SMOOTHING,
    DENOMINATOR_NOT_SMOOTHED,
    WRONG_VALUE_COUNT,
    PRIOR_CONVENTION,
    common.JOINT_FOR_CONDITIONAL,
    common.INVERSE_CONDITIONAL,
    common.MARGINAL_FOR_CONDITIONAL,
    common.WRONG_CLASS,
    common.COMPLEMENT,
    common.COUNT_FOR_PROBABILITY,
    common.MISCOUNT,
    VARIANCE_DENOMINATOR,
    common.SD_FOR_VARIANCE,
    common.VARIANCE_FOR_SD,
    CLASSES_POOLED,
    common.DENSITY_CONSTANT_OMITTED,
    common.DENSITY_EXPONENT,
    common.PRIOR_OMITTED,
    common.FACTOR_OMITTED,
    common.ADDED_NOT_MULTIPLIED,
    common.NOT_NORMALISED,
    common.LIKELIHOOD_FOR_POSTERIOR,
    common.PRIOR_FOR_POSTERIOR,
    EVIDENCE_FROM_MARGINALS,
    common.ALPHA_FOR_EVIDENCE,
    LOG_BASE,
    common.SMALLEST_CHOSEN,
    REPEATS_COUNTED_ONCE,
    ABSENT_WORDS_IGNORED,
)
