"""Mistakes that more than one kind of question can show."""

from .worksheet import Mistake

JOINT_FOR_CONDITIONAL = Mistake(
    "joint-for-conditional", "Divided by everything, ignoring the condition", True
)
INVERSE_CONDITIONAL = Mistake("inverse-conditional", "Gave P(A | B) for P(B | A)", True)
MARGINAL_FOR_CONDITIONAL = Mistake("marginal-for-conditional", "Ignored the condition")
WRONG_CLASS = Mistake("wrong-class", "Read another class's column or total")
COMPLEMENT = Mistake("complement", "Gave 1 − p")
COUNT_FOR_PROBABILITY = Mistake("count-for-probability", "Gave a count for a probability")
MISCOUNT = Mistake("miscount", "Was one out in counting")
SD_FOR_VARIANCE = Mistake("sd-for-variance", "Used σ for σ²", True)
VARIANCE_FOR_SD = Mistake("variance-for-sd", "Used σ² for σ")
DENSITY_CONSTANT_OMITTED = Mistake("density-constant-omitted", "Dropped 1/√(2πσ²)")
DENSITY_EXPONENT = Mistake("density-exponent", "Lost the 2, the sign or the square in the exponent")
PRIOR_OMITTED = Mistake("prior-omitted", "Left out the prior", True)
FACTOR_OMITTED = Mistake("factor-omitted", "Left out a factor")
ADDED_NOT_MULTIPLIED = Mistake("added-not-multiplied", "Added the factors")
NOT_NORMALISED = Mistake("not-normalised", "Did not normalise", True)
LIKELIHOOD_FOR_POSTERIOR = Mistake("likelihood-for-posterior", "Gave the likelihood for the posterior")
PRIOR_FOR_POSTERIOR = Mistake("prior-for-posterior", "Gave the prior for the posterior")
ALPHA_FOR_EVIDENCE = Mistake("alpha-for-evidence", "Mixed up α and β")
SMALLEST_CHOSEN = Mistake("smallest-chosen", "Picked the least likely")

# The marker tries this one at every numeric step, so no kind lists it.
POWER_OF_TEN = Mistake("power-of-ten", "Slipped the decimal point or the % sign")
