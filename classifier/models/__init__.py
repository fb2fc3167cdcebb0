from .bank import Bank
from .dataset import Dataset, DatasetContent
from .question import Question, QuestionVersion, Variant

__all__ = ["Bank", "Dataset", "DatasetContent", "Question", "QuestionVersion", "Variant"]
