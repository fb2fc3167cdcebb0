"""What stops a problem from being published."""

from ..data import Data
from ..instance import Instance
from ..problem import Problem
from ..refusal import Refusal
from ..scheme import Scheme


def checked(problem: Problem, scheme: Scheme, dataset: Data | None) -> Instance:
    """The problem with the author's own numbers. Raises Refusal if students could not be given it."""
    kind = problem.kind
    if kind.uses_dataset and dataset is None:
        raise Refusal("Choose a dataset for this question.", "dataset")
    own = Instance.of(problem, dataset)
    steps = own.worksheet.steps
    if not problem.asked:
        raise Refusal("No step is asked. Choose at least one for students to answer.", "asked")
    for field, slots in (("asked", problem.asked), ("given", problem.given)):
        if unknown := [slot for slot in slots if slot not in steps]:
            raise Refusal(f"This question has no step “{unknown[0]}”. Choose the steps again.", field)
    if both := [slot for slot in problem.given if slot in problem.asked]:
        raise Refusal(f"{steps[both[0]].name} is both asked and given. Choose one.", "given")
    weights = [scheme.weight(slot) for slot in problem.asked]
    if min(weights) < 0 or not any(weights):
        raise Refusal("Give at least one asked step a weight above 0, and none a negative one.", "weights")
    if problem.variation and problem.variation not in kind.variations:
        raise Refusal(f"This kind of question cannot be varied by “{problem.variation}”.", "variation")
    if unknown := [aim for aim in problem.aims if aim not in kind.aims]:
        raise Refusal(f"This kind of question has no aim “{unknown[0]}”.", "aims")
    return own
