from .grade import AuditEntry, Grade, Status
from .marking import TOTAL, WHY, Brief, Marking, Override, briefs
from .sheet import Sheet, Source, Submission

__all__ = [
    "TOTAL",
    "WHY",
    "AuditEntry",
    "Brief",
    "Grade",
    "Marking",
    "Override",
    "Sheet",
    "Source",
    "Status",
    "Submission",
    "briefs",
]
