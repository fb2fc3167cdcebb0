from .bank import Bank
from .dataset import Dataset
from .question import Question, QuestionVersion, Variant

__all__ = ["Bank", "Dataset", "Question", "QuestionVersion", "Variant"]
