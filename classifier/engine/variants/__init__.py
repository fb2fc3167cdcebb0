"""Different numbers for each student: fair, telling, aimed and distinct, for any kind of question."""

from .checking import checked
from .dealer import Dealer
from .likeness import fingerprint
from .surveying import Caution, Survey, survey, survey_of

__all__ = ["Caution", "Dealer", "Survey", "checked", "fingerprint", "survey", "survey_of"]
